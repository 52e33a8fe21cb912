/** @file The checks that are not Node tests: linters, types, the Rust tests and the generated files. */

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tests/host/paths.js";
import { installRustComponents } from "./setup.js";
import { step } from "./step.js";

export function runChecks() {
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
