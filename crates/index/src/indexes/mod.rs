//! A session's two indexes, its own and its project's, with the owner's changes in them.

mod background;
mod editing;
mod merge;
mod steer;

pub use self::background::FileState;
pub use self::merge::Indexes;
pub use self::steer::ReadBack;
