/** @file The archive's full-text index, whose upkeep is done in steps so that it never holds the gateway's thread. */

import { setImmediate as yieldToEventLoop } from "node:timers/promises";

/** @import { DatabaseSync } from "node:sqlite" */

/** A passage's row in the index is its message's id times this, plus its own number. */
export const PASSAGES = 1024;

/** The pages of the index that are rewritten in one step. */
export const STEP = 64;

/**
 * @param {DatabaseSync} db
 * @param {number} id The message's.
 * @param {string[]} passages The terms of each.
 */
export function index(db, id, passages) {
  const insert = db.prepare("INSERT INTO passages (rowid, terms) VALUES (?, ?)");
  for (const [place, terms] of passages.entries()) insert.run(id * PASSAGES + place, terms);
}

/**
 * @param {DatabaseSync} db
 * @param {number} id The message's.
 */
export function unindex(db, id) {
  // A JS number is bound as a float, and for bounds that are no integers the whole index is scanned.
  const bounds = [id, id + 1].map((end) => BigInt(end * PASSAGES));
  db.prepare("DELETE FROM passages WHERE rowid >= ? AND rowid < ?").run(...bounds);
}

/**
 * Merges some of the index's segments. Left to itself it would do so in rare, long bursts.
 *
 * @param {DatabaseSync} db
 * @param {number} pages About how many to write. If negative, the aim is one segment with nothing deleted in it.
 * @returns {boolean} Whether there was anything to merge.
 */
export function merge(db, pages) {
  const changes = () => Number(db.prepare("SELECT total_changes() AS count").get()?.count);
  const before = changes();
  db.exec(`INSERT INTO passages (passages, rank) VALUES ('merge', ${pages})`);
  return changes() - before > 1;
}

/**
 * Leaves no trace of what was deleted in the index or in the write-ahead log.
 *
 * @param {<T>(use: (db: DatabaseSync) => T) => T} open
 */
export async function scrub(open) {
  while (open((db) => merge(db, -STEP))) await yieldToEventLoop();
  open((db) => db.exec("PRAGMA wal_checkpoint(TRUNCATE)"));
}
