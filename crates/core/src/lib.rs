//! Every decision of the session-index plugin.
//!
//! ```text
//! transcript ──fold──▶ ledger ──select(budget)──▶ index ──print──▶ text
//! ```
//!
//! The crate is pure: it has no clock, disk, randomness or host, and equal input gives equal bytes.
//! [`compact`], [`parse`] and [`restore`] are the library. [`handle`] is the one way in for the host and the
//! command line: an event goes in, and the effects to carry out come back.

mod api;
mod archive;
mod calendar;
mod commands;
mod engine;
mod extract;
mod journal;
mod ledger;
mod project;
pub mod protocol;
mod replay;
mod select;
mod talk;
mod tools;

pub use api::{
    CompactOptions, Compacted, Damage, Error, Figures, Parsed, RestoreOptions, Restored, compact, parse,
    restore,
};
pub use engine::handle;
pub use ledger::{Ledger, Owners};
pub use text::tokens::estimate as estimate_tokens;
