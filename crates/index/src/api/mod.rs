//! The library: what the package exports, and the command line's `compact`, `parse` and `restore` run.

mod compact;
mod edit;
mod error;
mod parse;
mod restore;

pub use self::compact::{CompactOptions, Compacted, Compactor, Figures, compact};
pub use self::edit::{Accepted, accept, brief};
pub use self::error::{Error, MAX_INDEX_BYTES};
pub use self::parse::{Damage, Parsed, index_text, parse};
pub(crate) use self::restore::{INTRO, frame};
pub use self::restore::{RestoreOptions, Restored, restore};
