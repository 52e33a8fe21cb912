//! `pin`, `unpin` and `fresh`: the owner's hand on the indexes.

use ports::{Result, fault};
use serde_json::json;
use text::{secrets, tokens};

use super::report::Report;
use crate::chat::Chat;
use crate::store::{SessionState, indexes};

const PIN_TOKENS: u32 = 120;

pub(super) fn pin(chat: &Chat, session: &SessionState, text: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let mut ended = indexes.editions.ended_rules(&session.ledger).into_iter();
    let ended = ended.rfind(|(id, _)| id.eq_ignore_ascii_case(text));
    let text = ended.map_or_else(|| text::one_line(&secrets::mask(text)), |(_, rule)| rule);
    if tokens::estimate(&text) > PIN_TOKENS {
        return Err(fault!(
            "That is too long to pin: it goes into every index. Pin a sentence or two, or the path of a file that says the rest."
        ));
    }
    let id = indexes.pin(&text);
    indexes::save(chat, &mut indexes);
    Ok(Report::new(format!("Pinned as {id}: {text}"), json!({ "id": id })))
}

pub(super) fn unpin(chat: &Chat, session: &SessionState, handle: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let struck = indexes.strike(handle);
    if struck.is_empty() {
        return Err(fault!(
            "No line is {}. /index show lists each with its id or source.",
            text::clip(handle, 8)
        ));
    }
    indexes::save_session(chat, &mut indexes);
    indexes::save_project(chat, &mut indexes)?;
    let lines: String = struck.iter().map(|text| format!("\n• {}", secrets::mask(text))).collect();
    Ok(Report::new(
        format!("Struck from the next index on, until you say it again:{lines}"),
        json!({ "struck": struck }),
    ))
}

pub(super) fn fresh(chat: &Chat, session: &SessionState) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    indexes.journal.ask_for_fresh_start(&session.ledger);
    indexes::save(chat, &mut indexes);
    Ok(Report::plain(
        "The next /new starts with a clean slate: neither index is carried over. The archive and the project's file stay.",
    ))
}
