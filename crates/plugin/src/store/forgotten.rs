//! The tombstones of forgotten texts: one file for the whole gateway, and in memory those of an incognito session.

use ports::{Durability, Result};
use transcript::{Forgotten, Tombstone};

use super::record::{Record, unwrapped};
use crate::chat::Chat;
use crate::host::ChatKind;
use crate::memo;

const FILE: &str = "forgotten.json";

/// The tombstones that hold for a session. If they can't be read nothing may be, or the forgotten would come back.
/// A scratch copy does not say whose it is, so all hold for it.
pub fn load(chat: &Chat) -> Result<Forgotten> {
    let mut forgotten = shared(chat).peek_with(|json| memo::of(json, || unwrapped::<Forgotten>(json)))?;
    let is_owners_side = ChatKind::of(chat.key).is_owners_side();
    forgotten.tombstones.retain(|tombstone| {
        chat.is_scratch_copy() || tombstone.session.map_or(is_owners_side, |only| only == chat.id())
    });
    if chat.is_incognito() {
        forgotten.tombstones.extend(own(chat).peek_versioned::<Forgotten>()?.tombstones);
    }
    Ok(forgotten)
}

/// How many hold as a turn starts. A copy of them stays in memory, should the file become unreadable.
pub(crate) fn count_for_turn(chat: &Chat) -> Result<usize> {
    let forgotten = load(chat)?;
    if !forgotten.tombstones.is_empty() {
        spare(chat).save(&forgotten);
    }
    Ok(forgotten.tombstones.len())
}

/// Those that hold now or, if they can't be read, that copy.
pub(crate) fn load_or_spare(chat: &Chat) -> Forgotten {
    load(chat).unwrap_or_else(|_| spare(chat).load())
}

/// Stores more of them.
pub fn add(chat: &Chat, tombstones: impl IntoIterator<Item = Tombstone>) -> Result<()> {
    let record = if chat.is_incognito() { own(chat) } else { shared(chat) };
    let mut forgotten: Forgotten = record.load_versioned()?;
    forgotten.tombstones.extend(tombstones);
    record.save_versioned(&forgotten);
    Ok(())
}

/// The text whose matches a chat was last shown.
pub fn last_shown(chat: &Chat) -> Option<Tombstone> {
    shown(chat).load()
}

/// Remembers the text whose matches a chat is being shown, or that there is none.
pub fn note_shown(chat: &Chat, text: Option<Tombstone>) {
    shown(chat).save(&text);
}

fn shared<'a>(chat: &'a Chat) -> Record<'a> {
    Record::new(chat, format!("{}/{FILE}", chat.root()), Durability::Precious)
}

fn own<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, FILE, Durability::Resident)
}

fn spare<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "tombstones", Durability::Volatile)
}

fn shown<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "shown.json", Durability::Rebuildable)
}
