//! What ran a session's last turn, which decides what may be done to its history.

use context::RECALL_TOOL;
use ports::Durability;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

/// The host names a vendor's command line by this and the backend's id.
const COMMAND_LINE: &str = "cli:";
const CODEX: &str = "codex-app-server";

/// How a session's turns differ from the usual. Most sessions have no such record.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Runtime {
    /// The vendor's command line that runs them. It keeps its own history, and never asks us for one.
    pub command_line: Option<String>,
    /// Whether each turn touches up its own entries in the log, so that the host calls all of it replaced.
    pub(crate) retouches_log: bool,
    /// Whether the model is not offered the tool that brings back what has left the context.
    pub lacks_recall: bool,
}

impl Runtime {
    /// As it was last seen.
    pub fn load(chat: &Chat) -> Self {
        record(chat).load()
    }

    /// The same with what the host says now, and whether that is news.
    pub(crate) fn observe(chat: &Chat) -> (Self, bool) {
        let (facts, known) = (chat.host.facts, Self::load(chat));
        let mut seen = known.clone();
        if let Some(runtime) = &facts.runtime {
            seen.command_line = runtime.strip_prefix(COMMAND_LINE).map(str::to_owned);
            seen.retouches_log = runtime == CODEX;
        }
        if let Some(tools) = &facts.tools {
            seen.lacks_recall = !tools.iter().any(|tool| tool == RECALL_TOOL);
        }
        let is_news = seen != known;
        if is_news {
            seen.save(chat);
        }
        (seen, is_news)
    }

    pub(crate) fn save(&self, chat: &Chat) {
        record(chat).save(self);
    }

    /// Whether anything may be taken out of the context unasked.
    pub fn can_be_slimmed(&self) -> bool {
        self.command_line.is_none() && !self.lacks_recall
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "runtime.json", Durability::Rebuildable)
}
