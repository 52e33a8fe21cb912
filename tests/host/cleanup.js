/** @file Makes sure that nothing outlives the process, also after Ctrl-C. */

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

/** @type {Set<() => void>} */
const pending = new Set();

process.on("exit", () => {
  for (const task of [...pending].reverse()) task();
});
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * Runs `task` when the process exits, newest task first.
 *
 * @param {() => void} task
 * @returns {() => void} Calls the task off.
 */
export function atExit(task) {
  pending.add(task);
  return () => pending.delete(task);
}

/** A new folder that is deleted on exit. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "session-index-")));
  atExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
