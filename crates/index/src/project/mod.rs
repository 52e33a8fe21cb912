//! The project index: what lasts beyond a session, shared by all the owner's chats in a workspace.
//!
//! Its file is the truth. The journal beside it remembers which lines we wrote, so any other line is the
//! owner's own and outranks ours, and one of ours that is missing was deleted and stays so.

mod file;
mod guesses;
mod journal;
mod line;
mod model;
mod promote;
mod reconcile;

pub use self::file::{DEFAULT_PROJECT, ProjectFile, Rewrite};
pub use self::journal::ProjectJournal;
pub use self::line::ProjectLine;
pub use self::model::Project;
