/** @file Opens the archive's database, and keeps it open. */

import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { shared } from "./shared.js";

const VERSION = 1;

const SCHEMA = `
  CREATE TABLE sessions (key TEXT PRIMARY KEY, position TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    number INTEGER,
    reference TEXT NOT NULL,
    source TEXT NOT NULL,
    time INTEGER NOT NULL,
    is_output INTEGER NOT NULL,
    body TEXT NOT NULL
  );
  CREATE UNIQUE INDEX by_number ON messages (session, number);
  CREATE UNIQUE INDEX unnumbered ON messages (session, reference) WHERE number IS NULL;
  CREATE INDEX by_reference ON messages (reference);
  CREATE INDEX by_age ON messages (is_output DESC, id);
  CREATE VIRTUAL TABLE passages USING fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii');
  INSERT INTO passages (passages, rank) VALUES ('automerge', 0);
  PRAGMA user_version = ${VERSION};`;

/** SQLite's codes for a damaged file and for one that is no database. */
const CORRUPT = [11, 26];

/**
 * Calls `use` with the database at `path`. One that was deleted is made anew, and one that is damaged is moved
 * aside: either way it is filled again from the host's transcripts.
 *
 * @template T
 * @param {string} path
 * @param {(db: DatabaseSync) => T} use
 */
export function openDatabase(path, use) {
  const inode = () => (path === ":memory:" ? 0 : statSync(path, { throwIfNoEntry: false })?.ino);
  if (shared.databases.get(path)?.inode !== inode()) close(path);
  try {
    const open = shared.databases.get(path) ?? { db: connect(path), inode: inode() };
    shared.databases.set(path, open);
    return use(open.db);
  } catch (error) {
    if (!CORRUPT.includes(/** @type {{ errcode: number }} */ (error).errcode & 0xff)) throw error;
    close(path);
    renameSync(path, `${path}.damaged`);
    throw new Error(`it was damaged, and has been moved to ${path}.damaged`, { cause: error });
  }
}

/**
 * @param {DatabaseSync} db
 * @param {() => void} change
 */
export function transaction(db, change) {
  db.exec("BEGIN IMMEDIATE");
  try {
    change();
    db.exec("COMMIT");
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
  }
}

/** @param {string} path */
function connect(path) {
  if (path !== ":memory:" && !statSync(path, { throwIfNoEntry: false })) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    for (const leftover of ["-wal", "-shm"]) rmSync(path + leftover, { force: true });
    // SQLite gives its journals the mode of the database.
    closeSync(openSync(path, "a", 0o600));
  }
  // Waiting for a lock holds the gateway's only thread, so the wait is short.
  const db = new DatabaseSync(path, { timeout: 200 });
  try {
    const version = () => Number(db.prepare("PRAGMA user_version").get()?.user_version);
    if (version() > VERSION)
      throw new Error(`it has format ${version()}, from a newer release; upgrade the plugin`);
    db.exec(`PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 1000000; PRAGMA wal_autocheckpoint = 250`);
    if (version() === 0) transaction(db, () => version() === 0 && db.exec(SCHEMA));
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** @param {string} path */
function close(path) {
  const open = shared.databases.get(path);
  shared.databases.delete(path);
  open?.db.close();
}
