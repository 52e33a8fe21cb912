//! All that is derived from one session's transcript, and how far that has been read.

use std::collections::BTreeMap;

use context::{CutMark, Meter, Scripts, Terms, Trigger, TriggerWatch, Usage};
use index::{Ledger, SessionJournal};
use project::Timeline;
use serde::{Deserialize, Serialize};
use transcript::{Entry, Forgotten, Kind, Message, Origin, ToolResult};

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::Voices;
use crate::prompt;

const MAX_SUBAGENTS: usize = 200;

/// It can always be rebuilt from the transcript and the journal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SessionState {
    pub(crate) bookmark: Bookmark,
    /// How many tombstones the entries were read with.
    pub(crate) tombstones: usize,
    /// That of the project in use, and those of the others, by their shelves.
    pub ledger: Ledger,
    parked: BTreeMap<u64, Ledger>,
    /// The first message after each switch, and the shelf that it led to.
    pub(crate) stints: Vec<(u32, u64)>,
    /// The project that the model's history is about, if it has any.
    pub(crate) shown: Option<u64>,
    /// The size of the context.
    pub meter: Meter,
    /// Its size and its cost over time.
    pub usage: Usage,
    pub(crate) watch: TriggerWatch,
    pub(crate) scripts: Scripts,
    /// The latest trigger that was acted on, and when.
    pub last_trigger: Option<(Trigger, i64)>,
    pub(crate) background: Background,
    /// Who has spoken.
    pub voices: Voices,
    /// The keys of the subagents that the session has started.
    pub(crate) subagents: Vec<String>,
}

/// What a conversation is told of what went before it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Background {
    /// The conversation is new, and its first turn will settle this.
    #[default]
    Due,
    /// This text, which stays the same until a boundary replaces it.
    Shown(String),
    /// There was nothing to tell, or a boundary has replaced it.
    Nothing,
}

impl SessionState {
    /// A session that has read nothing, and will read from a bookmark without what is forgotten.
    pub(crate) fn new_at(bookmark: Bookmark, forgotten: &Forgotten) -> Self {
        Self { bookmark, tombstones: forgotten.tombstones.len(), ..Self::default() }
    }

    /// One that has read nothing, and knows only whose it is.
    pub fn wiped(&self) -> Self {
        Self { voices: self.voices.clone(), ..Self::default() }
    }

    /// Parks the project in use, and takes up another.
    pub fn turn_to(&mut self, shelf: u64) {
        if shelf != self.ledger.shelf() {
            let parked = self.ledger.turn_to(shelf, self.parked.remove(&shelf));
            let first = parked.messages() + 1;
            self.parked.insert(parked.shelf(), parked);
            self.stints.pop_if(|(earlier, _)| *earlier == first);
            self.stints.push((first, shelf));
        }
    }

    /// The session as it is in each of its projects, the one in use last.
    pub fn in_each_project(mut self) -> impl Iterator<Item = Self> {
        let shelves: Vec<u64> = self.parked.keys().copied().chain([self.ledger.shelf()]).collect();
        shelves.into_iter().map(move |shelf| {
            self.turn_to(shelf);
            self.clone()
        })
    }

    /// Takes up the project that was in use at a time.
    pub(crate) fn follow(&mut self, chat: &Chat, timeline: &Timeline, time: i64) {
        if chat.shares_project(&self.voices) {
            self.turn_to(timeline.shelf(timeline.at(time)));
        }
    }

    /// Comes before an entry is folded. An exchange belongs to the project in use when its prompt was stored.
    pub(crate) fn meet(&mut self, entry: &Entry, chat: &Chat, timeline: Option<&Timeline>) {
        let time = entry.stored.or(entry.time);
        let is_opening = match &entry.kind {
            Kind::Message(Message::User(user)) => {
                if user.origin == Origin::Person {
                    self.voices.hear(user, chat.is_owner(&user.sender), time);
                }
                user.origin != Origin::Host
                    && (user.origin != Origin::Command || !self.ledger.is_in_exchange())
            }
            Kind::Compaction(boundary) => CutMark::of(boundary).is_some_and(|mark| mark.is_clean()),
            kind => matches!(kind, Kind::Reset(_)),
        };
        if let Some((timeline, time)) = timeline.zip(time).filter(|_| is_opening) {
            self.follow(chat, timeline, time);
        }
    }

    /// Takes in the next entry of the live branch. The journal says whether a reset is a fresh start.
    pub(crate) fn fold(&mut self, entry: &Entry, chat: &Chat, journal: &SessionJournal) {
        let is_fresh_start =
            matches!(entry.kind, Kind::Reset(_)) && journal.asks_for_fresh_start(&self.ledger);
        self.ledger.fold(entry, &chat.owners);
        self.watch.fold(entry, self.meter.history, self.ledger.language(), &chat.settings.policy);
        let before = self.meter.history;
        self.meter.fold(entry);
        let prices = &|| chat.policy(&self.meter).prices;
        let terms = Terms { window: chat.window(), own_tokens: prompt::tokens(), prices };
        self.usage.fold(entry, self.ledger.messages(), before, &self.meter, &terms);
        self.scripts.fold(entry);
        let is_clean = matches!(entry.kind, Kind::Compaction(_))
            && self.meter.mark.as_ref().is_some_and(CutMark::is_clean);
        self.shown = match entry.kind {
            Kind::Reset(_) => None,
            _ if is_clean => Some(self.ledger.shelf()),
            _ => self.shown.or(self.meter.has_news.then_some(self.ledger.shelf())),
        };
        match &entry.kind {
            Kind::Reset(_) if is_fresh_start => {
                self.ledger.wipe();
                self.background = Background::Nothing;
            }
            Kind::Reset(_) => self.background = Background::Due,
            Kind::Compaction(_) => self.background = Background::Nothing,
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
