//! `audit`, `slim` and `undo`: the workspace's bootstrap files.

pub(super) mod in_chat;
mod survey;
mod weekly;
mod work;
mod workspace;

pub use self::weekly::{WeeklySlim, weekly_slim};
pub use self::work::{HostEdit, host_edited};
pub(super) use self::workspace::Workspace;
