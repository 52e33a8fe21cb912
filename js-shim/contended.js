/** @file Replaces and removes files that another process, which takes no lock, may be writing. */

import {
  appendFileSync,
  closeSync,
  fstatSync,
  linkSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { ignoring, writeAtomically } from "./disk.js";

/** How long a writer that has just opened the file is given to write to it. */
const GRACE_MS = 100;

/**
 * @param {string} path
 * @param {string} old
 * @param {string} text
 * @returns {Buffer | undefined} What the displaced file holds in the end. Nothing if it did not hold `old`, and stays.
 */
export function replace(path, old, text) {
  return withOpen(path, (file) => {
    const stats = fstatSync(file);
    let isPlaced = false;
    writeAtomically(realpathSync(path), text, {
      mode: stats.mode,
      owner: stats,
      place(draft, target) {
        isPlaced = holds(target, old, file);
        if (isPlaced) renameSync(draft, target);
      },
    });
    return isPlaced ? settled(file) : undefined;
  });
}

/**
 * @param {string} path
 * @param {string} old
 * @returns {boolean} Whether the file is gone. It stays if it holds anything but `old`.
 */
export function discard(path, old) {
  const isGone = withOpen(path, (file) => {
    if (!holds(path, old, file)) return false;
    rmSync(path);
    const last = settled(file);
    if (last.equals(Buffer.from(old))) return true;
    const stats = fstatSync(file);
    writeAtomically(path, last, { mode: stats.mode, owner: stats, place: linkOrAppend });
    return false;
  });
  return isGone ?? true;
}

/**
 * @template T
 * @param {string} path
 * @param {(file: number) => T} act Not called if there is no such file.
 */
function withOpen(path, act) {
  const file = ignoring(["ENOENT"], () => openSync(path, "r"));
  if (file === undefined) return undefined;
  try {
    return act(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Whether a path has this text, and still leads to the file that is open.
 *
 * @param {string} path
 * @param {string} text
 * @param {number} file
 */
function holds(path, text, file) {
  const isSame = ignoring(
    ["ENOENT"],
    () => readFileSync(path).equals(Buffer.from(text)) && statSync(path).ino === fstatSync(file).ino,
  );
  return isSame === true;
}

/** @param {number} file One that has lost its name, and has not been read yet. */
function settled(file) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
  return readFileSync(file);
}

/**
 * @param {string} draft
 * @param {string} path
 */
function linkOrAppend(draft, path) {
  const isLinked = ignoring(["EEXIST"], () => {
    linkSync(draft, path);
    return true;
  });
  if (!isLinked) appendFileSync(path, readFileSync(draft));
}
