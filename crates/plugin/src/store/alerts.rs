//! What is known of a workspace's bootstrap files that near or cross one of the host's limits.

use locale::Phrase;
use ports::Durability;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

/// A warning about the bootstrap files, and whether the owner has had it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub(crate) subject: String,
    pub(crate) is_over: bool,
    /// Its words.
    pub text: Phrase,
    /// Whether a heartbeat has been asked to pass it on.
    pub(crate) is_told: bool,
}

/// Those of the session's workspace.
pub fn load(chat: &Chat) -> Vec<Alert> {
    record(chat).load()
}

pub(crate) fn save(chat: &Chat, alerts: &[Alert]) {
    record(chat).save(&alerts);
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_workspace(chat, "bootstrap.json", Durability::Rebuildable)
}
