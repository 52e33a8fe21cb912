import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { compact, parse, restore } from "../js-shim/index.js";
import { file, sessionIndex } from "./command-line.js";
import { scratchFolder } from "./host/cleanup.js";

const MIB = 2 ** 20;
const session = (output) => [
  { role: "user", content: "Plan the trip to São Paulo. Never book before 9." },
  ...Array(8).fill({ role: "toolResult", content: output }),
  { role: "user", content: "不要动备份。" },
];
const jsonl = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join("");
const SHORT = session("tide 4.2 m");
const LONG = session("tide 4.2 m ".repeat(100_000));
const INDEX = compact(SHORT).text;

const SAVED = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "blank lines": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "UTF-16 from PowerShell": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ inner }), 1);
const calling = (args) => ({
  role: "assistant",
  content: [{ type: "toolCall", id: "c", name: "write", arguments: args }],
});

for (const [form, save] of Object.entries(SAVED)) {
  test(`${form}: a transcript and an index give the clean file's result`, () => {
    const clean = { status: 0, stdout: `${INDEX}\n`, stderr: "" };
    assert.deepEqual(compact(Buffer.from(save(jsonl(SHORT)))), compact(SHORT));
    assert.deepEqual(sessionIndex(["compact", "-"], Buffer.from(save(jsonl(SHORT)))), clean);
    assert.deepEqual(sessionIndex(["compact", file("long.jsonl", save(jsonl(LONG)))]), clean);
    assert.deepEqual(sessionIndex(["parse", file("index.md", save(INDEX))]), clean);
  });
}

test("a long file that is an array, or pretty-printed, gives the same index", () => {
  const pretty = (value) => JSON.stringify(value, null, 2);
  for (const text of [JSON.stringify(LONG), pretty(LONG), LONG.map(pretty).join("\n")]) {
    assert.equal(sessionIndex(["compact", file("long.json", text)]).stdout, `${INDEX}\n`);
  }
});

test("what a crash left in a long file is named by its line", () => {
  const crashed = `${jsonl(LONG).replaceAll("\n", "\r\n")}{"role":"us${"\0".repeat(4096)}`;
  const { stdout, stderr } = sessionIndex(["compact", file("crashed.jsonl", crashed)]);
  assert.equal(stdout, `${INDEX}\n`);
  assert.match(stderr, /line 11 has zero bytes.*\n.*line 11 skipped: cut short\n$/);
});

test("an index that a crash damaged keeps its whole items and says why", () => {
  const bytes = Buffer.from(INDEX);
  const torn = sessionIndex(["parse", "-"], bytes.subarray(0, bytes.indexOf("备份") + 1));
  assert.match(torn.stdout, /Never book/);
  assert.match(torn.stderr, /cut off|never closed/);

  const { text, diagnostics } = parse(INDEX.replaceAll("before 9", "\0\0\0"));
  assert.doesNotMatch(text, /Never book/);
  assert.match(diagnostics[0].message, /zero bytes/);
  assert.deepEqual(parse(`${INDEX}\0\0\0`), parse(INDEX));
});

test("a file that cannot be read gets one line with the cause", () => {
  const index = file("clean.md", INDEX);
  for (const [args, content, reason] of [
    [["compact"], gzipSync(jsonl(SHORT)), /gzip-compressed; unpack it/],
    [["compact"], `${jsonl(LONG)}${"x".repeat(33 * MIB)}\n`, /line 11 is over 32 MiB/],
    [["compact"], Buffer.from(jsonl(LONG), "utf16le"), /UTF-16 that has no byte order mark/],
    [["parse"], Buffer.from(INDEX, "utf16le"), /UTF-16 that has no byte order mark/],
    [["parse"], gzipSync(INDEX), /gzip-compressed; unpack it/],
    [["parse"], Buffer.from(INDEX, "latin1"), /line \d is not UTF-8 text; save the file as UTF-8/],
    [["parse"], Buffer.alloc(512), /only zero bytes/],
    [["parse"], INDEX + " ".repeat(MIB), /over the limit of 1 MiB/],
    [["restore", index, "--project"], "", /bad: not an index: it is empty/],
  ]) {
    const { status, stdout, stderr } = sessionIndex([...args, file("bad", content)]);
    assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [1, "", 1], String(reason));
    assert.match(stderr, reason);
  }
});

test("a file past its limit is refused without being read", () => {
  const folder = scratchFolder();
  const huge = join(folder, "MEMORY.md");
  writeFileSync(huge, jsonl(SHORT));
  truncateSync(huge, 3000 * MIB);
  assert.match(sessionIndex(["compact", huge]).stderr, /over the limit of 2 GiB/);
  assert.match(sessionIndex(["replay", huge]).stderr, /over 256 MiB/);
  assert.match(sessionIndex(["parse", huge]).stderr, /over the limit of 1 MiB/);
  assert.match(sessionIndex(["parse", "-"], " ".repeat(2 * MIB)).stderr, /standard input: .*1 MiB/);
  for (const command of ["audit", "slim"]) {
    assert.match(sessionIndex([command, folder]).stdout, /MEMORY\.md.*over the limit of 8 MiB/);
  }
});

test("the library tells a caller who decoded UTF-16 as UTF-8", () => {
  const misread = (text) => SAVED["UTF-16 from PowerShell"](text).toString("utf8");
  assert.throws(() => compact(misread(jsonl(SHORT))), /UTF-16/);
  assert.throws(() => parse(misread(INDEX)), /UTF-16/);
  assert.throws(() => restore(INDEX, { project: misread(INDEX) }), /project: .*UTF-16/);
});

test("warnings name an unknown role, and past a hundred are counted", () => {
  const { warnings } = compact([...SHORT, ...Array(150).fill({ role: "User", content: "Never fly." })]);
  assert.match(warnings[0], /^element 11 is not indexed: its role or type is unknown/);
  assert.deepEqual(warnings.slice(100), ["and 50 more"]);
});

test("compact refuses what is too big, too deep or holds itself", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  assert.throws(() => compact([calling(cyclic)]), /not JSON data.*circular/s);
  assert.throws(() => compact(new Uint8Array(257 * MIB)), /over 256 MiB/);
  assert.deepEqual(compact([...SHORT, calling(nested(500))]).warnings, [
    "element 11 skipped: nested more than 128 deep",
  ]);
});

test("a message in an entry of an unknown type gets a warning", () => {
  const { warnings } = compact([
    ...SHORT,
    { type: "Message", message: { role: "user", content: "Never fly." } },
  ]);
  assert.match(warnings.join(), /^element 11 is not indexed: its role or type is unknown/);
});

test("a time may be in seconds", () => {
  for (const timestamp of [1_777_885_200, 1_777_885_200_000, "2026-05-04T11:00:00+02:00"]) {
    assert.equal(compact([{ role: "user", content: "Never fly.", timestamp }]).index.meta.date, "2026-05-04");
  }
});
