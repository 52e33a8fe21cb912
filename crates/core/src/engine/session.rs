//! All that is derived from one session's transcript, and how far that has been read.

use serde::{Deserialize, Serialize};
use text::lang::Cue;
use text::split;
use text::terms::Terms;
use transcript::{Entry, Kind, Message, Origin, ToolResult, User};

use super::audience::Voices;
use super::bookmark::Bookmark;
use super::meter::Meter;
use super::settings::{Keep, Settings};
use super::triggers::{Trigger, Watch};
use crate::journal::forgotten::Forgotten;
use crate::ledger::{Ledger, Owners, Section, Speaker};
use crate::project::Retraction;

const MAX_RETRACTIONS: usize = 16;
const MAX_SUBAGENTS: usize = 200;

/// A session's record. It can always be rebuilt from the transcript and the journal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    pub(crate) bookmark: Bookmark,
    /// How many tombstones the entries were read with.
    pub(crate) tombstones: usize,
    pub(crate) ledger: Ledger,
    pub(crate) meter: Meter,
    pub(crate) watch: Watch,
    /// The latest trigger that was acted on, and when.
    pub(crate) last_trigger: Option<(Trigger, i64)>,
    pub(crate) background: Background,
    /// The number of the last message before the latest reset, and before the latest clean slate.
    pub(crate) reset_at: u32,
    pub(crate) floor: u32,
    pub(crate) voices: Voices,
    pub(crate) retractions: Vec<Retraction>,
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

/// What reading a transcript depends on, beside the transcript.
pub(crate) struct Reading<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) owners: &'a Owners,
}

impl Session {
    /// A session that has read nothing, and will read from a bookmark without what is forgotten.
    pub(super) fn new_at(bookmark: Bookmark, forgotten: &Forgotten) -> Self {
        Self { bookmark, tombstones: forgotten.tombstones.len(), ..Self::default() }
    }

    /// Takes in the next entry of the live branch.
    pub(crate) fn fold(&mut self, entry: &Entry, reading: &Reading) {
        self.ledger.fold(entry, reading.owners);
        self.watch.fold(entry, self.meter.history, self.ledger.language, reading.settings);
        self.meter.fold(entry);
        match &entry.kind {
            Kind::Reset(_) => (self.background, self.reset_at) = (Background::Due, self.ledger.messages),
            Kind::Compaction(_) => self.background = Background::Nothing,
            Kind::Message(Message::User(user)) if user.origin == Origin::Person => {
                self.hear(user, reading.owners)
            }
            Kind::Message(Message::ToolResult(result)) => self.adopt(result),
            Kind::Message(Message::Nested(nested)) => self.adopt(&nested.result),
            _ => {}
        }
    }

    /// The same, but a reset after `/index fresh` wipes the ledger. `slates` are the messages at which that
    /// was typed.
    pub(crate) fn fold_with_slates(&mut self, entry: &Entry, reading: &Reading, slates: &[u32]) {
        let is_asked =
            slates.iter().any(|slate| (self.reset_at + 1..=self.ledger.messages + 1).contains(slate));
        self.fold(entry, reading);
        if is_asked && matches!(entry.kind, Kind::Reset(_)) {
            self.ledger = self.ledger.wiped();
            (self.background, self.floor) = (Background::Nothing, self.ledger.messages + 1);
        }
    }

    /// Whether the conversation began with a clean slate.
    pub(crate) fn is_clean_slate(&self) -> bool {
        self.floor > self.reset_at
    }

    fn hear(&mut self, user: &User, owners: &Owners) {
        self.voices.hear(&user.sender, owners);
        if Speaker::of(&user.sender, owners) != Speaker::Owner {
            return;
        }
        let words = text::head(&self.ledger.exchange.words, 600);
        let statements =
            split::sentences(words).into_iter().filter(|sentence| !sentence.ends_with(['?', '？']));
        let cues: text::lang::Cues = statements.map(|sentence| self.ledger.language.cues(sentence)).collect();
        if cues.any(&[Cue::Reverse, Cue::Lift]) && !cues.has(Cue::Once) {
            self.retractions.truncate(MAX_RETRACTIONS - 1);
            self.retractions.insert(
                0,
                Retraction { at: self.ledger.messages, about: Terms::of(words), lifts: cues.has(Cue::Lift) },
            );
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

    /// What an unasked cut keeps: files only while a task is open.
    pub(crate) fn keep(&self, settings: &Settings) -> Keep {
        let is_open = self.ledger.goals.current().is_some()
            || self.ledger.items.iter().any(|item| item.section() == Section::Todo);
        if is_open { settings.keep } else { settings.keep.without_files() }
    }
}
