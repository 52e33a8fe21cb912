/** @file Writes that a crash can't tear. */

import {
  chmodSync,
  chownSync,
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/** @typedef {{ uid: number, gid: number }} Owner */

/** How the systems say that a disk, such as one with exFAT, has no links, modes or the like. */
const NOT_ON_THIS_DISK = ["EPERM", "ENOTSUP", "ENOSYS", "EINVAL", "EISDIR"];
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const PAUSES_MS = [10, 20, 40, 80, 160, 320];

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
export function writeAtomically(path, text, { mode, owner, folderMode, flush = true, place = move } = {}) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: folderMode });
  removeAbandonedDrafts(path);
  try {
    writeFileSync(draft, text, { mode, flush });
    if (owner) giveTo(owner, draft);
    if (mode !== undefined) ignoring(NOT_ON_THIS_DISK, () => chmodSync(draft, mode));
    place(draft, path);
    if (flush) flushFolder(dirname(path));
  } finally {
    patiently(() => rmSync(draft, { force: true }));
  }
}

/**
 * @param {string} from
 * @param {string} to
 */
export function move(from, to) {
  patiently(() => renameSync(from, to));
}

/**
 * Gives a draft a second name, and fails with `EEXIST` if that is taken.
 *
 * @param {string} draft
 * @param {string} path
 */
export function placeAsNew(draft, path) {
  const isLinked = ignoring(NOT_ON_THIS_DISK, () => {
    linkSync(draft, path);
    return true;
  });
  if (!isLinked) copyFileSync(draft, path, constants.COPYFILE_EXCL);
}

/**
 * Windows refuses to replace or remove a file that another program has open, as a virus scanner has each new one.
 *
 * @template T
 * @param {() => T} act
 * @returns {T}
 */
export function patiently(act) {
  for (const milliseconds of process.platform === "win32" ? PAUSES_MS : []) {
    const done = ignoring(IN_USE, () => [act()]);
    if (done) return done[0];
    pause(milliseconds);
  }
  return act();
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/**
 * A new name survives a power cut only once its folder has been flushed. Windows has no call for that.
 *
 * @param {string} folder
 */
function flushFolder(folder) {
  ignoring([...NOT_ON_THIS_DISK, "EACCES"], () => {
    const handle = openSync(folder, "r");
    try {
      fsyncSync(handle);
    } finally {
      closeSync(handle);
    }
  });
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
