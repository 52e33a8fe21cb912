import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs, {
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join, relative } from "node:path";
import { test } from "node:test";
import { files } from "../js-shim/files.js";
import { withModule } from "../js-shim/module.js";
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

const LINE = "- The parcel arrived.\n";
const read = (...path) => readFileSync(join(...path), "utf8");
const here = (args, port = files) => withModule((core) => core.inTerminal(args, {}, port, {}));

/** Runs a command, and `write` just before it replaces or removes a file. */
function writingBefore(args, name, write) {
  const late =
    (method) =>
    (root, path, ...rest) => {
      if (path === name) write(join(root, path));
      return files[method](root, path, ...rest);
    };
  return here(args, { ...files, replace: late("replace"), discard: late("discard") });
}

/** Runs a command, while a writer that has a file open writes just after that file has lost its name. */
function writingAfter(t, args, path, flags, text) {
  let file = openSync(path, flags);
  for (const method of ["renameSync", "rmSync"]) {
    const real = fs[method];
    t.mock.method(fs, method, (...paths) => {
      real(...paths);
      if (!paths.includes(path) || file === undefined) return;
      writeSync(file, text);
      closeSync(file);
      file = undefined;
    });
  }
  syncBuiltinESMExports();
  try {
    return here(args);
  } finally {
    t.mock.restoreAll();
    syncBuiltinESMExports();
  }
}

test("a slim that finds a file changed takes itself back and says so", () => {
  const [folder, expected] = [workspace(), workspace()];
  appendFileSync(join(expected, "MEMORY.md"), LINE);
  const exit = writingBefore(["slim", folder, "--apply"], "MEMORY.md", (path) => appendFileSync(path, LINE));
  assert.equal(exit.code, 1);
  assert.match(exit.stderr, /MEMORY\.md changed while the slim ran, so nothing was slimmed/);
  assert.deepEqual(contents(folder), contents(expected));
});

test("a line added to the displaced file is carried over, by slim and by undo", (t) => {
  const [slimmed, undone] = [workspace(), workspace()];
  const original = read(undone, "MEMORY.md");
  here(["slim", undone, "--apply"]);
  const slim = read(undone, "MEMORY.md");
  assert.equal(writingAfter(t, ["slim", slimmed, "--apply"], join(slimmed, "MEMORY.md"), "a", LINE).code, 0);
  assert.equal(read(slimmed, "MEMORY.md"), slim + LINE);
  assert.equal(writingAfter(t, ["undo", undone], join(undone, "MEMORY.md"), "a", LINE).code, 0);
  assert.equal(read(undone, "MEMORY.md"), original + LINE);
});

test("any other edit of the displaced file is put back", (t) => {
  const [folder, expected] = [workspace(), workspace()];
  writeFileSync(join(expected, "MEMORY.md"), LINE, { flag: "r+" });
  assert.equal(writingAfter(t, ["slim", folder, "--apply"], join(folder, "MEMORY.md"), "r+", LINE).code, 1);
  assert.deepEqual(contents(folder), contents(expected));
});

test("undo stops at a file that changes while it runs", (t) => {
  const before = (folder, name) =>
    writingBefore(["undo", folder], name, (path) => appendFileSync(path, LINE));
  const after = (folder, name) => writingAfter(t, ["undo", folder], join(folder, name), "a", LINE);
  for (const [undo, name] of [
    [before, "MEMORY.md"],
    [before, "memory/projects.md"],
    [after, "memory/projects.md"],
  ]) {
    const folder = workspace();
    here(["slim", folder, "--apply"]);
    const text = read(folder, name);
    assert.match(undo(folder, name).stderr, /changed while the undo ran/);
    assert.equal(read(folder, name), text + LINE);
  }
});

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
const AS_ROOT = { skip: process.geteuid?.() !== 0 && "only root can give a file away" };

