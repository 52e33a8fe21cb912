//! `recall`: the archive, for people.

use archive::{page, rank};
use locale::say;
use plugin::Chat;
use plugin::recall::{self, Fidelity};
use plugin::store::SessionState;
use ports::Result;
use serde_json::json;

use super::button::{Button, Press};
use super::report::Report;
use super::syntax::Front;

/// What fits one message on a phone.
const CHAT_HITS: usize = 3;
const CHAT_BYTES: usize = 3000;
const TERMINAL_HITS: usize = 8;

pub(super) fn report(
    chat: &Chat,
    session: &SessionState,
    query: &str,
    offset: usize,
    front: Front,
) -> Result<Report> {
    match (front, recall::is_reference(query)) {
        (Front::Chat, true) => read(chat, session, query, 0),
        (Front::Chat, false) => search(chat, session, query),
        (_, true) => {
            let page =
                page::of_row(&recall::message(chat, session, query, Fidelity::Veiled)?, chat.key, offset)?;
            Ok(Report::new(&*page, json!({ "text": page })))
        }
        (_, false) => {
            let hits = recall::search(chat, &recall::reach(chat, session)?, query, TERMINAL_HITS)?;
            Ok(Report::new(rank::render(&hits), json!({ "hits": hits })))
        }
    }
}

/// A message's text from an offset on, as far as it fits a phone's.
pub(super) fn read(chat: &Chat, session: &SessionState, reference: &str, offset: usize) -> Result<Report> {
    let stored = recall::message(chat, session, reference, Fidelity::Veiled)?;
    let (page, next) = page::stretch(&stored.row.body, offset, CHAT_BYTES);
    let text = format!("[{}]\n{page}{}", stored.caption(chat.key), next.map_or("", |_| "…"));
    let more = |offset| Button::pressing(&say!(chat.locale, "Read on"), &Press::Read { reference, offset });
    Ok(Report { is_verbatim: true, ..Report::plain(text) }.with_row([next.and_then(more)]))
}

fn search(chat: &Chat, session: &SessionState, query: &str) -> Result<Report> {
    let hits = recall::search(chat, &recall::reach(chat, session)?, query, CHAT_HITS)?;
    if hits.is_empty() {
        return Ok(Report::plain(say!(chat.locale, "Nothing in the archive matches.")));
    }
    let entries: Vec<String> = hits.iter().map(|hit| format!("{}\n{}", hit.source, hit.snippet)).collect();
    let references = hits.iter().filter_map(|hit| hit.source.split(' ').next());
    let buttons =
        references.map(|reference| Button::pressing(reference, &Press::Read { reference, offset: 0 }));
    Ok(Report::plain(entries.join("\n\n")).with_row(buttons))
}
