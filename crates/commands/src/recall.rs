//! `recall`: the archive, for people.

use archive::rank;
use plugin::Chat;
use plugin::recall::{self, Fidelity};
use plugin::store::SessionState;
use ports::Result;
use serde_json::json;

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
    if recall::is_reference(query) {
        let mut page = recall::message(chat, session, query, offset, Fidelity::Veiled)?;
        if front == Front::Chat && page.len() > CHAT_BYTES {
            page = format!("{}…", text::head(&page, CHAT_BYTES));
        }
        return Ok(Report::new(&*page, json!({ "text": page })));
    }
    let hits =
        recall::search(chat, session, query, if front == Front::Chat { CHAT_HITS } else { TERMINAL_HITS })?;
    Ok(Report::new(rank::render(&hits), json!({ "hits": hits })))
}
