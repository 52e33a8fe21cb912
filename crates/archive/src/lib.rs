//! The archive: an SQLite database of every message, with a full-text index over our own search terms.

mod database;
mod evidence;
mod expiry;
mod full_text;
mod layout;
pub mod page;
mod query;
pub mod rank;
mod reach;
mod row;
mod write;

pub use self::database::Archive;
pub use self::evidence::{Excerpt, Question, Speaker};
pub use self::layout::Layout;
pub use self::reach::{Reach, Span};
pub use self::row::{Row, StoredRow};
