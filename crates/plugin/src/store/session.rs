//! All that is derived from one session's transcript, and how far that has been read.

use context::{Meter, Trigger, TriggerWatch};
use index::{Ledger, SessionJournal};
use serde::{Deserialize, Serialize};
use transcript::{Entry, Forgotten, Kind, Message, Origin, ToolResult};

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::Voices;

const MAX_SUBAGENTS: usize = 200;

/// It can always be rebuilt from the transcript and the journal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SessionState {
    pub(crate) bookmark: Bookmark,
    /// How many tombstones the entries were read with.
    pub(crate) tombstones: usize,
    pub(crate) ledger: Ledger,
    pub(crate) meter: Meter,
    pub(crate) watch: TriggerWatch,
    /// The latest trigger that was acted on, and when.
    pub(crate) last_trigger: Option<(Trigger, i64)>,
    pub(crate) background: Background,
    pub(crate) voices: Voices,
    /// The keys of the subagents that the session has started.
    pub(crate) subagents: Vec<String>,
}

/// What a conversation is told of what went before it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Background {
    /// The conversation is new, and its first turn will settle this.
    #[default]
    Due,
    /// This text, which stays the same until a boundary replaces it.
    Shown(String),
    Nothing,
}

impl SessionState {
    /// A session that has read nothing, and will read from a bookmark without what is forgotten.
    pub(crate) fn new_at(bookmark: Bookmark, forgotten: &Forgotten) -> Self {
        Self { bookmark, tombstones: forgotten.tombstones.len(), ..Self::default() }
    }

    /// Takes in the next entry of the live branch. The journal says whether a reset is a fresh start.
    pub(crate) fn fold(&mut self, entry: &Entry, chat: &Chat, journal: &SessionJournal) {
        let is_fresh_start =
            matches!(entry.kind, Kind::Reset(_)) && journal.asks_for_fresh_start(&self.ledger);
        self.ledger.fold(entry, &chat.owners);
        self.watch.fold(entry, self.meter.history, self.ledger.language(), &chat.settings.policy);
        self.meter.fold(entry);
        match &entry.kind {
            Kind::Reset(_) if is_fresh_start => {
                self.ledger.wipe();
                self.background = Background::Nothing;
            }
            Kind::Reset(_) => self.background = Background::Due,
            Kind::Compaction(_) => self.background = Background::Nothing,
            Kind::Message(Message::User(user)) if user.origin == Origin::Person => {
                self.voices.hear(chat.is_owner(&user.sender));
            }
            Kind::Message(Message::ToolResult(result)) => self.adopt(result),
            Kind::Message(Message::Nested(nested)) => self.adopt(&nested.result),
            _ => {}
        }
    }

    fn adopt(&mut self, result: &ToolResult) {
        if let Some(key) =
            result.handle.as_ref().filter(|key| key.contains(":subagent:") && !self.subagents.contains(key))
        {
            self.subagents.truncate(MAX_SUBAGENTS - 1);
            self.subagents.insert(0, key.clone());
        }
    }
}
