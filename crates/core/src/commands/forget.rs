//! `forget`: takes a text out of everything that we keep.

use text::secrets;

use super::Report;
use crate::archive::rows;
use crate::engine::flush;
use crate::engine::indexes::Indexes;
use crate::engine::scope::{Scope, is_owners_side};
use crate::engine::session::Session;
use crate::journal::forgotten::{Forgotten, Tombstone};
use crate::protocol::{ArchiveQuery, Flow, Halt, Io, Reach, StoredRow};

const CONFIRM: &str = "confirm";
/// A shorter text would match nearly everything.
const MIN_BYTES: usize = 3;
const EXAMPLES: usize = 5;

/// Shows what matches; with `confirm` at the end, removes it.
pub(super) fn run(io: &mut Io, scope: &Scope, typed: &str) -> Flow<Report> {
    let confirmed =
        typed.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case(CONFIRM));
    let text = confirmed.map_or(typed, |(text, _)| text.trim_end());
    if text.len() < MIN_BYTES {
        return Err(Halt::Fault(
            "Give more of the text: so little would match nearly everything.".to_owned(),
        ));
    }
    let session = Session::load(io, scope)?;
    let is_owners = scope.is_owners_chat(&session) && !scope.is_incognito();
    let here = Tombstone::new(text, scope.host.now, Some(scope.id()));
    let forgotten = Forgotten { tombstones: vec![here] };

    let reach = Reach {
        sessions: vec![scope.key().to_owned()],
        prefixes: Vec::from_iter(is_owners.then(|| "agent:".to_owned())),
    };
    let found = scope.archive(io, ArchiveQuery::Containing { reach, text: text.to_lowercase() })?;
    let mut rows = found
        .map_err(|reason| {
            Halt::Fault(format!("The archive can't be read, so nothing was forgotten: {reason}"))
        })?
        .rows;
    rows.retain(|row| row.session == scope.key() || is_owners_side(&row.session));
    let mut indexes = Indexes::open(io, scope, &session)?.writable()?;
    if confirmed.is_none() {
        return Ok(preview(text, &forgotten, &rows, &indexes));
    }

    // The tombstone comes first: whatever fails after it, the text is not read from the transcript again.
    scope.forget(
        io,
        [here].into_iter().chain(is_owners.then(|| Tombstone::new(text, scope.host.now, None))),
    )?;
    let holds = |words: &str| !forgotten.passages(words, None).is_empty();
    indexes.journal.added.retain(|added| !holds(&added.text));
    let mut copies = vec!["the host's own transcript".to_owned()];
    if let Some(((_, opened), workspace)) = indexes.project.as_mut().zip(scope.host.workspace_dir.as_deref())
    {
        opened.project.strike(|line| holds(&line.to_string()));
        if !scope.is_incognito() {
            copies.extend(flush::forget(io, workspace, opened, &forgotten)?);
        }
        if io.text(workspace, "MEMORY.md")?.is_some_and(|memory| holds(&memory)) {
            copies.push("MEMORY.md".to_owned());
        }
    }
    indexes.save_project(io)?;

    // The next sync rebuilds the ledger without the text; until then there is none to show it.
    let wiped = Session::default();
    wiped.save(io, scope);
    indexes.of(&wiped).publish(io);

    let redacted = |row: &StoredRow| {
        Some((row.session.clone(), rows::rewritten(row, forgotten.redact(&row.body, None)?)))
    };
    let rewrite =
        scope.archive(io, ArchiveQuery::Rewrite { rows: rows.iter().filter_map(redacted).collect() })?;
    rewrite.map_err(|reason| {
        Halt::Fault(format!(
            "It is gone from the indexes, but the archive can't be written: {reason}. Try again."
        ))
    })?;
    let reply = format!(
        "Forgotten: it is gone from the indexes, the notes, {} archived messages and what the model is sent.\nCopies remain in: {}, and any file that it was written to.",
        rows.len(),
        copies.join(", ")
    );
    Ok(Report::new(reply, ()))
}

fn preview(text: &str, forgotten: &Forgotten, rows: &[StoredRow], indexes: &Indexes) -> Report {
    let ledger = indexes.ledger();
    let project =
        indexes.project.iter().flat_map(|(_, opened)| &opened.project.lines).map(|line| line.words());
    let lines = ledger.items.iter().map(|item| item.text.as_str()).chain(project);
    let mut matches: Vec<String> = Vec::new();
    for passage in rows
        .iter()
        .map(|row| row.body.as_str())
        .chain(lines)
        .flat_map(|words| forgotten.passages(words, None))
    {
        let shown = text::clip(&secrets::mask(passage), 30);
        if !matches.contains(&shown) {
            matches.push(shown);
        }
    }
    let examples: String = matches.iter().take(EXAMPLES).map(|shown| format!("\n• {shown}")).collect();
    let more = matches
        .len()
        .checked_sub(EXAMPLES + 1)
        .map(|more| format!("\n…and {} more", more + 1))
        .unwrap_or_default();
    match matches.len() {
        0 => Report::new("Nothing that is kept holds that text.", ()),
        _ => Report::new(
            format!(
                "These sentences would go:{examples}{more}\nTo remove them for good: /index forget {text} {CONFIRM}"
            ),
            (),
        ),
    }
}
