//! A turn that goes ahead while a long history is still being read: at first sight, or after a rewind or a `forget`.
//!
//! The model gets the host's history as the last boundary says to show it. Nothing is cut or looked up in such a turn.

use context::Meter;
use ports::{Result, Window};
use transcript::{Entry, Kind, Message, Stop};

use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Runtime, TurnState, choices, forgotten};

/// Starts the turn from the window alone. Returns false if it needs the ledger, and so must wait.
pub fn overtake(host: Host, window: &dyn Window) -> Result<bool> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(false) };
    let (entries, earlier) = (window.entries()?, TurnState::load(chat));
    let tombstones = forgotten::count_for_turn(chat)?;
    let boundary = entries.iter().rfind(|entry| matches!(entry.kind, Kind::Compaction(_) | Kind::Reset(_)));
    // A restore can be shown again, but not made.
    let has_seen_its_start = earlier.started >= boundary.and_then(|entry| entry.stored);
    let background = match boundary.map(|entry| &entry.kind) {
        Some(Kind::Compaction(_)) => None,
        _ if has_seen_its_start => earlier.presentation.background,
        _ => return Ok(false),
    };
    if (background.is_some() && earlier.tombstones != tombstones) || has_switched(chat, &entries)? {
        return Ok(false);
    }
    let mut meter = Meter::default();
    entries.iter().for_each(|entry| meter.fold(entry));
    TurnState { is_ahead: true, ..TurnState::showing(chat, &meter, background, tombstones) }.save(chat);
    Runtime::observe(chat);
    Ok(true)
}

/// Whether the chat has moved to another project since the model last answered.
fn has_switched(chat: &Chat, entries: &[Entry]) -> Result<bool> {
    let is_answer = |entry: &&Entry| matches!(entry.message(), Some(Message::Assistant(said)) if said.stop != Stop::Injected);
    let answered = entries.iter().rfind(is_answer).and_then(|entry| entry.stored).unwrap_or_default();
    Ok(choices::switches(chat)?.is_some_and(|timeline| timeline.at(answered) != timeline.current()))
}
