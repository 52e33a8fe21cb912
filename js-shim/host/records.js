/** @file The core's own records: on the disk where they may and can be, else in memory. */

import { readFileSync, rmSync, statSync } from "node:fs";
import { writeAtomically } from "../disk.js";
import * as backlog from "./backlog.js";
import { shared } from "./shared.js";

/** @import { Durability, Records } from "../wasm/core.js" */

/** Each cron run and subagent has a session of its own, so memory would grow without a bound. */
const MAX_IN_MEMORY = 256;

/** @type {Records} */
export const records = {
  load(path, durability) {
    return read(path, durability)?.toString();
  },

  loadLastLine(path, durability) {
    const record = read(path, durability);
    return record?.slice(record.lastIndexOf("\n") + 1).toString();
  },

  save(path, text, durability) {
    if (durability === "precious") return backlog.keep(path, text);
    shared.records.delete(path);
    shared.records.set(path, text);
    for (const oldest of shared.records.keys()) {
      if (shared.records.size <= MAX_IN_MEMORY) break;
      shared.records.delete(oldest);
    }
    if (durability === "volatile") return;
    writeAtomically(path, text, { ...backlog.PRIVATE, flush: false });
    shared.records.delete(path);
    backlog.retry();
  },

  erase(folder) {
    for (const held of shared.records.keys()) {
      if (held.startsWith(`${folder}/`)) shared.records.delete(held);
    }
    shared.backlog.delete(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
};

/**
 * @param {string} path
 * @param {Durability} durability
 * @returns {string | Buffer | undefined} A file is left undecoded, since only a line of it may be wanted.
 */
function read(path, durability) {
  // Some records are absent in most turns, and an exception costs more than the look.
  const isStored = () => durability !== "volatile" && statSync(path, { throwIfNoEntry: false });
  return shared.records.get(path) ?? backlog.waiting(path) ?? (isStored() ? readFileSync(path) : undefined);
}
