//! A memory flush without a model: the project's new lines go into the day's note, where the host's
//! `memory_search` finds them.

use index::Indexes;
use ports::{Durability, Result};
use project::{Project, ProjectFile, ProjectLine};
use text::secrets;
use transcript::Forgotten;

use super::record::Record;
use crate::chat::Chat;

const HEADING: &str = "## From the session index";
const STATE: &str = "memory/conversation-state.md";
/// Tells our file from one of that name that the user wrote.
const STATE_MARK: &str = "<!-- Written by session-index. Remove this line to keep your own changes. -->";

/// Writes the day's note and the conversation's state. The project notes which lines it has given, and must be
/// saved after.
pub(crate) fn flush(chat: &Chat, indexes: &mut Indexes) -> Result<()> {
    let index = indexes.session_index();
    let Some((workspace, file)) = chat.workspace().zip(indexes.project_file.as_mut()) else { return Ok(()) };
    if file.project.unflushed().next().is_some() {
        append(chat, workspace, &file.project)?;
        file.project.flushed_on(chat.today());
    }

    let files = chat.host.files;
    if files.text(workspace, STATE)?.is_none_or(|text| text.starts_with(STATE_MARK)) {
        let next = index.todo.into_iter().next().and_then(|task| task.task);
        let facts = [("Topic", index.meta.topic), ("Next step", next), ("Index", Some(file.path()))];
        let facts: String =
            facts.into_iter().filter_map(|(label, value)| Some(format!("- {label}: {}\n", value?))).collect();
        files.write(
            workspace,
            STATE,
            &format!("{STATE_MARK}\n# Conversation state, {}\n{facts}", chat.today()),
        )?;
    }
    Ok(())
}

fn append(chat: &Chat, workspace: &str, project: &Project) -> Result<()> {
    let path = note_of(&chat.today());
    let note = chat.host.files.text(workspace, &path)?.unwrap_or_default();
    // After a crash the note may have lines that the journal does not know of.
    let bullets: String = project.unflushed().map(bullet).filter(|line| !note.contains(line)).collect();
    if bullets.is_empty() {
        return Ok(());
    }
    let gap = if note.is_empty() || note.ends_with('\n') { "" } else { "\n" };
    let heading = match note.lines().rfind(|line| line.starts_with('#')) {
        Some(HEADING) => String::new(),
        _ if note.is_empty() => format!("{HEADING}\n"),
        _ => format!("\n{HEADING}\n"),
    };
    chat.host.files.append(workspace, &path, &format!("{gap}{heading}{bullets}"))
}

fn note_of(day: &str) -> String {
    format!("memory/{day}.md")
}

fn bullet(line: &ProjectLine) -> String {
    let key = if let ProjectLine::Fact(fact) = line { fact.key.as_deref() } else { None };
    let key = key.map(|key| format!(" ({key})")).unwrap_or_default();
    format!("- {}{key}: {}\n", line.kind(), line.words())
}

/// Takes forgotten lines out of what the flush wrote. Returns the notes' paths.
pub fn forget(chat: &Chat, workspace: &str, project: &Project, forgotten: &Forgotten) -> Result<Vec<String>> {
    revise(chat, workspace, project, |line| forgotten.without_lines(line, None))
}

/// Masks the secrets that an earlier release left in what its flush wrote.
pub(super) fn mask_once(chat: &Chat, file: &ProjectFile) -> Result<()> {
    let name = format!("masked-{:016x}", text::hash(file.name.as_bytes()));
    let done = Record::of_workspace(chat, &name, Durability::Rebuildable);
    let has_notes = file.project.flushed_days().next().is_some();
    if let Some(workspace) = chat.workspace().filter(|_| has_notes && done.text().is_none()) {
        revise(chat, workspace, &file.project, secrets::mask)?;
        done.save_text("");
    }
    Ok(())
}

/// Changes each line that the flush wrote, and leaves the user's own alone. Returns the notes' paths.
fn revise(
    chat: &Chat,
    workspace: &str,
    project: &Project,
    change: impl Fn(&str) -> String,
) -> Result<Vec<String>> {
    let paths: Vec<String> = project.flushed_days().map(note_of).chain([STATE.to_owned()]).collect();
    for path in &paths {
        let Some(note) = chat.host.files.text(workspace, path)? else { continue };
        let mut is_ours = note.starts_with(STATE_MARK);
        let revised = note.split_inclusive('\n').map(|line| {
            if line.starts_with('#') && path != STATE {
                is_ours = line.trim_end() == HEADING;
            }
            if is_ours { change(line) } else { line.to_owned() }
        });
        let text: String = revised.collect();
        if text != note {
            chat.host.files.write(workspace, path, &text)?;
        }
    }
    Ok(paths)
}
