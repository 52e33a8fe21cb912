//! What has been quoted beside a session's prompts since its history was last rewritten.
//!
//! Each quotation is shown again in its place in later turns, so that the history still grows only at its end. They hold
//! the archive's words, and so are kept off the disk.

use ports::Durability;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;

/// With one more, all the earlier ones go at once, which costs one write of the cache.
const MOST: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reminders {
    /// That of the history in which they stand.
    epoch: String,
    /// Oldest first.
    pub(crate) list: Vec<Reminder>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reminder {
    /// How many messages are shown before it, not counting other reminders.
    pub(crate) position: usize,
    pub(crate) text: String,
    pub(crate) time: i64,
}

impl Reminders {
    pub(crate) fn load(chat: &Chat, epoch: &str) -> Self {
        let stored: Self = record(chat).load();
        if stored.epoch == epoch { stored } else { Self { epoch: epoch.to_owned(), list: Vec::new() } }
    }

    /// Drops those from a position on: their prompts were taken back, or never stored.
    pub(crate) fn truncate(&mut self, chat: &Chat, position: usize) {
        if self.list.extract_if(.., |reminder| reminder.position >= position).count() > 0 {
            record(chat).save(self);
        }
    }

    pub(crate) fn add(mut self, chat: &Chat, reminder: Reminder) {
        if self.list.len() == MOST {
            self.list.clear();
        }
        self.list.push(reminder);
        record(chat).save(&self);
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "reminders", Durability::Volatile)
}
