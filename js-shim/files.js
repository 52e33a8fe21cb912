/** @file The user's files. */

import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { discard, replace } from "./contended.js";
import { giveTo, ignoring, move, patiently, placeAsNew, writeAtomically } from "./disk.js";
import { seenByGit } from "./git.js";
import { origins } from "./origins.js";

/** @import { Files } from "./wasm/core.js" */

const ABSENT = ["ENOENT", "ENOTDIR"];
const NOT_OURS_TO_GIVE = ["EPERM", "EINVAL", "ENOTSUP"];
const PIPE_BYTES = 65_536;

/** @type {Files} */
export const files = {
  inspect(root, path) {
    // An index may name a file as the agent did.
    const full = resolve(root, path.replace(/^~(?=[\\/])/, homedir()));
    const stats = ignoring(ABSENT, () => statSync(full));
    return (
      stats && {
        modified: Math.round(stats.mtimeMs),
        owner: stats.uid,
        links: stats.nlink,
        names: stats.isDirectory() ? readdirSync(full).sort() : undefined,
        link: lstatSync(full).isSymbolicLink() ? within(realpathSync(root), realpathSync(full)) : undefined,
      }
    );
  },

  size(root, path) {
    const stats = ignoring(ABSENT, () => statSync(resolve(root, path)));
    return stats?.isFile() ? stats.size : undefined;
  },

  read(root, path, offset, length) {
    const file = ignoring(ABSENT, () => openSync(resolve(root, path), "r"));
    if (file === undefined) return undefined;
    try {
      return readUpTo(file, offset, length);
    } finally {
      closeSync(file);
    }
  },

  write(root, path, text) {
    const real = ignoring(["ENOENT"], () => realpathSync(resolve(root, path)));
    const old = real ? statSync(real) : undefined;
    writeAtomically(real ?? resolve(root, path), text, {
      mode: old?.mode,
      place(draft, target) {
        const owner = old ?? (process.geteuid?.() === 0 ? statSync(dirname(target)) : undefined);
        if (owner) ignoring(NOT_OURS_TO_GIVE, () => giveTo(owner, draft));
        move(draft, target);
      },
    });
  },

  append(root, path, text) {
    mkdirSync(dirname(resolve(root, path)), { recursive: true });
    appendFileSync(resolve(root, path), text);
  },

  create(root, path, text, modeOf) {
    const model = ignoring(["ENOENT"], () => statSync(resolve(root, modeOf)));
    writeAtomically(resolve(root, path), text, { mode: model?.mode, owner: model, place: placeAsNew });
  },

  replace: (root, path, old, text) => replace(resolve(root, path), old, text),

  discard: (root, path, old) => discard(resolve(root, path), old),

  makeFolder(root, path, ownerOf) {
    const folder = resolve(root, path);
    if (existsSync(folder)) return;
    mkdirSync(folder);
    ignoring(NOT_OURS_TO_GIVE, () => giveTo(statSync(resolve(root, ownerOf)), folder));
  },

  seenByGit,

  origins,

  removeFile(root, path) {
    patiently(() => rmSync(resolve(root, path), { force: true }));
  },

  removeFolder(root, path) {
    ignoring([...ABSENT, "ENOTEMPTY"], () => rmdirSync(resolve(root, path)));
  },
};

/**
 * @param {number} file It may be a pipe, which has no size and can't seek.
 * @param {number} offset
 * @param {number} length
 */
function readUpTo(file, offset, length) {
  const chunks = [];
  for (let size = 0; size < length; ) {
    const expected = Math.max(fstatSync(file).size - offset - size, PIPE_BYTES);
    const chunk = Buffer.allocUnsafe(Math.min(expected, length - size));
    const count = readSync(file, chunk, { position: offset > 0 ? offset + size : null });
    if (count === 0) break;
    chunks.push(chunk.subarray(0, count));
    size += count;
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

/**
 * @param {string} root
 * @param {string} path
 */
function within(root, path) {
  const inner = relative(root, path);
  return inner.startsWith("..") || isAbsolute(inner) ? path : inner.replaceAll(sep, "/");
}
