//! What a subagent did. Its own transcript is soon deleted, and the host stores its announcement nowhere.

use serde::{Deserialize, Serialize};
use transcript::Forgotten;

use crate::extract;
use crate::ledger::{FileStatus, Item, ItemKind, Ledger, worth};

const MAX_COMMITS: usize = 5;
const MAX_FILES: usize = 12;

/// One subagent's work, as the session that started it keeps it, format 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Errand {
    /// The subagent's session.
    pub(super) key: String,
    pub(super) has_ended: bool,
    /// How many messages and exchanges the starting session had had.
    after: u32,
    turn: u32,
    time: Option<i64>,
    commits: Vec<String>,
    files: Vec<String>,
}

impl Errand {
    /// The latest commits and changed files in a subagent's ledger. It has ended if it has given its closing reply.
    pub fn new(key: &str, subagent: &Ledger, parent: &Ledger) -> Self {
        let latest = |count: usize, test: fn(&Item) -> bool| {
            let texts: Vec<String> =
                subagent.items.iter().filter(|item| test(item)).map(|item| item.text.clone()).collect();
            texts[texts.len().saturating_sub(count)..].to_vec()
        };
        Self {
            key: key.to_owned(),
            has_ended: !subagent.is_in_exchange(),
            after: parent.messages,
            turn: parent.items.turn,
            time: subagent.items.time,
            commits: latest(MAX_COMMITS, |item| item.is_in(extract::COMMIT)),
            files: latest(MAX_FILES, |item| {
                matches!(item.kind, ItemKind::File(FileStatus::Edited | FileStatus::Written))
            }),
        }
    }

    /// One of which no work is known.
    pub(super) fn idle(key: &str) -> Self {
        Self { key: key.to_owned(), ..Self::default() }
    }

    pub(super) fn forget(&mut self, forgotten: &Forgotten) {
        [&mut self.commits, &mut self.files]
            .into_iter()
            .for_each(|texts| texts.retain(|text| !forgotten.is_in(text)));
    }

    /// Its lines count as of the next message, unless a rewind or a fresh start has left it behind.
    pub(super) fn apply_to(&self, ledger: &mut Ledger) {
        if self.has_ended {
            extract::end_run(&mut ledger.items, &self.key);
        }
        if !(ledger.wiped_before.saturating_sub(1)..=ledger.messages).contains(&self.after) {
            return;
        }
        let commits = self.commits.iter().map(|commit| (ItemKind::Done, commit));
        for (kind, text) in
            commits.chain(self.files.iter().map(|path| (ItemKind::File(FileStatus::Edited), path)))
        {
            let is_later = |own: &Item| own.at > self.after || own.kind != ItemKind::File(FileStatus::Read);
            if !ledger.items.iter().any(|own| own.text == *text && is_later(own)) {
                ledger.items.remove(|own| own.text == *text);
                let item = Item::new(kind, text, self.after + 1, worth::HIGH).by(Some(Item::SUBAGENT));
                ledger.items.insert(Item { turn: self.turn, time: self.time, ..item });
            }
        }
    }
}
