//! The messages that the editor has yet to read.

use serde::{Deserialize, Serialize};
use text::tokens;
use transcript::Entry;

use super::excerpt::{Excerpt, Voice};
use crate::ledger::{Ledger, Owners};

/// The most that one brief holds of messages, unless a single one has more.
const BRIEF_TOKENS: u32 = 12_000;
const RECENT_CALLS: usize = 16;

/// The latest messages of a session, as the editor reads them. Like the ledger, it can be rebuilt.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Backlog {
    /// Each with its size in tokens.
    excerpts: Vec<(Excerpt, u32)>,
    /// The ledger's seal after the last entry that was taken.
    seal: u64,
    /// The message before the first that it speaks for.
    after: u32,
    /// If it is only the end of one, the seal of the part before it.
    follows: Option<u64>,
}

/// Names the messages that a brief holds, so that its answer can be held against them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The message before the first, and the last.
    pub(super) after: u32,
    pub(super) last: u32,
    pub(super) seal: u64,
}

impl Backlog {
    /// An empty [`sequel`](Self::sequel) of one that is level with the ledger.
    pub fn after(ledger: &Ledger) -> Self {
        Self { seal: ledger.seal, follows: Some(ledger.seal), after: ledger.messages, excerpts: Vec::new() }
    }

    /// Takes in the entry that the ledger is about to fold. If it has missed one, it starts afresh.
    pub fn take(&mut self, entry: &Entry, ledger: &Ledger, owners: &Owners) {
        if self.seal != ledger.seal {
            *self = Self { after: ledger.messages, ..Self::default() };
        }
        for excerpt in Excerpt::of(entry, ledger, owners) {
            // Ten edits of one file say no more than one.
            let work = self.excerpts.iter().rev().take(RECENT_CALLS).map(|(earlier, _)| earlier);
            let mut work = work.take_while(|earlier| earlier.said_by(&[Voice::Call]).next().is_some());
            if !work.any(|earlier| earlier.parts == excerpt.parts) {
                let size = tokens::estimate(&excerpt.to_string());
                self.excerpts.push((excerpt, size));
            }
        }
        self.seal = ledger.seal_after(entry);
    }

    /// An empty one that goes on from its end, so that more can be taken without holding all of it.
    pub fn sequel(&self) -> Self {
        Self { seal: self.seal, follows: Some(self.seal), ..Self::default() }
    }

    /// The whole, given a [`sequel`](Self::sequel). If that does not go on from this one, it is all that counts.
    pub fn joined(mut self, sequel: Self) -> Self {
        if sequel.follows != Some(self.seal) {
            let after =
                sequel.excerpts.first().filter(|_| sequel.follows.is_some()).map(|(first, _)| first.at - 1);
            return Self { after: after.unwrap_or(sequel.after), follows: None, ..sequel };
        }
        self.excerpts.extend(sequel.excerpts);
        Self { seal: sequel.seal, ..self }
    }

    /// Its size.
    pub fn tokens(&self) -> u32 {
        self.excerpts.iter().map(|(_, size)| size).sum()
    }

    /// Gives up the oldest messages beyond what `briefs` briefs hold. The extractors' lines stand for those.
    pub fn keep_latest(&mut self, briefs: u32) {
        let sizes = self.excerpts.iter().rev().scan(0, |sum, (_, size)| {
            *sum += size;
            Some(*sum)
        });
        let kept = sizes.take_while(|sum| *sum <= briefs * BRIEF_TOKENS).count();
        if let Some((excerpt, _)) = self.excerpts.iter().nth_back(kept) {
            self.drop_through(excerpt.at);
        }
    }

    /// Gives up the messages as far as one, and returns whether it had any.
    pub fn drop_through(&mut self, message: u32) -> bool {
        self.after = self.after.max(message);
        self.excerpts.extract_if(.., |(excerpt, _)| excerpt.at <= message).count() > 0
    }

    /// Its size in tokens, and when a person last wrote in it, on the owner's clock. Nothing, if none has.
    pub fn news(&self) -> Option<(u32, i64)> {
        let (prompt, _) = self.excerpts.iter().rfind(|(excerpt, _)| excerpt.is_prompt())?;
        Some((self.tokens(), prompt.time.unwrap_or_default()))
    }

    /// The project of its oldest message.
    pub fn shelf(&self) -> Option<u64> {
        self.excerpts.first().map(|(excerpt, _)| excerpt.shelf)
    }

    /// The next brief's messages: as many after `cursor` as fit and are of the ledger's project, and whole exchanges if
    /// that is possible.
    pub(super) fn next(&self, cursor: u32, ledger: &Ledger) -> Option<Ticket> {
        let unread = Some(self.unread(cursor)).filter(|_| self.seal == ledger.seal)?;
        let unread = unread.split(|(excerpt, _)| excerpt.shelf != ledger.shelf).next()?;
        let mut room = BRIEF_TOKENS;
        let fits = |(_, size): &&(Excerpt, u32)| room.checked_sub(*size).map(|left| room = left).is_some();
        let fitting = unread.iter().take_while(fits).count().max(1);
        let is_break = |count: &usize| unread.get(*count).is_none_or(|(next, _)| next.is_prompt());
        let count = (fitting.div_ceil(2)..=fitting).rfind(is_break).unwrap_or(fitting);
        let (last, _) = unread.get(count - 1)?;
        Some(Ticket { after: cursor.max(self.after), last: last.at, seal: last.seal })
    }

    /// A ticket's messages, unless they are no longer the ones after `cursor`.
    pub(super) fn of(&self, ticket: Ticket, cursor: u32, ledger: &Ledger) -> Option<Vec<&Excerpt>> {
        let unread = self.unread(cursor).iter().map(|(excerpt, _)| excerpt);
        let excerpts: Vec<&Excerpt> = unread.take_while(|excerpt| excerpt.at <= ticket.last).collect();
        let is_same = self.seal == ledger.seal
            && ticket.after == cursor.max(self.after)
            && excerpts.last()?.seal == ticket.seal
            && excerpts.iter().all(|excerpt| excerpt.shelf == ledger.shelf);
        is_same.then_some(excerpts)
    }

    fn unread(&self, cursor: u32) -> &[(Excerpt, u32)] {
        &self.excerpts[self.excerpts.partition_point(|(excerpt, _)| excerpt.at <= cursor)..]
    }
}
