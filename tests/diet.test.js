import assert from "node:assert/strict";
import {
  chmodSync,
  cpSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { sessionIndex } from "./command-line.js";
import { scratchFolder } from "./host/cleanup.js";
import { ROOT } from "./host/paths.js";

function workspace() {
  const folder = scratchFolder();
  cpSync(join(ROOT, "crates/bootstrap/tests/fixtures/lifelike"), folder, { recursive: true });
  return folder;
}

/** Everything under a folder, with its mode and content. */
function contents(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const describe = (path) => [
    relative(folder, path),
    lstatSync(path).mode,
    statSync(path).isFile() && readFileSync(path, "latin1"),
  ];
  return paths.sort().map(describe);
}

test("audit names what is over, and --check exits 1 until it is slimmed", () => {
  const folder = workspace();
  assert.match(sessionIndex(["audit", folder]).stdout, /MEMORY\.md.*26,755/);
  assert.deepEqual(
    [sessionIndex(["audit", folder]).status, sessionIndex(["audit", folder, "--check"]).status],
    [0, 1],
  );
  sessionIndex(["slim", folder, "--apply"]);
  assert.equal(sessionIndex(["audit", folder, "--check"]).status, 0);
});

test("slim changes nothing without --apply, and undo restores every byte, mode and link", () => {
  const folder = workspace();
  chmodSync(join(folder, "MEMORY.md"), 0o600);
  renameSync(join(folder, "AGENTS.md"), join(folder, "real.txt"));
  symlinkSync("real.txt", join(folder, "AGENTS.md"));
  const before = contents(folder);

  const plan = JSON.parse(sessionIndex(["slim", folder, "--json"]).stdout);
  assert.ok(plan.before === 47_000 && plan.after <= 16_000 && plan.diff.length > 0);
  assert.deepEqual(contents(folder), before);

  assert.equal(sessionIndex(["slim", folder, "--apply"]).status, 0);
  const slimmed = contents(folder);
  assert.ok(lstatSync(join(folder, "AGENTS.md")).isSymbolicLink());
  for (const path of ["MEMORY.md", "memory/projects.md"])
    assert.equal(statSync(join(folder, path)).mode & 0o777, 0o600);
  sessionIndex(["slim", folder, "--apply"]);
  assert.deepEqual(contents(folder), slimmed);

  assert.equal(sessionIndex(["undo", folder]).status, 0);
  assert.deepEqual(contents(folder), before);
});

test("undo refuses to overwrite an edit made since", () => {
  const folder = workspace();
  sessionIndex(["slim", folder, "--apply"]);
  writeFileSync(join(folder, "MEMORY.md"), "Mine.");
  const edited = contents(folder);
  const { status, stderr } = sessionIndex(["undo", folder]);
  assert.equal(status, 1);
  assert.match(stderr, /MEMORY\.md/);
  assert.deepEqual(contents(folder), edited);
});

test("a missing folder is bad input, and none at all is bad usage", () => {
  for (const command of ["audit", "slim", "undo"]) {
    assert.deepEqual(sessionIndex([command, "nowhere"]), {
      status: 1,
      stdout: "",
      stderr: "session-index: nowhere: no such folder\n",
    });
    assert.equal(sessionIndex([command]).status, 2);
  }
  assert.match(sessionIndex(["status"]).stderr, /needs OpenClaw/);
});
