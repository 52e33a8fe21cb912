//! A turn that a vendor's command line runs. It asks for no history, so its restore goes among the bootstrap files.

use ports::Result;

use super::turn::turn_started;
use crate::chat::Chat;
use crate::host::Host;
use crate::restore;
use crate::store::{Background, Progress, Runtime};

/// Takes the provider and the runtime that the host has chosen for the coming turn. It does not say which ids are
/// command lines, so one is known by the custom of its name, or from the session's last turn.
pub fn is_command_line(host: Host, chosen: &[String]) -> Result<bool> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(false) };
    let last = Runtime::load(chat).command_line;
    Ok(chosen.iter().any(|id| id.ends_with("-cli") || last.as_ref() == Some(id)))
}

/// Starts the turn early, and returns what its conversation is told of the ones before it.
pub fn command_line_background(host: Host) -> Result<Option<String>> {
    turn_started(host)?;
    let chat = &Chat::of(host)?;
    Ok(match Progress::load(chat).background {
        // Nothing says whether our tools reach it.
        Background::Shown(text) => Some(restore::without_recall(&text)),
        Background::Due | Background::Nothing => None,
    })
}
