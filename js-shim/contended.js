/** @file Replaces and removes files that another process, which takes no lock, may be writing. */

import {
  appendFileSync,
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { ignoring, patiently, pause, placeAsNew, writeAtomically } from "./disk.js";

/** How long a writer that has just opened the file is given to write to it. */
const GRACE_MS = 100;

/**
 * @param {string} path
 * @param {string} old
 * @param {string} text
 * @returns {Buffer | undefined} What the displaced file holds in the end. Nothing if it did not hold `old`, and stays.
 */
export function replace(path, old, text) {
  return withWatch(path, ({ stats, isUntouched, lastContent }) => {
    let isPlaced = false;
    writeAtomically(realpathSync(path), text, {
      mode: stats.mode,
      owner: stats,
      place(draft, target) {
        isPlaced = unlessTouched(
          () => isUntouched(old),
          () => renameSync(draft, target),
        );
      },
    });
    return isPlaced ? lastContent(old) : undefined;
  });
}

/**
 * @param {string} path
 * @param {string} old
 * @returns {boolean} Whether the file is gone. It stays if it holds anything but `old`.
 */
export function discard(path, old) {
  const isGone = withWatch(path, ({ stats, isUntouched, lastContent }) => {
    if (
      !unlessTouched(
        () => isUntouched(old),
        () => rmSync(path),
      )
    )
      return false;
    const last = lastContent(old);
    if (last.equals(Buffer.from(old))) return true;
    writeAtomically(path, last, { mode: stats.mode, owner: stats, place: placeOrAppend });
    return false;
  });
  return isGone ?? true;
}

/**
 * @typedef {object} Watch
 * @property {import("node:fs").Stats} stats
 * @property {(text: string) => boolean} isUntouched Whether the path has this text, and is still the same file.
 * @property {(seen: string) => Buffer} lastContent What the file holds in the end, once it has lost its name.
 */

/**
 * Keeps the file open, to see what a writer who has it open too still adds. Windows would then refuse to displace it,
 * and for the same reason nobody there can be writing to one that has been displaced.
 *
 * @template T
 * @param {string} path
 * @param {(watch: Watch) => T} act Not called if there is no such file.
 */
function withWatch(path, act) {
  const file = ignoring(["ENOENT"], () => openSync(path, "r"));
  if (file === undefined) return undefined;
  const [stats, isKeptOpen] = [fstatSync(file), process.platform !== "win32"];
  if (!isKeptOpen) closeSync(file);
  const holds = (/** @type {string} */ text) =>
    readFileSync(path).equals(Buffer.from(text)) && statSync(path).ino === stats.ino;
  try {
    return act({
      stats,
      isUntouched: (text) => ignoring(["ENOENT"], () => holds(text)) === true,
      lastContent(seen) {
        if (!isKeptOpen) return Buffer.from(seen);
        pause(GRACE_MS);
        return readFileSync(file);
      },
    });
  } finally {
    if (isKeptOpen) closeSync(file);
  }
}

/**
 * Looks again before each try, since whoever held the file up may have written to it.
 *
 * @param {() => boolean} isUntouched
 * @param {() => void} displace
 * @returns {boolean} Whether it was displaced.
 */
function unlessTouched(isUntouched, displace) {
  return patiently(() => {
    const isSafe = isUntouched();
    if (isSafe) displace();
    return isSafe;
  });
}

/**
 * @param {string} draft
 * @param {string} path
 */
function placeOrAppend(draft, path) {
  const isPlaced = ignoring(["EEXIST"], () => {
    placeAsNew(draft, path);
    return true;
  });
  if (!isPlaced) appendFileSync(path, readFileSync(draft));
}
