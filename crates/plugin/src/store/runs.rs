//! What is known of a cron run or a subagent beyond its transcript.

use ports::Durability;
use project::ProjectRef;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

/// It is made again from the host's records as each turn starts.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The session that spawned a subagent, and that session's project at the time.
    pub(crate) parent: Option<(String, u64)>,
    pub(crate) label: Option<String>,
    /// The project whose rules it is given, if the owner started it and nobody else hears of it.
    pub(crate) project: Option<ProjectRef>,
}

impl Run {
    pub(crate) fn load(chat: &Chat) -> Self {
        record(chat).load()
    }

    pub(crate) fn save(&self, chat: &Chat) {
        record(chat).save(self);
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "run.json", Durability::Rebuildable)
}
