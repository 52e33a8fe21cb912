//! The tombstones of forgotten texts: one file for the whole gateway.

use index::{Forgotten, Tombstone};

use super::record::Record;
use crate::chat::Chat;
use crate::fault::Result;
use crate::host::ChatKind;
use crate::ports::Durability;

const FILE: &str = "forgotten.json";

/// The tombstones that hold for a session. If they can't be read nothing may be, or the forgotten would come back.
pub(crate) fn load(chat: &Chat) -> Result<Forgotten> {
    let mut forgotten: Forgotten = record(chat).load_versioned()?;
    let is_owners_side = ChatKind::of(chat.key).is_owners_side();
    forgotten
        .tombstones
        .retain(|tombstone| tombstone.session.map_or(is_owners_side, |only| only == chat.id()));
    Ok(forgotten)
}

pub(crate) fn add(chat: &Chat, tombstones: impl IntoIterator<Item = Tombstone>) -> Result<()> {
    let mut forgotten: Forgotten = record(chat).load_versioned()?;
    forgotten.tombstones.extend(tombstones);
    record(chat).save_versioned(&forgotten);
    Ok(())
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    if chat.is_incognito() {
        Record::of_session(chat, FILE, Durability::Volatile)
    } else {
        Record::new(chat, format!("{}/{FILE}", chat.root()), Durability::Precious)
    }
}
