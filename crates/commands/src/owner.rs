//! Who may give a command.

use locale::say;
use plugin::Chat;
use ports::{Fault, Result};

/// The host lets every allowed sender type commands, but only the owner changes an index.
pub(super) fn require_owner(chat: &Chat) -> Result<()> {
    if chat.is_owner(&chat.sender()) {
        Ok(())
    } else {
        Err(Fault(say!(chat.locale, "Only the owner can do that.")))
    }
}
