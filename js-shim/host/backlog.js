/** @file Records that can't be rebuilt. Each waits in memory until the disk has taken it. */

import { dirname } from "node:path";
import { move, writeAtomically } from "../disk.js";
import { shared } from "./shared.js";

export const PRIVATE = { mode: 0o600, folderMode: 0o700 };

/** @param {string} path */
export function waiting(path) {
  return shared.backlog.get(dirname(path))?.get(path);
}

/**
 * @param {string} path
 * @param {string} text
 * @throws {Error} If it has to wait.
 */
export function keep(path, text) {
  const folder = dirname(path);
  shared.backlog.set(folder, (shared.backlog.get(folder) ?? new Map()).set(path, text));
  flush(folder);
}

export function retry() {
  for (const folder of shared.backlog.keys()) {
    try {
      flush(folder);
    } catch {
      // It was reported when it first failed.
    }
  }
}

/**
 * A journal describes the file beside it, so a folder's records are written all or not at all.
 *
 * @param {string} folder
 */
function flush(folder) {
  writeAll([...(shared.backlog.get(folder) ?? [])]);
  shared.backlog.delete(folder);
}

/**
 * Puts no draft in place before the disk has taken the last one.
 *
 * @param {[string, string][]} files
 */
function writeAll([file, ...rest]) {
  if (!file) return;
  writeAtomically(...file, {
    ...PRIVATE,
    place(draft, path) {
      writeAll(rest);
      move(draft, path);
    },
  });
}
