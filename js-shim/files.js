/** @file The user's files. */

import {
  appendFileSync,
  closeSync,
  createReadStream,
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
import { ignoring, writeAtomically } from "./disk.js";

/** @import { Answer, Change } from "./wasm/core.js" */

/**
 * @param {{ path: string, limit: number }} query `-` is standard input.
 * @returns {Promise<Answer>}
 */
export async function read({ path, limit }) {
  if (path === "-") return drain(process.stdin, limit);
  const stats = ignoring(["ENOENT"], () => statSync(path));
  if (!stats) return "nothing";
  if (!stats.isFile()) return drain(createReadStream(path), limit);
  return stats.size > limit ? "tooBig" : { bytes: readFileSync(path) };
}

/**
 * @param {AsyncIterable<Buffer>} stream It may never end.
 * @param {number} limit
 * @returns {Promise<Answer>}
 */
async function drain(stream, limit) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) return "tooBig";
    chunks.push(chunk);
  }
  return { bytes: Buffer.concat(chunks) };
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
 * @param {{ root: string, path: string, content: boolean, limit: number }} query
 * @returns {Answer}
 */
export function inspect({ root, path, content, limit }) {
  const full = resolve(root, path.replace(/^~(?=\/)/, homedir()));
  const stats = ignoring(["ENOENT", "ENOTDIR"], () => statSync(full));
  if (!stats) return "nothing";
  if (content && stats.isFile() && stats.size > limit) return "tooBig";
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
