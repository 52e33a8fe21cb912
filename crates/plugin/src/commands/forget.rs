//! `forget`: takes a text out of everything that we keep.

use index::{Backlog, Forgotten, Indexes, Tombstone};
use text::secrets;

use super::report::Report;
use crate::archive::{Archive, Reach, StoredRow};
use crate::chat::Chat;
use crate::fault::{Result, fault};
use crate::host::ChatKind;
use crate::store::{SessionState, daily_notes, editor, forgotten, indexes};

const CONFIRM: &str = "confirm";
/// A shorter text would match nearly everything.
const MIN_BYTES: usize = 3;
const EXAMPLES: usize = 5;

/// Shows what matches; with `confirm` at the end, removes it.
pub(super) fn run(chat: &Chat, session: &SessionState, typed: &str) -> Result<Report> {
    let confirmed =
        typed.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case(CONFIRM));
    let text = confirmed.map_or(typed, |(text, _)| text.trim_end());
    if text.len() < MIN_BYTES {
        return Err(fault!("Give more of the text: so little would match nearly everything."));
    }
    let is_owners = chat.is_owners(&session.voices) && !chat.is_incognito();
    let here = Tombstone::new(text, chat.now(), Some(chat.id()));
    let gone = Forgotten { tombstones: vec![here] };

    let mut rows = archived(chat, &gone, is_owners)
        .map_err(|reason| fault!("The archive can't be read, so nothing was forgotten: {reason}"))?;
    let mut indexes = indexes::open_to_change(chat, session)?;
    if confirmed.is_none() {
        return Ok(preview(text, &gone, &rows, &indexes));
    }

    // The tombstone comes first: whatever fails after it, the text is not read from the transcript again.
    forgotten::add(
        chat,
        [here].into_iter().chain(is_owners.then(|| Tombstone::new(text, chat.now(), None))),
    )?;
    // The editor may have put the text in other words, so it reads those messages again.
    let own = rows.iter().filter(|stored| stored.session == chat.key).filter_map(|stored| stored.row.number);
    if let Some((first, mut editions)) = own.min().zip(editor::load_journal(chat).ok()) {
        editions.unread(first);
        editor::save_journal(chat, &editions);
        indexes.editions.unread(first);
        indexes.promote();
    }
    indexes.forget(&gone);
    let copies = clean_workspace(chat, &indexes, &gone)?;
    indexes::save_project(chat, &mut indexes)?;

    // The next sync rebuilds the ledger without the text; until then there is none to show it.
    let wiped = SessionState::default();
    wiped.save(chat);
    editor::save_backlog(chat, &Backlog::default());
    indexes::save_session(chat, &mut Indexes { ledger: &wiped.ledger, ..indexes });

    for StoredRow { row, .. } in &mut rows {
        row.body = gone.redact(&row.body, None).unwrap_or_default();
    }
    Archive::open(chat).and_then(|archive| archive.rewrite(&rows)).map_err(|reason| {
        fault!("It is gone from the indexes, but the archive can't be written: {reason}. Try again.")
    })?;
    let reply = format!(
        "Forgotten: it is gone from the indexes, the notes, {} archived messages and what the model is sent.\nCopies remain in: {}, and any file that it was written to.",
        rows.len(),
        copies.join(", ")
    );
    Ok(Report { needs_scrub: true, ..Report::plain(reply) })
}

/// The rows that hold the text: the chat's own and, from the owner's chat, those of the owner's other sessions.
fn archived(chat: &Chat, gone: &Forgotten, is_owners: bool) -> Result<Vec<StoredRow>> {
    let archive = Archive::open(chat)?;
    let mut sessions = if is_owners { archive.sessions()? } else { Vec::new() };
    sessions.retain(|key| ChatKind::of(key).is_owners_side());
    sessions.push(chat.key.to_owned());
    archive.scan(&Reach { sessions, ..Reach::default() }, |body| gone.is_in(body))
}

/// Takes the text out of what we wrote in the daily notes. Returns the places that are known still to have it.
fn clean_workspace(chat: &Chat, indexes: &Indexes, gone: &Forgotten) -> Result<Vec<String>> {
    let mut copies = vec!["the host's own transcript".to_owned()];
    if let Some((file, workspace)) = indexes.project_file.as_ref().zip(chat.workspace()) {
        if !chat.is_incognito() {
            copies.extend(daily_notes::forget(chat, workspace, &file.project, gone)?);
        }
        if chat.host.files.text(workspace, "MEMORY.md")?.is_some_and(|memory| gone.is_in(&memory)) {
            copies.push("MEMORY.md".to_owned());
        }
    }
    Ok(copies)
}

fn preview(text: &str, gone: &Forgotten, rows: &[StoredRow], indexes: &Indexes) -> Report {
    let lines = indexes.words();
    let texts = rows.iter().map(|stored| &stored.row.body).chain(&lines);
    let mut matches: Vec<String> = Vec::new();
    for passage in texts.flat_map(|words| gone.passages(words, None)) {
        let shown = text::clip(&secrets::mask(passage), 30);
        if !matches.contains(&shown) {
            matches.push(shown);
        }
    }
    if matches.is_empty() {
        return Report::plain("Nothing that is kept holds that text.");
    }
    let mut examples: String = matches.iter().take(EXAMPLES).map(|shown| format!("\n• {shown}")).collect();
    examples.extend((matches.len() > EXAMPLES).then(|| format!("\n…and {} more", matches.len() - EXAMPLES)));
    Report::plain(format!(
        "These sentences would go:{examples}\nTo remove them for good: /index forget {text} {CONFIRM}"
    ))
}
