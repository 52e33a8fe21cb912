/** @file Writes that a crash can't tear. */

import {
  chmodSync,
  chownSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/** @typedef {{ uid: number, gid: number }} Owner */

/**
 * Writes a draft beside `path` and then moves it there, so that the file has its old content or its new.
 *
 * @param {string} path
 * @param {string | Uint8Array} text
 * @param {object} [options]
 * @param {number} [options.mode] The file's mode, whatever the umask.
 * @param {Owner} [options.owner] The file's owner. If it can't be given, nothing is written.
 * @param {number} [options.folderMode] The mode of any folder that has to be made.
 * @param {boolean} [options.flush] Whether the content must survive a power cut. By default it must.
 * @param {(draft: string, path: string) => void} [options.place] Puts the draft in place.
 */
export function writeAtomically(
  path,
  text,
  { mode, owner, folderMode, flush = true, place = renameSync } = {},
) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: folderMode });
  removeAbandonedDrafts(path);
  try {
    writeFileSync(draft, text, { mode, flush });
    if (owner) giveTo(owner, draft);
    if (mode !== undefined) chmodSync(draft, mode);
    place(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * @param {Owner} owner
 * @param {string} path
 */
export function giveTo({ uid, gid }, path) {
  const now = statSync(path);
  // Some file systems have no owners, and refuse even a change to the same one.
  if (now.uid !== uid || now.gid !== gid) chownSync(path, uid, gid);
}

/**
 * A process that is killed leaves its draft behind, with text that may since have been forgotten.
 *
 * @param {string} path
 */
function removeAbandonedDrafts(path) {
  for (const name of readdirSync(dirname(path))) {
    const [, target, writer] = name.match(/^(.*)\.(\d+)\.tmp$/) ?? [];
    if (target === basename(path) && !isRunning(Number(writer)))
      rmSync(join(dirname(path), name), { force: true });
  }
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    // Signal 0 is never delivered.
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH";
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
