//! Which of a session's messages were forwarded. The transcript does not say, so this can't be rebuilt.

use ports::{Durability, Result};
use transcript::{Arrival, Forwards};

use super::record::Record;
use crate::chat::Chat;

/// If they can't be read no prompt may be, or a stranger's words would pass for the owner's.
pub fn load(chat: &Chat) -> Result<Forwards> {
    record(chat).load_versioned()
}

pub(crate) fn add(chat: &Chat, forward: &Arrival) -> Result<()> {
    let mut forwards = load(chat)?;
    forwards.add(forward);
    record(chat).save_versioned(&forwards);
    Ok(())
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "forwards.json", Durability::Precious)
}
