//! `recall`: the archive, for people.

use super::Report;
use crate::archive::search;
use crate::engine::recall;
use crate::engine::scope::Scope;
use crate::protocol::{Flow, Halt, Io};

/// What fits one message on a phone.
const CHAT_HITS: usize = 3;
const CHAT_BYTES: usize = 3000;
const TERMINAL_HITS: usize = 8;

pub(super) fn report(io: &mut Io, scope: &Scope, query: &str, offset: usize, is_chat: bool) -> Flow<Report> {
    if recall::is_reference(query) {
        let page = recall::message(io, scope, query, offset)?.map_err(Halt::Fault)?;
        let shown = if is_chat && page.len() > CHAT_BYTES {
            format!("{}…", text::head(&page, CHAT_BYTES))
        } else {
            page
        };
        return Ok(Report::new(&*shown, serde_json::json!({ "text": shown })));
    }
    let hits = recall::search(io, scope, query, if is_chat { CHAT_HITS } else { TERMINAL_HITS })?
        .map_err(Halt::Fault)?;
    Ok(Report::new(search::render(&hits), serde_json::json!({ "hits": hits })))
}
