//! What the turn in progress needs to know.

use context::{Cut, Presentation};
use ports::Durability;
use serde::{Deserialize, Serialize};
use transcript::Forgotten;
use transcript::tools::Call;

use super::record::Record;
use super::{Background, Progress};
use crate::chat::Chat;

/// It is made anew when a turn starts, so nothing of a turn that failed reaches the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TurnState {
    pub(crate) presentation: Presentation,
    pub(crate) forgotten: Forgotten,
    /// The agent's notes in this turn, which the ledger has yet to read.
    pub(crate) notes: Vec<Call>,
    /// The tokens that the agent has recalled in this turn.
    pub(crate) recalled: u32,
    /// A cut that was made while the session was idle. The host may have loaded the next turn's history just before it.
    pub(crate) idle_cut: Option<Cut>,
}

impl TurnState {
    pub(crate) fn new(Progress { meter, background, .. }: &Progress, forgotten: &Forgotten) -> Self {
        let background = if let Background::Shown(text) = background { Some(text.clone()) } else { None };
        let presentation =
            Presentation { history: meter.history, mark: meter.mark.clone(), background, overlay: None };
        Self { presentation, forgotten: forgotten.clone(), ..Self::default() }
    }

    pub(crate) fn load(chat: &Chat) -> Self {
        record(chat).load()
    }

    pub(crate) fn save(&self, chat: &Chat) {
        record(chat).save(self);
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "turn", Durability::Volatile)
}
