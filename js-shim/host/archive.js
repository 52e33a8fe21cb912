/** @file The archive: an SQLite database of every message, with a full-text index over the core's terms. */

import { openDatabase, transaction } from "./database.js";
import { index, merge, PASSAGES, STEP, scrub, unindex } from "./passages.js";

/** @import { DatabaseSync } from "node:sqlite" */
/** @import { Answer, ArchiveAnswer, ArchiveQuery, Reach, Row, StoredRow } from "../wasm/core.js" */

/** About what a row takes beside its body. */
const ROW_BYTES = 150;

const COLUMNS = "m.id, m.session, m.number, m.reference, m.source, m.time, m.is_output, m.body";
const IN_REACH = `(m.session IN (SELECT value FROM json_each(:sessions))
  OR EXISTS (SELECT 1 FROM json_each(:prefixes) WHERE substr(m.session, 1, length(value)) = value))`;

/**
 * @param {{ path?: string | null, ask: ArchiveQuery }} query
 * @returns {Answer | Promise<Answer>}
 */
export function archive({ path, ask }) {
  /** @type {<T>(use: (db: DatabaseSync) => T) => T} */
  const open = (use) => openDatabase(path ?? ":memory:", use);
  const answered = { archive: open((db) => answer(db, ask)) };
  return ask.type === "rewrite" || ask.type === "drop" ? scrub(open).then(() => answered) : answered;
}

/**
 * @param {DatabaseSync} db
 * @param {ArchiveQuery} ask
 * @returns {ArchiveAnswer}
 */
function answer(db, ask) {
  switch (ask.type) {
    case "position": {
      const row = db.prepare("SELECT position FROM sessions WHERE key = ?").get(ask.session);
      return { position: /** @type {string | undefined} */ (row?.position) };
    }
    case "store":
      transaction(db, () => {
        if (ask.replaces) removeOthers(db, ask.session, ask.replaces, ask.rows);
        for (const row of ask.rows) insert(db, ask.session, row);
        merge(db, 8 + (ask.rows.flatMap((row) => row.passages).length >> 2));
        if (ask.position)
          db.prepare("INSERT OR REPLACE INTO sessions VALUES (?, ?)").run(ask.session, ask.position);
        expire(db, ask.maxBytes);
      });
      return {};
    case "search":
      return { rows: [0, 1].flatMap((isOutput) => search(db, ask, isOutput)) };
    case "fetch": {
      const match = ask.number ? "m.session = :sessions ->> 0 AND m.number = :key" : "m.reference = :key";
      const select = db.prepare(`SELECT ${COLUMNS} FROM messages m WHERE ${match} AND ${IN_REACH} LIMIT 1`);
      return { rows: select.all({ ...bound(ask.reach), key: ask.number ?? ask.reference }).map(stored) };
    }
    case "containing": {
      const rows = db
        .prepare(`SELECT ${COLUMNS} FROM messages m WHERE ${IN_REACH}`)
        .iterate(bound(ask.reach));
      const found = [];
      for (const row of rows) if (String(row.body).toLowerCase().includes(ask.text)) found.push(stored(row));
      return { rows: found };
    }
    case "rewrite":
      transaction(db, () => {
        for (const [session, row] of ask.rows) {
          remove(
            db,
            "session = ? AND reference = ? AND coalesce(number, 0) = ?",
            session,
            row.reference,
            row.number ?? 0,
          );
          insert(db, session, row);
        }
      });
      return {};
    case "drop":
      transaction(db, () => {
        remove(db, "session = ?", ask.session);
        db.prepare("DELETE FROM sessions WHERE key = ?").run(ask.session);
      });
      return {};
    case "size":
      return { bytes: size(db) };
  }
}

/**
 * @param {DatabaseSync} db
 * @param {string} session
 * @param {Row} row
 */
function insert(db, session, { number, reference, source, time, isOutput, body, passages }) {
  const { changes, lastInsertRowid } = db
    .prepare("INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")
    .run(session, number ?? null, reference, source, time, Number(isOutput), body);
  if (changes > 0) index(db, Number(lastInsertRowid), passages);
}

