/** @file Writes that a crash can't tear. */

import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Writes a draft beside `path` and then moves it there, so that the file has its old content or its new.
 *
 * @param {string} path
 * @param {string} text
 * @param {object} [options]
 * @param {number} [options.mode] The file's mode, whatever the umask.
 * @param {number} [options.folderMode] The mode of any folder that has to be made.
 * @param {boolean} [options.flush] Whether the content must survive a power cut. By default it must.
 * @param {(draft: string, path: string) => void} [options.place] Puts the draft in place.
 */
export function writeAtomically(path, text, { mode, folderMode, flush = true, place = renameSync } = {}) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: folderMode });
  try {
    writeFileSync(draft, text, { mode, flush });
    if (mode !== undefined) chmodSync(draft, mode);
    place(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * @template T
 * @param {string[]} codes The errors that mean "there is nothing there".
 * @param {() => T} act
 * @returns {T | undefined}
 */
export function ignoring(codes, act) {
  try {
    return act();
  } catch (error) {
    if (codes.includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) return undefined;
    throw error;
  }
}
