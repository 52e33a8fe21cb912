//! What is kept between events, and in which file. `docs/install.md` lists the files.

pub mod alerts;
pub mod backlog;
pub mod choices;
pub mod daily_notes;
pub mod editor;
pub mod forgotten;
pub mod forwards;
pub mod indexes;
pub mod projects;
mod record;
pub(crate) mod reminders;
pub mod reports;
pub mod roster;
pub(crate) mod runs;
mod runtime;
mod session;
mod session_file;
pub mod sessions;
mod turn;
pub mod weekly;

pub use self::runtime::Runtime;
pub use self::session::{Background, SessionState};
pub use self::session_file::Progress;
pub(crate) use self::turn::TurnState;
