//! What is known of a workspace's bootstrap files that near or cross one of the host's limits.

use locale::Phrase;
use ports::Durability;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

const TELL_OWNER: &str = include_str!("../../../../plugin-manifest/tell-owner.md").trim_ascii_end();

/// A warning about the bootstrap files, and whether the owner has had it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub(crate) subject: String,
    pub(crate) is_over: bool,
    /// Its words.
    pub text: Phrase,
    /// Whether the agent has been asked to pass it on.
    pub(crate) is_told: bool,
}

/// Those of the session's workspace.
pub fn load(chat: &Chat) -> Vec<Alert> {
    record(chat).load()
}

/// Whether the owner has yet to be told of any.
pub(crate) fn has_news(chat: &Chat) -> bool {
    load(chat).iter().any(|alert| !alert.is_told)
}

/// What asks the agent to pass on those that it has not been asked to before.
pub(crate) fn announce(chat: &Chat) -> Option<String> {
    let mut alerts = load(chat);
    let news: Vec<String> =
        alerts.iter().filter(|alert| !alert.is_told).map(|alert| alert.text.to_string()).collect();
    let text = (!news.is_empty()).then(|| format!("{TELL_OWNER} {}", news.join(" ")))?;
    alerts.iter_mut().for_each(|alert| alert.is_told = true);
    save(chat, &alerts);
    Some(text)
}

pub(crate) fn save(chat: &Chat, alerts: &[Alert]) {
    record(chat).save(&alerts);
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_workspace(chat, "bootstrap.json", Durability::Rebuildable)
}
