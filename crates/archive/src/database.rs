//! Opens the archive's database, and runs statements on it.

use ports::{Fault, Files, Result, Sqlite, SqliteError, fault};
use serde::de::DeserializeOwned;
use serde_json::Value;

const FILE: &str = "archive.sqlite";
/// Follows the name of a database that was found damaged.
const ASIDE: &str = ".damaged";
const VERSION: u32 = 1;
const SCHEMA: &str = "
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
    INSERT INTO passages (passages, rank) VALUES ('automerge', 0)";
const PRAGMAS: &str = "
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 1000000";
/// Waiting for a lock holds the gateway's only thread, so the wait is short.
const BUSY_MS: u32 = 200;
/// It is not SQLite's default, and is set last, so it also shows that a connection has been set up.
const CHECKPOINT_PAGES: u32 = 250;
/// SQLite's codes for a damaged file and for one that is no database.
const DAMAGED: [u32; 2] = [11, 26];
const MEGABYTES_IN_MEMORY: u32 = 32;

/// The archive, as one session uses it.
pub struct Archive<'a> {
    sqlite: &'a dyn Sqlite,
    path: String,
    /// The session's key.
    pub(crate) session: &'a str,
    /// The size that it is held to.
    pub max_bytes: u64,
}

impl<'a> Archive<'a> {
    /// Opens the archive in a folder or, without one, in memory. One that was deleted is made anew, and is filled
    /// again from the host's transcripts.
    pub fn open(
        sqlite: &'a dyn Sqlite,
        folder: Option<&str>,
        megabytes: u32,
        session: &'a str,
    ) -> Result<Self> {
        let (path, megabytes) = match folder {
            Some(folder) => (format!("{folder}/{FILE}"), megabytes),
            None => (":memory:".to_owned(), megabytes.min(MEGABYTES_IN_MEMORY)),
        };
        let max_bytes = u64::from(megabytes) * 1_000_000;
        let archive = Self { sqlite, path, session, max_bytes };
        if archive.value("PRAGMA wal_autocheckpoint", &[])? != Some(CHECKPOINT_PAGES) {
            archive.set_up()?;
        }
        Ok(archive)
    }

    /// Where a damaged archive was moved, if one is there.
    pub fn damaged_copy(files: &dyn Files, folder: &str) -> Option<String> {
        let name = format!("{FILE}{ASIDE}");
        files.size(folder, &name).ok()?.map(|_| format!("{folder}/{name}"))
    }

    fn set_up(&self) -> Result<()> {
        self.script(&format!("PRAGMA busy_timeout = {BUSY_MS}"))?;
        let version = || self.value::<u32>("PRAGMA user_version", &[]).map(Option::unwrap_or_default);
        let found = version()?;
        if found > VERSION {
            return Err(fault!("it has format {found}, from a newer release; upgrade the plugin"));
        }
        self.script(PRAGMAS)?;
        if found == 0 {
            // Another process may have got there first.
            self.transaction(|| match version()? {
                0 => self.script(&format!("{SCHEMA}; PRAGMA user_version = {VERSION}")),
                _ => Ok(()),
            })?;
        }
        self.script(&format!("PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}"))
    }

    /// The bytes in use.
    pub fn size(&self) -> Result<u64> {
        let sql = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(self.value(sql, &[])?.unwrap_or_default())
    }

    /// Makes all of a change or none of it.
    pub(crate) fn transaction(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        self.script("BEGIN IMMEDIATE")?;
        change().and_then(|()| self.script("COMMIT")).inspect_err(|_| {
            // After some errors SQLite has rolled back by itself, and then this fails.
            self.script("ROLLBACK").ok();
        })
    }

    /// The rows of a statement, each as a tuple of its columns.
    pub(crate) fn rows<T: DeserializeOwned>(&self, sql: &str, parameters: &[Value]) -> Result<Vec<T>> {
        let rows = self.sqlite.query(&self.path, sql, parameters).map_err(|error| self.failed(error))?;
        let typed = rows.into_iter().map(|cells| serde_json::from_value(Value::Array(cells)));
        typed.collect::<Result<_, _>>().map_err(|error| fault!("it holds an unexpected row ({error})"))
    }

    /// The one column of the first row.
    pub(crate) fn value<T: DeserializeOwned>(&self, sql: &str, parameters: &[Value]) -> Result<Option<T>> {
        Ok(self.rows(sql, parameters)?.into_iter().next().map(|(value,)| value))
    }

    pub(crate) fn execute(&self, sql: &str, parameters: &[Value]) -> Result<()> {
        self.rows::<Value>(sql, parameters).map(drop)
    }

    /// Runs statements that take no parameters and hold no semicolon.
    pub(crate) fn script(&self, statements: &str) -> Result<()> {
        statements.split(';').try_for_each(|statement| self.execute(statement, &[]))
    }

    /// A damaged database is moved out of the way, so that the next call makes a new one.
    fn failed(&self, SqliteError { code, message }: SqliteError) -> Fault {
        if !code.is_some_and(|code| DAMAGED.contains(&(code & 0xff))) {
            return Fault(message);
        }
        let aside = format!("{}{ASIDE}", self.path);
        let moved = self.sqlite.set_aside(&self.path, &aside);
        moved.err().unwrap_or_else(|| fault!("it was damaged, and has been moved to {aside}"))
    }
}
