//! The ledger: all that is worth remembering of a session, as plain data.
//!
//! It is the whole state of the [fold](crate::fold), so folding in pieces with restarts between gives the same
//! ledger as folding at once. Every part of it is bounded.

mod aim;
mod exchange;
mod item;
mod items;
mod secrecy;
mod speaker;
pub(crate) mod worth;

use serde::{Deserialize, Serialize};
use talk::{Offer, Retraction};
use text::lang::Language;
use transcript::tools::Call;
use transcript::{Entry, Message, size};

pub(crate) use self::aim::{Aim, Footing};
pub(crate) use self::exchange::{Ending, Exchange, Remark, SideEffect};
pub(crate) use self::item::{Edited, FileStatus, Grade, Item, ItemKind, Life, Section};
pub(crate) use self::items::Items;
pub(crate) use self::secrecy::asks_for_secret;
pub use self::speaker::Owners;
pub(crate) use self::speaker::Speaker;

/// What a session has established so far.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// Which of its chat's projects it is about: see [`project::Timeline`].
    pub(crate) shelf: u64,
    /// How many messages have been folded. The latest is `m{messages}`.
    pub(crate) messages: u32,
    /// A hash of which messages those are. Two branches of one session differ in it from where they part.
    pub(crate) seal: u64,
    /// When the session's first message was written, even if a rewind has taken that back.
    pub began: Option<i64>,
    pub(crate) language: Language,
    /// How far the owner's clock is ahead of UTC. The ledger's times are on that clock, so that its days are theirs.
    pub utc_offset_ms: i64,
    pub(crate) items: Items,
    pub(crate) aim: Option<Aim>,
    /// Whether the conversation has had a goal, so that no later request opens it.
    pub(crate) has_had_aim: bool,
    /// The latest message of a person's.
    pub(crate) last_prompt: u32,
    /// The exchange that began the game that is on, in which nothing that is said binds.
    pub(crate) game: Option<u32>,
    /// Where the work stands, in the agent's latest words on it.
    pub(crate) summary: Option<Remark>,
    /// What the agent last put before a person.
    pub(crate) offer: Option<Offer>,
    /// Whether the agent's last words to them asked for a password or a key.
    pub(crate) was_asked_for_secret: bool,
    pub(crate) exchange: Exchange,
    /// What the latest message opens, if it started with a slash and a model answers it.
    pub(crate) command: Option<Exchange>,
    /// Calls that have no result yet.
    pub(crate) waiting: Vec<Call>,
    /// The newest first.
    pub(crate) retractions: Vec<Retraction>,
    /// The last message before the latest reset, or 0.
    pub(crate) reset_at: u32,
    /// The first message after the latest fresh start, or 0.
    pub(crate) wiped_before: u32,
    /// The number of the editor's last edition that has been merged in. A stored ledger has none.
    #[serde(skip)]
    pub(crate) edition: u32,
}

impl Ledger {
    /// How many messages have been folded.
    pub fn messages(&self) -> u32 {
        self.messages
    }

    /// Which of its chat's projects it is about.
    pub fn shelf(&self) -> u64 {
        self.shelf
    }

    /// The language that people have been writing in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Whether a prompt is yet to have its closing reply.
    pub fn is_in_exchange(&self) -> bool {
        self.exchange.at > 0
    }

    /// Whether a person has said anything.
    pub fn has_talk(&self) -> bool {
        self.items.turn > 0
    }

    /// Whether a person or another agent has.
    pub fn has_history(&self) -> bool {
        self.has_talk() || self.items.iter().any(|item| item.is_in(Item::RELAYED))
    }

    /// Whether that was so at the latest reset, and it was not wiped.
    pub fn follows_talk(&self) -> bool {
        self.reset_at > 0 && self.has_history()
    }

    /// Whether anything has been said or done since the latest reset.
    pub fn is_under_way(&self) -> bool {
        self.last_prompt > self.reset_at || self.items.iter().any(|item| item.at > self.reset_at)
    }

    /// What still stands of the conversations before the latest reset, if anything does.
    pub(crate) fn before_reset(mut self) -> Option<Self> {
        let end = self.reset_at;
        self.items.remove(|item| item.at > end);
        self.aim.take_if(|aim| aim.request.at > end);
        self.summary.take_if(|summary| summary.at > end);
        let goal = self.aim.as_ref().map(|aim| &aim.request);
        self.items.time =
            self.items.iter().chain(goal).filter(|item| item.at > 0).map(|item| item.time).max()?;
        Some(self)
    }

    /// Whether the conversation began with a fresh start.
    pub fn is_fresh_start(&self) -> bool {
        self.wiped_before > self.reset_at
    }

    /// The first message after the latest fresh start, or 0.
    pub fn wiped_before(&self) -> u32 {
        self.wiped_before
    }

    /// When an entry was written, on the owner's clock.
    pub(crate) fn time_of(&self, entry: &Entry) -> Option<i64> {
        entry.time.map(|time| time.saturating_add(self.utc_offset_ms))
    }

    /// The seal as it will be once an entry is folded.
    pub(crate) fn seal_after(&self, entry: &Entry) -> u64 {
        let mark = match (entry.message(), &entry.id) {
            (None, _) => return self.seal,
            (Some(message), _) if entry.is_redacted => u64::from(size::of(message)),
            (_, Some(id)) => text::hash(id.as_bytes()),
            (Some(Message::User(user)), None) => text::hash(user.text.as_bytes()),
            (Some(_), None) => 0,
        };
        text::hash([self.seal, mark].map(u64::to_le_bytes).as_flattened())
    }

    /// Makes a request the goal.
    pub(crate) fn take_up(&mut self, request: Item, footing: Footing) {
        self.aim = Some(Aim { request: self.items.stamped(request), footing, is_delivered: false });
        self.has_had_aim = true;
    }

    /// Whether there is a goal or a to-do.
    pub fn has_open_task(&self) -> bool {
        self.aim.is_some() || self.items.iter().any(|item| item.section() == Section::Todo)
    }
}
