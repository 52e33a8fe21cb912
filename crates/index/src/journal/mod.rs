//! What no transcript of a session's can rebuild: the owner's changes by hand, and its subagents' work.

mod edits;
mod errand;
mod session;
mod struck;

pub use self::errand::Errand;
pub use self::session::SessionJournal;
pub(crate) use self::session::Strike;
