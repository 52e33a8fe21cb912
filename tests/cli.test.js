import assert from "node:assert/strict";
import { test } from "node:test";
import { file, sessionIndex } from "./command-line.js";

const line = (role, content) => `${JSON.stringify({ type: "message", message: { role, content } })}\n`;
const SESSION = line("user", "Plan the Porto trip. Never book before 9.") + line("assistant", "Which week?");
const INDEX = sessionIndex(["compact", file("session.jsonl", SESSION)]).stdout;

test("compact prints the index alone, and parse prints it back", () => {
  assert.match(INDEX, /^::SESSION_INDEX\{\n.*Never book before 9.*\n\}\n$/s);
  assert.deepEqual(sessionIndex(["compact", "-"], SESSION), { status: 0, stdout: INDEX, stderr: "" });
  assert.deepEqual(sessionIndex(["parse", "-"], INDEX), { status: 0, stdout: INDEX, stderr: "" });
});

test("--json, --budget and --focus", () => {
  const { stdout } = sessionIndex([
    "compact",
    "session.jsonl",
    "--json",
    "--budget",
    "300",
    "--focus",
    "-- hotels",
  ]);
  const { index, figures } = JSON.parse(stdout);
  assert.equal(index.meta.topic, "-- hotels");
  assert.equal(figures.messages, 2);
});

test("a bad line is skipped with a warning that gives its number", () => {
  const { status, stdout, stderr } = sessionIndex(["compact", file("torn.jsonl", `${SESSION}{"type":"mes`)]);
  assert.deepEqual([status, stdout, stderr], [0, INDEX, "torn.jsonl: line 3 skipped: cut short\n"]);
});

test("a damaged index prints what can be read, says where, and exits 1", () => {
  const damaged = '::SESSION_INDEX{\n::RULES{\n::ITEM{desc:"torn\n::ITEM{id:R2|desc:whole}\n}\n}';
  const { status, stdout, stderr } = sessionIndex(["parse", file("damaged.md", damaged)]);
  assert.equal(status, 1);
  assert.match(stdout, /desc:whole/);
  assert.match(stderr, /^damaged\.md:3:\d+: /);
});

test("restore takes a project index", () => {
  const project = file("project.md", "::PROJECT_INDEX{ ::GOAL{primary:see Portugal} }");
  const { status, stdout } = sessionIndex(["restore", "--project", project, "-"], INDEX);
  assert.equal(status, 0);
  assert.match(stdout, /^Background.*see Portugal.*Never book/s);
});

test("bad input gets one line and exit 1", () => {
  for (const [args, reason] of [
    [["compact", file("notes.md", "# Notes")], /notes\.md: not a transcript/],
    [["compact", file("empty.jsonl", "")], /it is empty/],
    [["compact", file("photo.png", Buffer.from([0x89, 0x50, 0xff, 0]))], /not a transcript/],
    [["compact", "missing.jsonl"], /missing\.jsonl: no such file/],
    [["compact", "."], /directory/],
    [["parse", "notes.md"], /not an index/],
    [["parse", "photo.png"], /not UTF-8/],
    [["restore", "session.jsonl"], /not an index/],
  ]) {
    const { status, stdout, stderr } = sessionIndex(args);
    assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [1, "", 1], args.join(" "));
    assert.match(stderr, reason);
  }
});

test("bad usage exits 2, and every command has --help", () => {
  for (const args of [
    [],
    ["squash"],
    ["compact"],
    ["compact", "-", "--budget", "5"],
    ["parse", "-", "--fast"],
  ]) {
    const { status, stdout, stderr } = sessionIndex(args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, /--help/);
  }
  for (const command of ["compact", "parse", "restore"]) {
    const { status, stdout } = sessionIndex([command, "--help"]);
    assert.equal(status, 0);
    assert.match(stdout, new RegExp(`Usage: session-index ${command}.*--json`, "s"));
  }
});

test("a file that is streamed gives the same index as one that is read whole", () => {
  const output = line("toolResult", [{ type: "text", text: "tide 4.2 m ".repeat(100_000) }]);
  const long = `\uFEFF${SESSION}${output.repeat(8)}${line("user", "Never fly at night.")}{"type":"mes`;
  const [streamed, whole] = [
    sessionIndex(["compact", file("long.jsonl", long)]),
    sessionIndex(["compact", "-"], long),
  ];
  assert.match(streamed.stdout, /Never book before 9.*Never fly at night/s);
  assert.equal(streamed.stdout, whole.stdout);
  assert.match(streamed.stderr, /line 12 skipped/);
});

test("--editor gives a command each brief, and keeps the lines of its answer that pass", () => {
  const lines = "::ITEM{desc:Which week for the Porto trip?|at:m2} ::ITEM{desc:Book TP1234|at:m1}";
  file("answer.txt", `::SESSION_INDEX{ ::TODO{ ${lines} } }`);
  const command =
    "cat > brief.txt; grep -q 'You edit the index' brief.txt && grep -q 'm1 owner: Plan' brief.txt && cat answer.txt";
  const { status, stdout, stderr } = sessionIndex(["compact", "session.jsonl", "--editor", command]);
  assert.deepEqual([status, stderr], [0, 'editor: dropped "Book TP1234": nobody has used `tp1234`\n']);
  assert.match(stdout, /task:Which week for the Porto trip/);
  assert.match(stdout, /Never book before 9/);
});

test("an editor that fails or answers only prose leaves the plain index, and a warning", () => {
  for (const [command, reason] of [
    ["exit 3", "it exited with code 3"],
    ["echo They plan a trip.", "the answer holds no index"],
    ["yes", "ENOBUFS"],
  ]) {
    const { status, stdout, stderr } = sessionIndex(["compact", "session.jsonl", "--editor", command]);
    assert.deepEqual([status, stdout], [0, INDEX]);
    assert.match(stderr, new RegExp(`^warning: the editor failed.*${reason}`, "m"));
  }
});
