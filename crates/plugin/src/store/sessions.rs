//! A session's records as a whole.

use std::collections::HashSet;

use ilang::Index;
use ports::{Durability, Result};
use transcript::Forgotten;

use super::choices;
use super::record::Record;
use crate::chat::Chat;

/// Those that hold words.
const WORDY: [&str; 7] = [
    "ledger.json",
    "journal.json",
    "editions.json",
    "backlog.json",
    "backlog-end.json",
    "SESSION_INDEX.md",
    "SESSION_INDEX.md.damaged",
];

/// The keys of all the sessions on the disk. One that the archive does not know is named by its index file.
pub fn keys(chat: &Chat) -> Result<Vec<String>> {
    let mut keys = chat.archive()?.sessions()?;
    let known: HashSet<String> = keys.iter().map(|key| chat.beside(key).folder()).collect();
    let folders = chat.host.files.inspect(&chat.root(), "sessions")?.and_then(|folder| folder.names);
    let folders = folders.into_iter().flatten().map(|name| format!("{}/sessions/{name}", chat.root()));
    for folder in folders.filter(|folder| !known.contains(folder)) {
        let file = Record::new(chat, format!("{folder}/SESSION_INDEX.md"), Durability::Precious).text();
        if let Some(Index::Session(index)) = ilang::read(&file.unwrap_or_default()).indexes.pop() {
            keys.extend(index.meta.session_key.filter(|key| chat.beside(key).folder() == folder));
        }
    }
    Ok(keys)
}

/// Whether any of them holds a forgotten text.
pub fn holds(chat: &Chat, forgotten: &Forgotten) -> bool {
    let is_in = |line: &str| match serde_json::from_str(line) {
        Ok(mut value) => forgotten.redact_value(&mut value, None),
        Err(_) => forgotten.is_in(line),
    };
    let mut texts =
        WORDY.iter().filter_map(|file| Record::of_session(chat, file, Durability::Rebuildable).text());
    texts.any(|text| text.lines().any(is_in))
}

/// Drops its folder and its rows in the archive. What it gave to a project stays there.
pub(crate) fn erase(chat: &Chat) -> Result<()> {
    chat.tolerate(chat.host.records.erase(&chat.folder()));
    if !chat.is_incognito() {
        chat.tolerate(choices::change(chat, |choices| Ok(choices.drop_chat(chat.key))));
    }
    chat.archive()?.drop_session()
}

/// Notes that today's sweep has begun, and returns whether that is news.
pub(crate) fn claim_sweep(chat: &Chat) -> bool {
    let record = Record::new(chat, format!("{}/swept", chat.root()), Durability::Rebuildable);
    let is_due = record.text() != Some(chat.today());
    if is_due {
        record.save_text(&chat.today());
    }
    is_due
}
