/** @file Runs one visible step of a script. */

import { spawnSync } from "node:child_process";
import { ROOT } from "../tests/host/paths.js";

/**
 * Runs a command on this terminal, and ends the script if it fails.
 *
 * @param {string} title
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function step(title, [program, ...args], options) {
  console.error(`\n▶ ${title}`);
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (status !== 0) {
    console.error(`\n✖ ${title} failed${error ? `: ${error.message}` : ""}`);
    process.exit(status ?? 1);
  }
}
