import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json" with { type: "json" };
import { file, sessionIndex } from "./command-line.js";

const SESSION = file("usage.jsonl", '{"role":"user","content":"Never push to main."}\n');

test("a flag's value follows it or an equals sign, and may start with a hyphen", () => {
  const { stdout } = sessionIndex(["compact", SESSION, "--budget", "300", "--focus", "-v"]);
  assert.match(stdout, /topic:-v/);
  assert.equal(sessionIndex(["compact", "--budget=300", "--focus=-v", "--", SESSION]).stdout, stdout);
});

test("--json may stand before the command or after it", () => {
  const { stdout } = sessionIndex(["--json", "compact", SESSION]);
  assert.equal(JSON.parse(stdout).figures.messages, 1);
  assert.equal(sessionIndex(["compact", SESSION, "--json"]).stdout, stdout);
});

test("bad usage says what is wrong", () => {
  for (const [args, reason] of [
    [["squash"], /unrecognized subcommand 'squash'/],
    [["compcat", "a"], /similar subcommand.*'compact'/],
    [["compact"], /required arguments were not provided:\s+<FILE>/],
    [["audit"], /required arguments were not provided:\s+<DIR>/],
    [["compact", "a", "b"], /unexpected argument 'b'/],
    [["compact", "a", "--budget"], /a value is required for '--budget/],
    [["compact", "a", "--budget", "1e3"], /invalid value '1e3' for '--budget/],
    [["compact", "a", "--budget", "5"], /5 is not in 150\.\.=20000/],
    [["compact", "a", "--focus=x", "--focus=y"], /'--focus <TEXT>' cannot be used multiple times/],
    [["compact", "a", "--apply"], /unexpected argument '--apply'/],
    [["slim", ".", "--apply=no"], /unexpected value 'no' for '--apply'/],
  ]) {
    const { status, stderr } = sessionIndex(args);
    assert.equal(status, 2);
    assert.match(stderr, /^error: /);
    assert.match(stderr, reason);
  }
});

test("the help lists the commands that work without a host, and each has its own", () => {
  const { stdout } = sessionIndex(["--help"]);
  const commands = [...stdout.matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => name);
  assert.deepEqual(commands, ["compact", "parse", "restore", "replay", "audit", "slim", "undo", "help"]);
  assert.match(sessionIndex(["help", "slim"]).stdout, /--max-file <N> .*\[default: 8000\]/);
  assert.equal(sessionIndex(["slim", "-h"]).stdout, sessionIndex(["help", "slim"]).stdout);
});

test("the version is the package's", () => {
  assert.equal(sessionIndex(["--version"]).stdout, `session-index ${manifest.version}\n`);
});
