//! `audit`, `slim` and `undo`: the workspace's bootstrap files.

pub(super) mod in_chat;
mod weekly;
mod workspace;

pub use self::weekly::{WeeklySlim, weekly_slim};
pub(super) use self::workspace::Workspace;
