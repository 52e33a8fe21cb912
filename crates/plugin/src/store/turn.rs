//! What the turn in progress needs to know.

use context::{Cut, Meter, Presentation};
use ports::{Durability, Result, fault};
use serde::{Deserialize, Serialize};
use transcript::tools::Call;

use super::record::Record;
use super::{Background, Progress};
use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::memo;

/// So that recalling can't refill the context.
const RECALL_TOKENS: u32 = 12_000;

/// It is made anew when a turn starts, so nothing of a turn that failed reaches the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TurnState {
    pub(crate) presentation: Presentation,
    /// How many tombstones it began with.
    pub(crate) tombstones: usize,
    /// When it began.
    pub(crate) started: Option<i64>,
    /// Whether it began before the ledger had read the history.
    pub(crate) is_ahead: bool,
    /// The agent's notes in this turn, which the ledger has yet to read.
    pub(crate) notes: Vec<Call>,
    /// The tokens that the agent has recalled in this turn.
    pub(crate) recalled: u32,
    /// How often its history has been assembled, up to two.
    pub(crate) assembled: u8,
    /// A cut that was made while the session was idle. The host may have loaded the next turn's history just before it.
    pub(crate) idle_cut: Option<Cut>,
    /// Where the ledger stood when a boundary was written within this turn. It gets no further until the turn is over.
    pub(crate) cut_at: Option<Bookmark>,
}

impl TurnState {
    pub(crate) fn new(chat: &Chat, Progress { meter, background, .. }: &Progress, tombstones: usize) -> Self {
        let background = if let Background::Shown(text) = background { Some(text.clone()) } else { None };
        Self::showing(chat, meter, background, tombstones)
    }

    pub(crate) fn showing(chat: &Chat, meter: &Meter, background: Option<String>, tombstones: usize) -> Self {
        let presentation =
            Presentation { history: meter.history, mark: meter.mark.clone(), background, overlay: None };
        Self { presentation, tombstones, started: Some(chat.now()), ..Self::default() }
    }

    /// Fails if the turn has recalled all that it may.
    pub(crate) fn check_recall(&self, chat: &Chat) -> Result<()> {
        match self.recalled < RECALL_TOKENS.min(chat.window() / 4) {
            true => Ok(()),
            false => Err(fault!(
                "This turn has recalled all that it may. Work with what you have; more can be recalled in the next."
            )),
        }
    }

    pub(crate) fn load(chat: &Chat) -> Self {
        record(chat).text().and_then(|json| memo::parse(&json).ok()).unwrap_or_default()
    }

    pub(crate) fn save(&self, chat: &Chat) {
        record(chat).save_text(&memo::print(self));
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "turn", Durability::Volatile)
}
