//! The turn that has started is a heartbeat.

use context::Overlay;
use ports::Result;

use crate::chat::Chat;
use crate::host::Host;
use crate::store::{SessionState, TurnState, alerts, indexes};

const TELL_OWNER: &str = include_str!("../../../../plugin-manifest/tell-owner.md");

/// Slims a fat session before the heartbeat's request. Returns what to add to its prompt.
pub fn heartbeat(host: Host) -> Result<Option<String>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let mut turn = TurnState::load(chat);
    if turn.presentation.is_much_for_a_heartbeat(&chat.settings.policy) {
        let summary = indexes::open(chat, &SessionState::load(chat)?).summary(None);
        turn.presentation.overlay = Some(Overlay::Heartbeat(summary));
        turn.save(chat);
    }
    Ok(announcement(chat))
}

/// The alerts that no earlier heartbeat was asked to pass on.
fn announcement(chat: &Chat) -> Option<String> {
    let mut alerts = alerts::load(chat);
    let news: Vec<&str> =
        alerts.iter().filter(|alert| !alert.is_told).map(|alert| alert.text.as_str()).collect();
    let text = (!news.is_empty()).then(|| format!("{} {}", TELL_OWNER.trim_end(), news.join(" ")))?;
    alerts.iter_mut().for_each(|alert| alert.is_told = true);
    alerts::save(chat, &alerts);
    Some(text)
}
