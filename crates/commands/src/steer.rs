//! `pin`, `unpin`, `move` and `fresh`: the owner's hand on the indexes.

use index::Moved;
use locale::say;
use plugin::Chat;
use plugin::store::{SessionState, indexes};
use ports::{Fault, Result};
use serde_json::json;
use text::{secrets, tokens};

use super::button::{Button, Press};
use super::report::Report;

const PIN_TOKENS: u32 = 120;

pub(super) fn pin(chat: &Chat, session: &SessionState, text: &str) -> Result<Report> {
    if let Some(report) = undo(chat, session, text)? {
        return Ok(report);
    }
    let mut indexes = indexes::open_to_change(chat, session)?;
    let mut ended = indexes.editions.ended_rules(&session.ledger).into_iter();
    let ended = ended.rfind(|(id, _)| id.eq_ignore_ascii_case(text));
    let text = ended.map_or_else(|| text::one_line(&secrets::mask(text)), |(_, rule)| rule);
    if tokens::estimate(&text) > PIN_TOKENS {
        return Err(Fault(say!(
            chat.locale,
            "That is too long to pin: it goes into every index. Pin a sentence or two, or the path of a file that says the rest."
        )));
    }
    let id = indexes.pin(&text);
    indexes::save(chat, &mut indexes);
    Ok(Report::new(say!(chat.locale, "Pinned as {id}: {text}", id, text), json!({ "id": id })))
}

/// Takes back the strike of a handle, if there was one.
pub(super) fn undo(chat: &Chat, session: &SessionState, handle: &str) -> Result<Option<Report>> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let Some(back) = indexes.unstrike(handle) else { return Ok(None) };
    indexes::save(chat, &mut indexes);
    let text = say!(chat.locale, "Brought back:{lines}", lines = bullets(&back));
    Ok(Some(Report::new(text, json!({ "restored": back }))))
}

pub(super) fn unpin(chat: &Chat, session: &SessionState, handle: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let struck = indexes.strike(handle);
    if struck.is_empty() {
        let id = text::clip(handle, 8);
        return Err(Fault(say!(
            chat.locale,
            "No line is {id}. /index show lists each with its id or source.",
            id
        )));
    }
    indexes::save_session(chat, &mut indexes);
    indexes::save_project(chat, &mut indexes)?;
    let lines = bullets(&struck);
    let done = match &indexes.project_file {
        Some(file) => say!(
            chat.locale,
            "Struck in project {name} from the next index on:{lines}",
            name = file.name,
            lines
        ),
        None => say!(chat.locale, "Struck from the next index on:{lines}", lines),
    };
    let way_back = say!(chat.locale, "To undo that, say it again or type /index pin {handle}", handle);
    let undo = Button::pressing(&say!(chat.locale, "Undo"), &Press::Undo { handle });
    Ok(Report::new(format!("{done}\n{way_back}"), json!({ "struck": struck })).with_row([undo]))
}

pub(super) fn move_rule(chat: &Chat, session: &SessionState, handle: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let project = indexes
        .project_file
        .as_ref()
        .filter(|_| chat.shares_project(&session.voices) && !chat.is_incognito());
    let name = project
        .ok_or_else(|| {
            Fault(say!(chat.locale, "This chat can't change a project, so its rules stay in it."))
        })?
        .name
        .clone();
    let Moved { id, rule, is_everywhere } = indexes.move_rule(handle).ok_or_else(|| {
        Fault(say!(
            chat.locale,
            "No standing rule is {id}. /index show lists each with its id.",
            id = text::clip(handle, 8)
        ))
    })?;
    indexes::save_project(chat, &mut indexes)?;
    let rule = bullets(&[rule]);
    let done = match is_everywhere {
        true => say!(
            chat.locale,
            "This now holds in all your projects, with all your agents, as {id}:{rule}",
            id,
            rule
        ),
        false => say!(chat.locale, "This now holds in project {name} alone, as {id}:{rule}", name, id, rule),
    };
    let text = format!("{done}\n{}", say!(chat.locale, "To move it back: /index move {id}", id));
    Ok(Report::new(text, json!({ "id": id, "isEverywhere": is_everywhere })))
}

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|text| format!("\n• {}", secrets::mask(text))).collect()
}

pub(super) fn fresh(chat: &Chat, session: &SessionState) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    indexes.journal.ask_for_fresh_start(&session.ledger);
    indexes::save(chat, &mut indexes);
    Ok(Report::plain(say!(
        chat.locale,
        "The next /new starts with a clean slate: neither index is carried over. The archive and the project's file stay."
    )))
}
