//! Follows the live branch through a session's log, a page at a time.
//!
//! After a rewind or a fork the log is surveyed for its links, and then read again with the dead entries skipped.

use std::collections::VecDeque;

use archive::Archive;
use ports::Result;
use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Step, Tip, Tree};

use crate::memo;

/// A stretch of a session's log.
#[derive(Debug, Clone)]
pub struct Page {
    /// Its entries.
    pub entries: Vec<Entry>,
    /// Where it ends.
    pub cursor: String,
    /// Whether more follows.
    pub has_more: bool,
    /// Whether the log was replaced, so that the cursor asked for means nothing.
    pub replaced: bool,
}

impl Page {
    fn has_news(&self) -> bool {
        self.replaced || !self.entries.is_empty()
    }
}

/// How far a reader has come.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// The host's cursor after the last entry that was read.
    pub(crate) cursor: Option<String>,
    pub(crate) tip: Tip,
    /// How many messages of the live branch have been read.
    pub(crate) messages: u32,
    /// The surveyed entries that are still to be read, as runs: whether they are live, and how many.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    route: VecDeque<(bool, u32)>,
}

/// What follows a bookmark.
pub(crate) enum Sequel {
    Nothing,
    News(News),
    /// The live branch may have moved, and only a [`Survey`] can tell where to.
    Diverged,
}

/// Entries that are new on the live branch.
pub(crate) struct News {
    pub(crate) entries: Vec<Entry>,
    /// The bookmark after them. It is back at the start if the host has replaced the log.
    pub(crate) next: Bookmark,
    /// Whether an earlier reading of the log may have made other messages of the same numbers.
    pub(crate) is_reread: bool,
    pub(crate) is_replaced: bool,
    pub(crate) has_more: bool,
}

impl Bookmark {
    /// How far the archive has come. One that can't be read is at the start.
    pub(crate) fn of_archive(archive: &Archive) -> Result<Self> {
        Ok(archive.position()?.and_then(|json| memo::parse(&json).ok()).unwrap_or_default())
    }

    /// Whether both would read the same next.
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        self.cursor == other.cursor && self.route == other.route
    }

    pub(crate) fn is_at_start(&self) -> bool {
        self.cursor.is_none() && self.route.is_empty()
    }

    /// Whether surveyed entries are still to be read.
    pub(crate) fn is_rereading(&self) -> bool {
        !self.route.is_empty()
    }

    /// Reads the page at the cursor.
    pub(crate) fn read(&self, page: Option<Page>) -> Sequel {
        let Some(Page { mut entries, cursor, has_more, replaced }) = page.filter(Page::has_news) else {
            return Sequel::Nothing;
        };
        let mut next = Self { cursor: Some(cursor), ..if replaced { Self::default() } else { self.clone() } };
        let mut has_diverged = false;
        entries.retain(|entry| {
            let step = next.follow(entry);
            has_diverged |= step == Step::Diverges;
            step == Step::Extends
        });
        let is_reread = replaced || self.is_rereading();
        let news = News { entries, next, is_reread, is_replaced: replaced, has_more };
        if has_diverged { Sequel::Diverged } else { Sequel::News(news) }
    }

    fn follow(&mut self, entry: &Entry) -> Step {
        let step = match self.next_on_route() {
            Some(true) => {
                self.tip = Tip::at(entry.id.clone());
                Step::Extends
            }
            Some(false) => Step::Aside,
            None => self.tip.follow(entry),
        };
        self.messages += u32::from(step == Step::Extends && matches!(entry.kind, Kind::Message(_)));
        step
    }

    /// Whether the next entry is live, if it was surveyed.
    fn next_on_route(&mut self) -> Option<bool> {
        let (is_live, length) = self.route.pop_front()?;
        if length > 1 {
            self.route.push_front((is_live, length - 1));
        }
        Some(is_live)
    }
}

/// A reading of the log for its links.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub(crate) cursor: Option<String>,
    /// When the first message was written, on whichever branch.
    pub(crate) began: Option<i64>,
    tree: Tree,
}

impl Survey {
    /// Takes in a page. After the last, gives a bookmark at the start that knows the way.
    pub(crate) fn advance(&mut self, page: Option<Page>) -> Option<Bookmark> {
        if let Some(page) = page {
            if page.replaced {
                *self = Self::default();
            }
            self.began =
                self.began.or_else(|| page.entries.iter().find_map(|entry| entry.message().and(entry.time)));
            page.entries.iter().for_each(|entry| self.tree.push(entry));
            let has_more = page.has_more && page.has_news();
            self.cursor = Some(page.cursor);
            if has_more {
                return None;
            }
        }
        let live = self.tree.live();
        let route = live.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        Some(Bookmark { route, ..Bookmark::default() })
    }
}
