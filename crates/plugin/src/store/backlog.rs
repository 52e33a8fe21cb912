//! The messages that the editor has yet to read. Their end has a file of its own, which is all that a turn rewrites.

use index::Backlog;
use ports::Durability;

use super::record::Record;
use crate::chat::Chat;

/// Of a longer backlog the editor reads only the end, which bounds what a long history costs at first sight.
const BRIEFS: u32 = 5;
const END_TOKENS: u32 = 4_000;

pub(crate) fn load(chat: &Chat) -> Backlog {
    with_end(chat, end(chat).load())
}

/// Writes back all of it.
pub fn save(chat: &Chat, backlog: &Backlog) {
    start(chat).save(backlog);
    end(chat).save(&backlog.sequel());
}

/// Empties it. A session that has none gets no files.
pub(crate) fn clear(chat: &Chat) {
    if end(chat).load::<Backlog>() != Backlog::default() {
        save(chat, &Backlog::default());
    }
}

/// Adds to the end, and moves that to the rest once it is long.
pub(crate) fn append(chat: &Chat, gained: Backlog) {
    let latest = end(chat).load::<Backlog>().joined(gained);
    if latest.tokens() > END_TOKENS { save(chat, &with_end(chat, latest)) } else { end(chat).save(&latest) }
}

fn with_end(chat: &Chat, latest: Backlog) -> Backlog {
    let mut whole = start(chat).load::<Backlog>().joined(latest);
    whole.keep_latest(BRIEFS);
    whole
}

fn start<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "backlog.json", Durability::Rebuildable)
}

fn end<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "backlog-end.json", Durability::Rebuildable)
}
