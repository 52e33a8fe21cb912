//! What is kept between events, and in which file. `docs/install.md` lists the files.

pub(crate) mod alerts;
pub(crate) mod choices;
pub(crate) mod daily_notes;
pub(crate) mod editor;
pub(crate) mod forgotten;
pub(crate) mod forwards;
pub(crate) mod indexes;
pub(crate) mod projects;
mod record;
pub(crate) mod reports;
pub(crate) mod roster;
pub(crate) mod runs;
mod session;
mod session_file;
pub(crate) mod sessions;
mod turn;

pub(crate) use self::session::{Background, SessionState};
pub(crate) use self::session_file::Progress;
pub(crate) use self::turn::TurnState;
