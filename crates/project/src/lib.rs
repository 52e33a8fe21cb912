//! A project's memory: what lasts beyond a session, and which project each chat is in.
//!
//! A [`Project`]'s file is the truth. The journal beside it remembers which lines we wrote, so any other line is the
//! owner's own and outranks ours, and one of ours that is missing was deleted and stays so. A session feeds it as
//! a [`Source`]. The owner's rules for everywhere are a project too, which holds nothing else.
//!
//! The crate is pure: it has no clock and no disk.

mod catalogue;
mod choices;
mod everywhere;
mod file;
mod guesses;
mod journal;
mod line;
mod model;
mod promote;
mod reconcile;
mod source;
mod strike;

pub use self::catalogue::{Catalogue, DEFAULT_PROJECT, ProjectId};
pub use self::choices::{Choices, Handover, ProjectRef, Timeline};
pub use self::file::{ProjectFile, Rewrite};
pub use self::journal::ProjectJournal;
pub use self::line::{ProjectLine, path_from};
pub use self::model::Project;
pub use self::source::{Ending, Finding, Source};
pub use self::strike::StruckLines;
