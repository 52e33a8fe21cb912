/** @file The user's files. */

import {
  appendFileSync,
  closeSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { ignoring, writeAtomically } from "./disk.js";

/** @import { Answer, Change } from "./wasm/core.js" */

/**
 * @param {{ path: string }} query `-` is standard input.
 * @returns {Promise<Answer>}
 */
export async function read({ path }) {
  const bytes = path === "-" ? await buffer(process.stdin) : ignoring(["ENOENT"], () => readFileSync(path));
  return bytes ? { bytes } : "nothing";
}

/**
 * @param {{ path: string, offset: number, length: number }} query
 * @returns {Answer}
 */
export function readPart({ path, offset, length }) {
  const stats = path === "-" ? undefined : ignoring(["ENOENT"], () => statSync(path));
  if (!stats?.isFile()) return "nothing";
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(Math.min(length, stats.size));
    return {
      part: { bytes: bytes.subarray(0, readSync(file, bytes, { position: offset })), size: stats.size },
    };
  } finally {
    closeSync(file);
  }
}

/**
 * @param {{ root: string, path: string, content: boolean }} query
 * @returns {Answer}
 */
export function inspect({ root, path, content }) {
  const full = resolve(root, path.replace(/^~(?=\/)/, homedir()));
  const stats = ignoring(["ENOENT", "ENOTDIR"], () => statSync(full));
  if (!stats) return "nothing";
  return {
    found: {
      modified: Math.round(stats.mtimeMs),
      bytes: content && stats.isFile() ? readFileSync(full) : undefined,
      names: stats.isDirectory() ? readdirSync(full).sort() : undefined,
      link: lstatSync(full).isSymbolicLink() ? within(realpathSync(root), realpathSync(full)) : undefined,
    },
  };
}

/**
 * @param {{ root: string, changes: Change[] }} query
 * @returns {Answer}
 */
export function change({ root, changes }) {
  for (const step of changes) {
    const path = resolve(root, step.path);
    switch (step.type) {
      case "write": {
        const real = ignoring(["ENOENT"], () => realpathSync(path));
        writeAtomically(real ?? path, step.text, { mode: real ? statSync(real).mode : undefined });
        break;
      }
      case "append":
        mkdirSync(dirname(path), { recursive: true });
        appendFileSync(path, step.text);
        break;
      case "create": {
        const mode = ignoring(["ENOENT"], () => statSync(resolve(root, step.modeOf)).mode);
        // Unlike a rename, a link fails if the path is taken.
        writeAtomically(path, step.text, { mode, place: linkSync });
        break;
      }
      case "removeFile":
        rmSync(path, { force: true });
        break;
      case "removeFolder":
        ignoring(["ENOENT", "ENOTEMPTY", "ENOTDIR"], () => rmdirSync(path));
    }
  }
  return "nothing";
}

/**
 * @param {string} root
 * @param {string} path
 */
function within(root, path) {
  const inner = relative(root, path);
  return inner.startsWith("..") || isAbsolute(inner) ? path : inner.replaceAll(sep, "/");
}