test("root leaves a user's workspace that user's, and heeds what its git ignores", AS_ROOT, () => {
  const folder = workspace();
  git(folder, "init");
  writeFileSync(join(folder, ".gitignore"), "TOOLS.md\n");
  const paths = () => ["", ...readdirSync(folder, { recursive: true })].map((name) => join(folder, name));
  for (const path of paths()) chownSync(path, 1234, 4321);
  const foreign = () => paths().filter((path) => statSync(path).uid !== 1234 || statSync(path).gid !== 4321);
  assert.match(here(["slim", folder, "--apply"]).stdout, /TOOLS\.md is kept out of git.*Applied/s);
  assert.deepEqual(foreign(), []);
  assert.equal(here(["undo", folder]).code, 0);
  assert.deepEqual(foreign(), []);
});

test("among several owners, new files go to their source's and new folders not to root", AS_ROOT, () => {
  const folder = workspace();
  chownSync(join(folder, "MEMORY.md"), 1234, 1234);
  here(["slim", folder, "--apply"]);
  const backups = ".session-index-backups";
  for (const path of ["MEMORY.md", "memory", "memory/projects.md", backups, `${backups}/1-MEMORY.md.orig`])
    assert.equal(statSync(join(folder, path)).uid, 1234, path);
  assert.equal(statSync(join(folder, "memory/tools-reference.md")).uid, 0);
});

test("text that git ignores moves only to files that it ignores", () => {
  for (const [rules, patterns, moves] of [
    [".gitignore", "", true],
    [".gitignore", "MEMORY.md\n", false],
    [".git/info/exclude", "/MEMORY.md\n", false],
    [".gitignore", "MEMORY.md\nmemory/*\n!memory/projects.md\n", false],
    [".gitignore", "MEMORY.md\nmemory/\n", true],
  ]) {
    const folder = workspace();
    git(folder, "init");
    mkdirSync(join(folder, ".git/info"), { recursive: true });
    writeFileSync(join(folder, rules), patterns);
    const { stdout } = here(["slim", folder, "--apply"]);
    assert.equal(existsSync(join(folder, "memory/projects.md")), moves, patterns);
    assert.equal(/MEMORY\.md is kept out of git/.test(stdout), !moves);
    git(folder, "add", "--all");
    if (patterns) assert.throws(() => git(folder, "grep", "--cached", "Tidewell"), { status: 1 });
  }
});

test("text that a link keeps out of the repository stays out", () => {
  const [folder, outside] = [workspace(), join(scratchFolder(), "private.md")];
  git(folder, "init");
  renameSync(join(folder, "MEMORY.md"), outside);
  symlinkSync(outside, join(folder, "MEMORY.md"));
  assert.match(here(["slim", folder]).stdout, /MEMORY\.md is kept out of git/);
});

test("slim refuses where git cannot answer", () => {
  const folder = workspace();
  writeFileSync(join(folder, ".git"), "gitdir: nowhere\n");
  const before = contents(folder);
  assert.match(here(["slim", folder, "--apply"]).stderr, /git cannot say which files it ignores/);
  assert.deepEqual(contents(folder), before);
});

test("audit --check fails for a file that the host skips", () => {
  const source = join(scratchFolder(), "notes.md");
  writeFileSync(source, LINE);
  for (const [make, reason] of [
    [(path) => symlinkSync(source, path), /a symbolic link, which/],
    [(path) => symlinkSync("nowhere", path), /a symbolic link to nothing/],
    [(path) => linkSync(source, path), /a hard link/],
    [(path) => mkdirSync(path), /a folder/],
    [(path) => writeFileSync(path, LINE.padEnd((2 << 20) + 1)), /over 2 MiB/],
  ]) {
    const folder = scratchFolder();
    make(join(folder, "TOOLS.md"));
    assert.equal(here(["audit", folder, "--check"]).code, 0);
    make(join(folder, "MEMORY.md"));
    const { code, stdout } = here(["audit", folder, "--check"]);
    assert.equal(code, 1);
    assert.match(stdout, reason);
    assert.match(stdout, /The host skips MEMORY\.md/);
  }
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
