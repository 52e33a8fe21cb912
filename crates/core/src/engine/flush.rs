//! A memory flush without a model: the project's new lines go into the day's note, where the host's
//! `memory_search` finds them.

use ilang::SessionIndex;

use super::scope::Scope;
use crate::journal::forgotten::Forgotten;
use crate::project::Line;
use crate::project::store::Opened;
use crate::protocol::{Change, Flow, Halt, Io};

const HEADING: &str = "## From the session index";
const STATE: &str = "memory/conversation-state.md";
/// Tells our file from one of that name that the user wrote.
const STATE_MARK: &str = "<!-- Written by session-index. Remove this line to keep your own changes. -->";

pub(super) fn write(io: &mut Io, scope: &Scope, opened: &mut Opened, index: &SessionIndex) -> Flow<()> {
    let workspace = scope.host.workspace_dir.as_deref().unwrap_or_default();
    let (lines, journal) = (&opened.project.lines, &mut opened.project.journal);
    // A next step is soon out of date, and a daily note is never revised.
    let is_new =
        |line: &&Line| !matches!(line, Line::Next(_)) && !journal.flushed.contains(&line.fingerprint());
    let new: Vec<&Line> = lines.iter().filter(is_new).collect();
    if !new.is_empty() {
        let path = daily_note(&scope.today());
        let note = io.text(workspace, &path)?.unwrap_or_default();
        let is_under_heading = note.lines().rfind(|line| line.starts_with('#')) == Some(HEADING);
        let gap = if note.is_empty() || note.ends_with('\n') { "" } else { "\n" };
        let heading = if is_under_heading {
            String::new()
        } else {
            format!("{}{HEADING}\n", if note.is_empty() { "" } else { "\n" })
        };
        // After a crash the note may have lines that the journal does not know of.
        let bullets: String =
            new.iter().map(|line| bullet(line)).filter(|line| !note.contains(line)).collect();
        if !bullets.is_empty() {
            io.change(workspace, Change::Append { path, text: format!("{gap}{heading}{bullets}") })?
                .map_err(Halt::Fault)?;
        }
        journal.flushed.extend(new.iter().map(|line| line.fingerprint()));
        journal.flushed_days.insert(scope.today());
    }

    if io.text(workspace, STATE)?.is_none_or(|text| text.starts_with(STATE_MARK)) {
        let next = index.todo.first().and_then(|task| task.task.as_deref());
        let facts =
            [("Topic", index.meta.topic.as_deref()), ("Next step", next), ("Index", Some(&*opened.path))];
        let facts: String =
            facts.iter().filter_map(|(label, value)| Some(format!("- {label}: {}\n", (*value)?))).collect();
        let text = format!("{STATE_MARK}\n# Conversation state, {}\n{facts}", scope.today());
        io.change(workspace, Change::Write { path: STATE.to_owned(), text })?.map_err(Halt::Fault)?;
    }
    Ok(())
}

fn daily_note(day: &str) -> String {
    format!("memory/{day}.md")
}

fn bullet(line: &Line) -> String {
    let key =
        if let Line::Fact(fact) = line { fact.key.as_deref().map(|key| format!(" ({key})")) } else { None };
    format!("- {}{}: {}\n", line.kind(), key.unwrap_or_default(), line.words())
}

/// Takes forgotten lines out of what the flush wrote, and leaves the user's own lines alone. Returns the notes
/// that still hold the text.
pub(crate) fn forget(
    io: &mut Io,
    workspace: &str,
    opened: &Opened,
    forgotten: &Forgotten,
) -> Flow<Vec<String>> {
    let days = opened.project.journal.flushed_days.iter().map(|day| daily_note(day));
    let mut remaining = Vec::new();
    for path in days.chain([STATE.to_owned()]) {
        let Some(note) = io.text(workspace, &path)? else { continue };
        let mut is_ours = note.starts_with(STATE_MARK);
        let kept = note.split_inclusive('\n').filter(|line| {
            if line.starts_with('#') && path != STATE {
                is_ours = line.trim_end() == HEADING;
            }
            !is_ours || forgotten.passages(line, None).is_empty()
        });
        let text: String = kept.collect();
        remaining.extend((!forgotten.passages(&text, None).is_empty()).then(|| path.clone()));
        if text != note {
            io.change(workspace, Change::Write { path, text })?.map_err(Halt::Fault)?;
        }
    }
    Ok(remaining)
}
