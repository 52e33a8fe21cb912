//! Keeps the processes that share a state folder from writing over each other.
//!
//! It is SQLite's lock on an empty database, which the system frees when its process dies.

use std::cell::Cell;

use ports::{Result, Sqlite, fault};

/// Waiting holds the gateway's only thread, but a holder is nearly always done within milliseconds.
const WAIT_MS: u32 = 3000;
const BUSY: u32 = 5;

/// It is taken when first needed, and held until the handler returns.
pub struct Lock<'a> {
    sqlite: &'a dyn Sqlite,
    path: String,
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Untried,
    Held,
    /// Another process has kept it for the whole wait.
    Busy,
    /// Its file can't be made or written, as on a full disk. Then no other process can write either.
    Unavailable,
}

impl<'a> Lock<'a> {
    pub(crate) fn new(sqlite: &'a dyn Sqlite, path: String) -> Self {
        Self { sqlite, path, state: Cell::new(State::Untried) }
    }

    pub fn hold(&self) -> Result<()> {
        if self.state.get() == State::Untried {
            let steps = [
                &format!("PRAGMA busy_timeout = {WAIT_MS}"),
                "PRAGMA journal_mode = MEMORY",
                "BEGIN IMMEDIATE",
            ];
            self.state.set(
                match steps.iter().try_for_each(|sql| self.sqlite.query(&self.path, sql, &[]).map(drop)) {
                    Ok(()) => State::Held,
                    Err(error) if error.code.is_some_and(|code| code & 0xff == BUSY) => State::Busy,
                    Err(_) => State::Unavailable,
                },
            );
        }
        match self.state.get() {
            State::Busy => Err(fault!("another process is using the plugin's files; try again")),
            _ => Ok(()),
        }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        if self.state.get() == State::Held {
            self.sqlite.query(&self.path, "ROLLBACK", &[]).ok();
        }
    }
}
