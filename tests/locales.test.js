/** Every reply that the code can give is in every catalogue, with the same names in braces. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./host/paths.js";

const read = (path) => readFileSync(join(ROOT, "crates", path), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, inner]) => inner);
const between = (text, start, end) => text.slice(text.indexOf(start)).split(end)[0];

const sources = readdirSync(join(ROOT, "crates"), { recursive: true }).filter((path) =>
  /^(?!locale).*src.*\.rs$/.test(path),
);
const ABOUT = /^ {4}\/\/\/ (.*)$/gm;
const syntax = read("commands/src/syntax.rs");
const english = new Set([
  ...sources.flatMap((path) =>
    found(read(path), /\b(?:say|phrase)!\([^"]*("(?:[^"\\]|\\.)*")/g).map(JSON.parse),
  ),
  // The help, and the kinds of a project's lines.
  ...found(between(syntax, "enum SessionCommand", "\n}"), ABOUT),
  ...found(between(syntax, "enum WorkspaceCommand", "\n}"), ABOUT),
  ...found(between(read("project/src/line.rs"), "fn kind", "\n    }"), /"(\w+)"/g),
]);

for (const code of ["pt", "zh"]) {
  test(`the catalogue ${code} has each text and no other, and keeps its names and commands`, () => {
    const catalogue = JSON.parse(read(`locale/src/${code}.json`));
    assert.deepEqual(Object.keys(catalogue).sort(), [...english].sort());
    const kept = (text) => [...new Set(found(text, /(\{\w*\}|[{}]|\/index [a-z]+(?= |$)|\/new)/g))].sort();
    for (const [original, translation] of Object.entries(catalogue)) {
      assert.deepEqual(
        kept(original).filter((piece) => !translation.includes(piece)),
        [],
        original,
      );
      assert.deepEqual(
        found(translation, /(\{\w*\})/g).filter((name) => !original.includes(name)),
        [],
        original,
      );
    }
  });
}
