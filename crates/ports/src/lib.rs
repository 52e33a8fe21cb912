//! What a handler can do to the world. Every port is synchronous, so nothing else in the gateway runs between a
//! handler's reading of a file and its writing of it.

mod fault;
mod files;
mod log;
mod records;
mod sqlite;
mod terminal;
mod transcript;

pub use self::fault::{Fault, Result};
pub use self::files::{Files, Metadata};
pub use self::log::{Log, Notice};
pub use self::records::{Durability, Records};
pub use self::sqlite::{Sqlite, SqliteError};
pub use self::terminal::Terminal;
pub use self::transcript::{Messages, NewBoundary, Window};
