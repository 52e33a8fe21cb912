//! From a transcript to an index, with no host.
//!
//! ```text
//! transcript ──fold──▶ ledger ──select(budget)──▶ index ──print──▶ text
//! ```
//!
//! [`compact`], [`parse`] and [`restore`] are the library. A live session keeps its [`Ledger`] between turns, and
//! [`Indexes`] joins that to the owner's [`SessionJournal`] and to the [project](project::Project).
//!
//! The crate is pure: it has no clock, disk or randomness, and equal input gives equal bytes.

mod api;
mod editor;
mod extract;
mod fold;
mod indexes;
mod journal;
mod ledger;
mod select;

pub use api::{
    Accepted, CompactOptions, Compacted, Compactor, Damage, Error, Figures, MAX_INDEX_BYTES, Parsed,
    RestoreOptions, Restored, accept, brief, compact, index_text, parse, restore,
};
pub use editor::{Backlog, Brief, Dropped, EditorJournal, Failure, Receipt, Ticket, Unreadable};
pub use extract::{NOTE_TOOL, Refusal};
pub use indexes::{FileState, Indexes, Moved, Opening, ReadBack, Seat};
pub use journal::{Errand, SessionJournal};
pub use ledger::{Ledger, Owners};
pub use select::{BUDGETS, DEFAULT_BUDGET, omitted};