/**
 * Removes a session's rows between two numbers, but for those that are among `kept`.
 *
 * @param {DatabaseSync} db
 * @param {string} session
 * @param {[number, number]} numbers
 * @param {Row[]} kept
 */
function removeOthers(db, session, numbers, kept) {
  const names = JSON.stringify(kept.map(({ number, reference }) => `${number}${reference}`));
  const isOther = "number || reference NOT IN (SELECT value FROM json_each(?))";
  remove(db, `session = ? AND number BETWEEN ? AND ? AND ${isOther}`, session, ...numbers, names);
}

/**
 * @param {DatabaseSync} db
 * @param {string} condition
 * @param {...(string | number)} values
 */
function remove(db, condition, ...values) {
  for (const { id } of db.prepare(`DELETE FROM messages WHERE ${condition} RETURNING id`).all(...values)) {
    unindex(db, Number(id));
  }
}

/**
 * Drops the oldest rows, tool output first, for as many bytes as the archive is over nine tenths of its cap.
 * The last tenth is room for the full-text index, which gives up its pages only as it merges.
 *
 * Output among the newest tenth of the rows goes no sooner than talk. Otherwise an archive that has filled with
 * talk would drop each result as it came, while a stub still points to it.
 *
 * @param {DatabaseSync} db
 * @param {number} maxBytes
 */
function expire(db, maxBytes) {
  let excess = size(db) - 0.9 * maxBytes;
  if (excess <= 0) return;
  const [first, last] = ["min", "max"].map((end) => `(SELECT ${end}(id) FROM messages)`);
  for (const condition of [`is_output = 1 AND id < ${last} - (${last} - ${first}) / 10`, `id < ${last}`]) {
    const oldest = db.prepare(
      `SELECT id, octet_length(body) AS bytes FROM messages WHERE ${condition} ORDER BY id LIMIT 1`,
    );
    for (let row = oldest.get(); row && excess > 0; row = oldest.get()) {
      remove(db, "id = ?", Number(row.id));
      excess -= Number(row.bytes) + ROW_BYTES;
    }
  }
  merge(db, STEP);
  db.exec("PRAGMA incremental_vacuum");
}

/**
 * @param {DatabaseSync} db
 * @param {{ reach: Reach, terms: string[], limit: number }} ask
 * @param {number} isOutput
 */
function search(db, { reach, terms, limit }, isOutput) {
  // A term is quoted, so it is never syntax. A lone character is the start of the pairs that are indexed.
  const match = terms
    .map((term) => `"${term.replaceAll('"', '""')}"${[...term].length === 1 ? "*" : ""}`)
    .join(" OR ");
  const select = db.prepare(`
    SELECT ${COLUMNS}, json_group_array(json_array(place, score)) AS hits
    FROM (
      SELECT m.id, p.rowid % ${PASSAGES} AS place, -p.rank AS score
      FROM passages p JOIN messages m ON m.id = p.rowid / ${PASSAGES}
      WHERE passages MATCH :match AND m.is_output = :isOutput AND ${IN_REACH}
      ORDER BY p.rank LIMIT :limit
    ) JOIN messages m USING (id) GROUP BY m.id`);
  return select.all({ ...bound(reach), match, isOutput, limit }).map(stored);
}

/** @param {Reach} reach */
function bound({ sessions, prefixes }) {
  return { sessions: JSON.stringify(sessions), prefixes: JSON.stringify(prefixes) };
}

/** @param {Record<string, unknown>} row */
function stored({ is_output, hits, ...row }) {
  return /** @type {StoredRow} */ ({
    ...row,
    isOutput: is_output === 1,
    hits: JSON.parse(String(hits ?? "[]")),
  });
}

/** @param {DatabaseSync} db */
function size(db) {
  const used =
    "SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
  return Number(db.prepare(used).get()?.bytes);
}
