//! The host has ended a conversation, or deleted a session.

use ports::Result;

use crate::chat::Chat;
use crate::host::Host;
use crate::store::{SessionState, indexes, sessions};

/// Takes the host's word for why. Returns whether [`scrub_archive`] must follow.
pub fn session_ended(host: Host, reason: Option<&str>) -> Result<bool> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(false) };
    // To reset an incognito session is to delete it, whatever the host calls that.
    if reason == Some("deleted") || chat.is_incognito() && matches!(reason, Some("new" | "reset")) {
        sessions::erase(chat)?;
        return Ok(true);
    }
    // The project must not wait for this chat's next turn: another agent may be the one to take over.
    let session = SessionState::load(chat)?;
    if session.ledger.has_history() {
        indexes::save(chat, &mut indexes::open(chat, &session));
    }
    Ok(false)
}

/// Takes a short step towards leaving no trace of what was deleted from the archive. Returns whether it must be
/// called again.
pub fn scrub_archive(host: Host) -> Result<bool> {
    // What is forgotten in incognito may be on the disk too. The archive in memory needs no scrub.
    Chat::of(host)?.beside("").archive()?.scrub()
}
