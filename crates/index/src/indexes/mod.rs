//! A session's two indexes, its own and its project's, with the owner's changes in them.

mod background;
mod editing;
mod merge;
mod promote;
mod steer;

pub use self::background::{FileState, Opening};
pub use self::merge::{Indexes, Seat};
pub use self::steer::{Moved, ReadBack};
