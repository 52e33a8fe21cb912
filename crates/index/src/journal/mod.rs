//! What the owner has changed by hand: the one part of a session's state that no transcript can rebuild.

mod edits;
mod fingerprint;
mod forgotten;
mod session;
mod struck;

pub(crate) use self::fingerprint::fingerprint;
pub use self::forgotten::{Forgotten, Tombstone};
pub use self::session::SessionJournal;
