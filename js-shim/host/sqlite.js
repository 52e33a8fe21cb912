/** @file Runs the core's statements on the host's SQLite, and keeps each database open. */

import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { move } from "../disk.js";
import { shared } from "./shared.js";

/** @import { StatementSync } from "node:sqlite" */
/** @import { Sqlite } from "../wasm/core.js" */

const IN_MEMORY = ":memory:";

/** Each connection's prepared statements, by their text. @type {WeakMap<DatabaseSync, Map<string, StatementSync>>} */
const prepared = new WeakMap();

/** @type {Sqlite} */
export const sqlite = {
  query(path, sql, parameters) {
    // A JS number is bound as a float, and for bounds that are no integers FTS5 scans its whole index.
    const bound = parameters.map((value) =>
      typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value,
    );
    return prepare(connection(path), sql).all(...bound);
  },

  setAside(path, to) {
    close(path);
    move(path, to);
  },
};

/** A trap can leave a transaction open, and every chat shares its connection. */
export function rollBackAbandoned() {
  for (const { db } of shared.databases.values()) if (db.isTransaction) db.exec("ROLLBACK");
}

/** Windows can't move or delete a file that is open. A database is opened again when it is next used. */
export function closeFiles() {
  for (const path of shared.databases.keys()) if (path !== IN_MEMORY) close(path);
}

/**
 * @param {DatabaseSync} db
 * @param {string} sql
 */
function prepare(db, sql) {
  /** @type {Map<string, StatementSync>} */
  const statements = prepared.get(db) ?? new Map();
  prepared.set(db, statements);
  const statement = statements.get(sql) ?? db.prepare(sql);
  statement.setReturnArrays(true);
  statements.set(sql, statement);
  return statement;
}

/**
 * The open connection, unless its file has since been deleted or replaced.
 *
 * @param {string} path
 */
function connection(path) {
  const inode = () => (path === IN_MEMORY ? 0 : statSync(path, { throwIfNoEntry: false })?.ino);
  const open = shared.databases.get(path);
  if (open && (open.db.isTransaction || open.inode === inode())) return open.db;
  close(path);
  if (inode() === undefined) create(path);
  const db = new DatabaseSync(path);
  shared.databases.set(path, { db, inode: inode() });
  return db;
}

/** @param {string} path */
function create(path) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  for (const leftover of ["-wal", "-shm"]) rmSync(path + leftover, { force: true });
  // SQLite gives its journals the mode of the database.
  closeSync(openSync(path, "a", 0o600));
}

/** @param {string} path */
function close(path) {
  const open = shared.databases.get(path);
  shared.databases.delete(path);
  open?.db.close();
}
