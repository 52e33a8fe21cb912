/** @file `audit` and `slim` beside the host's record of who wrote a file, which takes the host's SQLite to read. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { files } from "../../js-shim/files.js";
import { withModule } from "../../js-shim/module.js";
import { scratchFolder } from "../host/cleanup.js";
import { HOST_NODE, OPENCLAW_PACKAGE, ROOT } from "../host/paths.js";

const here = (args) => withModule((core) => core.inTerminal(args, {}, files, {}));
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

/** A workspace in a state folder of its own. */
function hosted() {
  const state = scratchFolder();
  cpSync(join(ROOT, "crates/bootstrap/tests/fixtures/lifelike"), join(state, "workspace"), {
    recursive: true,
  });
  return [state, join(state, "workspace")];
}

/** Has the host's own code record who wrote some files. */
function record(state, workspaceDir, origins) {
  const dist = join(OPENCLAW_PACKAGE, "dist");
  const name = readdirSync(dist).find((name) => name.startsWith("memory-artifact-provenance-"));
  const script = `
    const [module, workspaceDir, origins] = process.argv.slice(1);
    const record = Object.values(await import(module)).find(({ name }) => name.startsWith("record"));
    for (const [relativePath, originClass] of JSON.parse(origins)) {
      const contentAfter = fs.readFileSync(workspaceDir + "/" + relativePath, "utf8");
      await record({ workspaceDir, relativePath, originClass, contentBefore: "", contentAfter, observedAt: 1 });
    }
    process.exit();`;
  const args = ["-e", script, join(dist, name), workspaceDir, JSON.stringify(Object.entries(origins))];
  execFileSync(HOST_NODE, args, { env: { HOME: state, OPENCLAW_STATE_DIR: state } });
}

test("a file that the host distrusts fails the audit, and none of its text moves", () => {
  const [state, folder] = hosted();
  record(state, folder, { "MEMORY.md": "untrusted", "USER.md": "agent" });
  const original = read(folder, "MEMORY.md");
  assert.match(here(["slim", folder, "--apply"]).stdout, /MEMORY\.md is recorded by the host as untrusted/);
  assert.equal(read(folder, "MEMORY.md"), original);
  const { code, stdout } = here(["audit", folder, "--check", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout).skipped], [1, ["MEMORY.md"]]);

  cpSync(folder, join(state, "another"), { recursive: true });
  assert.doesNotMatch(here(["audit", join(state, "another")]).stdout, /untrusted/);
});

test("without the host, neither a slim nor an undo costs a file the host's trust", () => {
  const [state, folder] = hosted();
  record(state, folder, { "MEMORY.md": "agent" });
  const { stdout } = here(["slim", folder]);
  assert.match(stdout, /MEMORY\.md is tracked by the host/);
  assert.doesNotMatch(stdout, /Out of MEMORY\.md/);

  // The host's record no longer holds after an edit by hand, so there is nothing left to lose.
  writeFileSync(join(folder, "MEMORY.md"), `${read(folder, "MEMORY.md")}\nBy hand.\n`);
  assert.match(here(["slim", folder, "--apply"]).stdout, /Out of MEMORY\.md/);

  const [otherState, slimmed] = hosted();
  here(["slim", slimmed, "--apply"]);
  record(otherState, slimmed, { "MEMORY.md": "agent" });
  assert.match(here(["undo", slimmed]).stderr, /run `openclaw index undo`/);
});

test("where the host's records cannot be read, the files that it may distrust stay", () => {
  const [state, folder] = hosted();
  mkdirSync(join(state, "state"));
  writeFileSync(join(state, "state/openclaw.sqlite"), "No database.".repeat(100));
  assert.match(here(["slim", folder]).stdout, /USER\.md may be untrusted.*MEMORY\.md may be untrusted/s);
});
