//! The archive: an SQLite database of every message, with a full-text index over our own search terms.

mod database;
mod expiry;
mod full_text;
pub(crate) mod page;
mod query;
pub(crate) mod rank;
mod row;
mod write;

pub(crate) use self::database::Archive;
pub(crate) use self::query::Reach;
pub(crate) use self::row::{Row, StoredRow};
