//! What the owner has changed by hand: the one part of a session's state that no transcript can rebuild.

mod edits;
mod session;
mod struck;

pub use self::session::SessionJournal;
