//! The host, as one call sees it.

mod audience;
mod facts;
mod origin;
mod retention;
mod settings;

use serde_json::Value;

pub use self::audience::{ChatKind, Voices, agent_of, groups_join_main, is_within, job_of, owners};
pub use self::facts::{CommandSender, Facts};
pub use self::facts::{DEFAULT_AGENT, GLOBAL_KEY};
pub use self::origin::RunOrigin;
pub(crate) use self::retention::retention;
pub use self::settings::{Profile, Settings};
use ports::{Files, Log, Records, Sqlite};

/// All that a handler knows of the world, and can do to it.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Which session, and with what settings.
    pub facts: &'a Facts,
    /// Milliseconds since the epoch.
    pub now: i64,
    /// The host's version and the parts of its config that bear on context. Few handlers need them.
    pub config: &'a dyn Fn() -> Value,
    /// The user's files.
    pub files: &'a dyn Files,
    /// Our own.
    pub records: &'a dyn Records,
    /// The archive's database.
    pub sqlite: &'a dyn Sqlite,
    /// The session's log.
    pub log: &'a dyn Log,
}
