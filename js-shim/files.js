/** @file Reading and writing files. */

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";

/** @import { Answer } from "./wasm/core.js" */

/**
 * @param {{ path: string }} query `-` is standard input.
 * @returns {Promise<Answer>}
 */
export async function read({ path }) {
  const bytes = path === "-" ? await buffer(process.stdin) : readIfPresent(path);
  return bytes ? { bytes } : "nothing";
}

/** @param {string} path */
export function readIfPresent(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * Writes a file that only its owner can read. A crash leaves the old content or the new.
 *
 * @param {string} path
 * @param {string} text
 */
export function writePrivately(path, text) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
