//! `pin`, `unpin`, `move` and `fresh`: the owner's hand on the indexes.

use index::Moved;
use plugin::Chat;
use plugin::store::{SessionState, indexes};
use ports::{Result, fault};
use serde_json::json;
use text::{secrets, tokens};

use super::report::Report;

const PIN_TOKENS: u32 = 120;

pub(super) fn pin(chat: &Chat, session: &SessionState, text: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    if let Some(back) = indexes.unstrike(text) {
        indexes::save(chat, &mut indexes);
        return Ok(Report::new(format!("Brought back:{}", bullets(&back)), json!({ "restored": back })));
    }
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
    let place =
        indexes.project_file.as_ref().map(|file| format!(" in project {}", file.name)).unwrap_or_default();
    Ok(Report::new(
        format!(
            "Struck{place} from the next index on:{}\nTo undo that, say it again or type /index pin {handle}",
            bullets(&struck)
        ),
        json!({ "struck": struck }),
    ))
}

pub(super) fn move_rule(chat: &Chat, session: &SessionState, handle: &str) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    let project = indexes
        .project_file
        .as_ref()
        .filter(|_| chat.shares_project(&session.voices) && !chat.is_incognito());
    let name = project
        .ok_or_else(|| fault!("This chat can't change a project, so its rules stay in it."))?
        .name
        .clone();
    let Moved { id, rule, is_everywhere } = indexes.move_rule(handle).ok_or_else(|| {
        fault!("No standing rule is {}. /index show lists each with its id.", text::clip(handle, 8))
    })?;
    indexes::save_project(chat, &mut indexes)?;
    let place = if is_everywhere {
        "in all your projects, with all your agents".to_owned()
    } else {
        format!("in project {name} alone")
    };
    let text =
        format!("This now holds {place}, as {id}:{}\nTo move it back: /index move {id}", bullets(&[rule]));
    Ok(Report::new(text, json!({ "id": id, "isEverywhere": is_everywhere })))
}

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|text| format!("\n• {}", secrets::mask(text))).collect()
}

pub(super) fn fresh(chat: &Chat, session: &SessionState) -> Result<Report> {
    let mut indexes = indexes::open_to_change(chat, session)?;
    indexes.journal.ask_for_fresh_start(&session.ledger);
    indexes::save(chat, &mut indexes);
    Ok(Report::plain(
        "The next /new starts with a clean slate: neither index is carried over. The archive and the project's file stay.",
    ))
}
