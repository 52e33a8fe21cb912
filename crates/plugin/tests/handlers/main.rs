//! The handlers, tested natively: a simulated gateway calls them, and the archive is a real SQLite.

mod archive;
mod chat;
mod compaction;
mod editor;
mod forwards;
mod sqlite;
mod turns;
mod typed;
