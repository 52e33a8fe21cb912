import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gitRepository, packTarball, run, scratchFolder } from "../host/index.js";

const TRANSCRIPT = [
  { role: "user", content: "Work out the water bills for all 96 plots." },
  { role: "assistant", content: [{ type: "text", text: "They are in bills.csv." }] },
].map((message, i) => ({ type: "message", id: `e${i}`, parentId: i ? `e${i - 1}` : null, message }));

const IMPORTER = `
import { readFileSync } from "node:fs";
import { compact } from "openclaw-session-index";
console.log(compact(readFileSync("session.jsonl", "utf8")).text);
`;

const SOURCES = {
  "the tarball": packTarball,
  "a git URL": async () => `git+${await gitRepository()}`,
};

// This file runs on the host's Node, but the `npm` and `node` on PATH are the system's.
for (const [name, source] of Object.entries(SOURCES)) {
  test(`npm installs the command line and the library from ${name}`, async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "package.json"), "{}");
    writeFileSync(
      join(cwd, "session.jsonl"),
      TRANSCRIPT.map((entry) => `${JSON.stringify(entry)}\n`).join(""),
    );

    // Offline with an empty cache, npm fails if it tries to fetch a dependency or to build the package.
    await run(["npm", "install", "--offline", "--cache", scratchFolder(), await source()], { cwd });

    const printed = await run(["node_modules/.bin/session-index", "compact", "session.jsonl"], { cwd });
    assert.match(printed, /^::SESSION_INDEX\{\n.*water bills/s);

    const returned = await run(["node", "--input-type=module", "--eval", IMPORTER], { cwd });
    assert.equal(returned.trim(), printed.trim());
  });
}
