//! The editor's records: its switch and its spending for the whole gateway, and its work in each session.

use index::EditorJournal;
use locale::Phrase;
use ports::{Durability, Result};
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

/// What holds for every chat, format 1.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// Whether the owner has said `/index editor off`.
    pub is_off: bool,
    /// Whether the owner has been told that the editor is on.
    pub is_told: bool,
    /// The last day on which tokens were spent, and how many.
    day: String,
    tokens: u32,
}

impl Account {
    /// One that can't be read might have said "off", or "the day's tokens are spent".
    pub fn load(chat: &Chat) -> Result<Self> {
        Self::record(chat).load_versioned()
    }

    /// Writes it back.
    pub fn save(&self, chat: &Chat) {
        Self::record(chat).save_versioned(self);
    }

    /// The tokens that the editor has used today.
    pub fn spent_today(&self, chat: &Chat) -> u32 {
        if self.day == chat.today() { self.tokens } else { 0 }
    }

    /// Counts tokens against today, or gives some back.
    pub(crate) fn spend(&mut self, chat: &Chat, tokens: i32) {
        (self.tokens, self.day) = (self.spent_today(chat).saturating_add_signed(tokens), chat.today());
    }

    fn record<'a>(chat: &'a Chat) -> Record<'a> {
        Record::new(chat, format!("{}/editor.json", chat.root()), Durability::Precious)
    }
}

/// Whether the editor works in a chat. An incognito chat is sent nowhere unasked.
pub fn is_on(chat: &Chat) -> bool {
    chat.settings.editor && !chat.is_incognito() && Account::load(chat).is_ok_and(|account| !account.is_off)
}

/// How the editor's last calls in a session went.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempts {
    /// The model that was last called.
    pub model: Option<String>,
    /// How many calls in a row have failed.
    pub failures: u32,
    /// When the last call failed.
    pub failed_at: i64,
    /// Why the last call failed or was not made.
    pub obstacle: Option<Phrase>,
}

impl Attempts {
    /// Those of a session.
    pub fn load(chat: &Chat) -> Self {
        Self::record(chat).load()
    }

    /// Writes them back.
    pub fn save(&self, chat: &Chat) {
        Self::record(chat).save(self);
    }

    fn record<'a>(chat: &'a Chat) -> Record<'a> {
        Record::of_session(chat, "attempts.json", Durability::Rebuildable)
    }
}

/// What the editor's calls about a session have cost, in plain tokens of input.
pub fn cost(chat: &Chat) -> u64 {
    cost_record(chat).load()
}

pub(crate) fn add_cost(chat: &Chat, added: u64) {
    cost_record(chat).save(&(cost(chat) + added));
}

fn cost_record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "editor-cost.json", Durability::Rebuildable)
}

/// What the editor has written in a session.
pub fn load_journal(chat: &Chat) -> Result<EditorJournal> {
    journal(chat).load_versioned()
}

/// Writes that back.
pub fn save_journal(chat: &Chat, editions: &EditorJournal) {
    journal(chat).save_versioned(editions);
}

fn journal<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "editions.json", Durability::Precious)
}
