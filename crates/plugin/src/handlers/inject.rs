//! The host is about to inject the workspace's bootstrap files.

use bootstrap::{Injected, Limits};
use ports::{Notice, Result};

use crate::chat::Chat;
use crate::host::{ChatKind, Host};
use crate::store::Progress;
use crate::store::alerts::{self, Alert};

/// Takes the files, whole and in the host's order. Returns other content, cut by sections, for each that the host
/// would cut through its middle, with that file's position.
pub fn inject(host: Host, files: &[Injected]) -> Result<Vec<(usize, String)>> {
    let chat = &Chat::of(host)?;
    let limits = Limits::from_config(chat.config(), chat.agent());
    // Other sessions are shown only some of the files.
    if ChatKind::of(chat.key) == ChatKind::Home && !chat.is_incognito() && !files.is_empty() {
        update_alerts(chat, files, limits);
    }
    let replacements = if chat.settings.guard { bootstrap::guard(files, limits) } else { Vec::new() };
    Ok(replacements.into_iter().map(|file| (file.index, file.content)).collect())
}

/// A turn has ended. Returns a note for the next, if the owner has yet to be warned and this is a chat of theirs.
pub fn limit_warning(host: Host) -> Result<Option<String>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let is_heard =
        alerts::has_news(chat) && !chat.is_incognito() && chat.is_owners(&Progress::load(chat).voices);
    Ok(is_heard.then(|| alerts::announce(chat)).flatten())
}

fn update_alerts(chat: &Chat, files: &[Injected], limits: Limits) {
    let known = alerts::load(chat);
    let mut current = Vec::new();
    for warning in bootstrap::warnings(files, limits) {
        let earlier =
            known.iter().find(|alert| alert.subject == warning.subject && alert.is_over == warning.is_over);
        if earlier.is_none() {
            chat.host.log.notice(&Notice::Other(warning.text.to_string()));
        }
        let is_told = earlier.is_some_and(|alert| alert.is_told);
        current.push(Alert {
            subject: warning.subject,
            is_over: warning.is_over,
            text: warning.text,
            is_told,
        });
    }
    if current != known {
        alerts::save(chat, &current);
    }
}
