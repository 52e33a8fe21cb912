//! When a workspace's weekly slim is next due, if the owner has asked for one. Format 1.

use ports::{Durability, Result};

use super::record::Record;
use crate::chat::Chat;

const WEEK_MS: i64 = 7 * 24 * 60 * 60 * 1000;

/// That of the session's workspace.
pub fn due(chat: &Chat) -> Result<Option<i64>> {
    record(chat).peek_versioned()
}

/// Whether that time has come.
pub fn is_due(chat: &Chat) -> Result<bool> {
    Ok(due(chat)?.is_some_and(|time| time <= chat.now()))
}

/// Makes it due in a week, or never.
pub fn schedule(chat: &Chat, is_on: bool) -> Result<()> {
    record(chat).load_versioned::<Option<i64>>()?;
    record(chat).save_versioned(&is_on.then(|| chat.now() + WEEK_MS));
    Ok(())
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_workspace(chat, "weekly-slim.json", Durability::Precious)
}
