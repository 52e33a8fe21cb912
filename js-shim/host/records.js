/** @file The core's own records: on the disk where they may and can be, else in memory. */

import { readFileSync, rmSync, statSync } from "node:fs";
import { writeAtomically } from "../disk.js";
import * as backlog from "./backlog.js";
import { processWide, shared } from "./shared.js";

/** @import { Durability, Records } from "../wasm/core.js" */

/** Each cron run and subagent has a session of its own, so memory would grow without a bound. */
const MAX_IN_MEMORY = 256;

/** @type {Map<string, string>} The records in memory that no later one may push out, by path. */
export const residents = processWide("residents.v1", () => new Map());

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
    if (durability === "resident") return void residents.set(path, text);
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
    for (const held of [shared.records, residents]) {
      for (const path of held.keys()) if (path.startsWith(`${folder}/`)) held.delete(path);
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
  const held = residents.get(path) ?? shared.records.get(path) ?? backlog.waiting(path);
  if (held !== undefined || durability === "volatile" || durability === "resident") return held;
  // Some records are absent in most turns, and an exception costs more than the look.
  return statSync(path, { throwIfNoEntry: false }) && readFileSync(path);
}
