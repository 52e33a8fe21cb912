/** @file The core's own records: on the disk where they may and can be, else in memory. */

import { readFileSync, rmSync, statSync } from "node:fs";
import { writeAtomically } from "../disk.js";
import * as backlog from "./backlog.js";
import { shared } from "./shared.js";

/** @import { World } from "../dispatch.js" */

/** Each cron run and subagent has a session of its own, so memory would grow without a bound. */
const MAX_IN_MEMORY = 256;

/** @satisfies {Partial<World>} */
export const records = {
  load(query) {
    const record = read(query);
    return record === undefined ? "nothing" : { text: record.toString() };
  },

  loadLastLine(query) {
    const record = read(query);
    return record === undefined ? "nothing" : { text: record.slice(record.lastIndexOf("\n") + 1).toString() };
  },

  save({ path, text, volatile, precious }) {
    if (precious && !volatile) return backlog.keep(path, text);
    shared.records.delete(path);
    shared.records.set(path, text);
    for (const oldest of shared.records.keys()) {
      if (shared.records.size <= MAX_IN_MEMORY) break;
      shared.records.delete(oldest);
    }
    if (volatile) return;
    writeAtomically(path, text, { ...backlog.PRIVATE, flush: false });
    shared.records.delete(path);
    backlog.retry();
  },

  erase({ path }) {
    for (const held of shared.records.keys()) {
      if (held.startsWith(`${path}/`)) shared.records.delete(held);
    }
    shared.backlog.delete(path);
    rmSync(path, { recursive: true, force: true });
  },
};

/**
 * @param {{ path: string, volatile: boolean }} query
 * @returns {string | Buffer | undefined} A file is left undecoded, since only a line of it may be wanted.
 */
function read({ path, volatile }) {
  // Some records are absent in most turns, and an exception costs more than the look.
  const isStored = () => !volatile && statSync(path, { throwIfNoEntry: false });
  return shared.records.get(path) ?? backlog.waiting(path) ?? (isStored() ? readFileSync(path) : undefined);
}
