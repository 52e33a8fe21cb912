//! The host's SQLite, which holds the archive.

use serde_json::Value;

use crate::Result;

/// Why a statement failed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SqliteError {
    /// SQLite's result code, if the failure was its own.
    pub code: Option<u32>,
    /// The reason in words.
    pub message: String,
}

/// Databases by their paths, where `:memory:` is one in memory. Each is made at its first use, and stays open.
pub trait Sqlite {
    /// Runs one statement, and returns its rows. A parameter or a cell is null, a number or a string.
    fn query(&self, path: &str, sql: &str, parameters: &[Value]) -> Result<Vec<Vec<Value>>, SqliteError>;
    /// Closes a database and moves its file.
    fn set_aside(&self, path: &str, to: &str) -> Result<()>;
}
