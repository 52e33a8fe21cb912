//! A session's records as a whole.

use transcript::Forgotten;

use super::record::Record;
use crate::archive::Archive;
use crate::chat::Chat;
use crate::fault::Result;
use crate::ports::Durability;

/// Those that hold words.
const WORDY: [&str; 6] = [
    "ledger.json",
    "journal.json",
    "editions.json",
    "backlog.json",
    "SESSION_INDEX.md",
    "SESSION_INDEX.md.damaged",
];

/// Whether any of them holds a forgotten text.
pub(crate) fn holds(chat: &Chat, forgotten: &Forgotten) -> bool {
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
    Archive::open(chat)?.drop_session()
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
