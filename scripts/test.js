/** @file `npm test`: every check, quickest first. `npm test -- FILE…` runs only those test files. */

import { copyFileSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { HOST_NODE, ROOT } from "../tests/host/paths.js";
import { installHost, installRustComponents, installTools } from "./setup.js";
import { step } from "./step.js";

const TESTS = join(ROOT, "tests");

const chosen = process.argv.slice(2).map((file) => resolve(file));
installTools();
if (chosen.length > 0) {
  runTests(chosen);
} else {
  runChecks();
  runTests([".", "engine", "gateway", "install"].flatMap((folder) => testFiles(join(TESTS, folder))));
}
console.error("\n✔ All passed");

function runChecks() {
  installRustComponents();
  step("rustfmt", ["cargo", "fmt", "--all", "--check"]);
  step("Clippy", ["cargo", "clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
  lintFuzzTargets();
  step("Biome", ["node_modules/.bin/biome", "check", "--error-on-warnings"]);
  step("Types", ["node_modules/.bin/tsc"]);
  step("Rust tests", ["cargo", "test", "--locked", "--workspace"]);
  step("Generated files", ["cargo", "xtask", "check"]);
}

/** They are a workspace of their own, which borrows the main one's versions and build folder. */
function lintFuzzTargets() {
  copyFileSync(join(ROOT, "Cargo.lock"), join(ROOT, "fuzz/Cargo.lock"));
  const manifest = "--manifest-path=fuzz/Cargo.toml";
  const options = [manifest, "--no-default-features", "--target-dir=target"];
  step("rustfmt on the fuzz targets", ["cargo", "fmt", manifest, "--check"]);
  step("Clippy on the fuzz targets", ["cargo", "clippy", ...options, "--", "-D", "warnings"]);
}

/**
 * Files directly in `tests/` run on this Node, and the others on the host's: `tests/engine` for its SQLite, and
 * the rest to start a gateway, which they do one at a time.
 *
 * @param {string[]} files
 */
function runTests(files) {
  const runner = ["--test", "--test-reporter=spec"];
  const plain = files.filter((file) => dirname(file) === TESTS);
  const engine = files.filter((file) => dirname(file) === join(TESTS, "engine"));
  const hosted = files.filter((file) => !plain.includes(file) && !engine.includes(file));
  if (plain.length > 0) {
    step(`Tests on Node ${process.versions.node}`, [process.execPath, ...runner, ...plain]);
  }
  if (engine.length > 0) {
    installHost();
    step("Tests of the engine", [HOST_NODE, ...runner, ...engine]);
  }
  if (hosted.length > 0) {
    installHost();
    step("Tests against a real gateway", [HOST_NODE, ...runner, "--test-concurrency=1", ...hosted]);
  }
}

/** @param {string} folder */
function testFiles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".test.js"));
  return names.sort().map((name) => join(folder, name));
}
