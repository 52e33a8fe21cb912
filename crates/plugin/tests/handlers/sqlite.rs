//! The SQLite port, over the real library.

use ports::{Result, Sqlite, SqliteError};
use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, Row, params_from_iter};
use serde_json::Value;

/// The archive and the lock, each a database in memory.
pub struct Database(Connection, Connection);

impl Database {
    pub fn new() -> Self {
        Self(Connection::open_in_memory().unwrap(), Connection::open_in_memory().unwrap())
    }

    pub fn count(&self, table: &str) -> u32 {
        self.0.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    }

    pub fn execute(&self, sql: &str) {
        self.0.execute_batch(sql).unwrap();
    }

    fn rows(&self, path: &str, sql: &str, parameters: &[Value]) -> rusqlite::Result<Vec<Vec<Value>>> {
        let mut statement = if path.ends_with("/lock") { &self.1 } else { &self.0 }.prepare(sql)?;
        let columns = statement.column_count();
        let cells = |row: &Row| (0..columns).map(|column| row.get_ref(column).map(value)).collect();
        statement.query_map(params_from_iter(parameters.iter().map(cell)), cells)?.collect()
    }
}

impl Sqlite for Database {
    fn query(&self, path: &str, sql: &str, parameters: &[Value]) -> Result<Vec<Vec<Value>>, SqliteError> {
        self.rows(path, sql, parameters).map_err(|error| SqliteError {
            code: error.sqlite_error().map(|error| error.extended_code as u32),
            message: error.to_string(),
        })
    }

    fn set_aside(&self, _: &str, _: &str) -> Result<()> {
        panic!("a database in memory was taken for damaged")
    }
}

fn cell(value: &Value) -> Cell {
    match value {
        Value::Null => Cell::Null,
        Value::String(text) => Cell::Text(text.clone()),
        other => Cell::Integer(other.as_i64().expect("a parameter is null, a string or an integer")),
    }
}

fn value(cell: ValueRef) -> Value {
    match cell {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        other => other.as_str().unwrap().into(),
    }
}
