//! Reads and writes what a session's indexes are made of: its journal, its `SESSION_INDEX.md` and its project.
//!
//! They must be opened and written back in one call, or another chat's change to the project could be lost.

use index::{Indexes, SessionJournal};
use ports::{Durability, Fault, Result};
use transcript::Forgotten;

use super::projects::Projects;
use super::record::Record;
use super::{SessionState, daily_notes, editor};
use crate::chat::Chat;

const FILE: &str = "SESSION_INDEX.md";

pub(crate) fn load_journal(chat: &Chat) -> Result<SessionJournal> {
    journal(chat).load_versioned()
}

/// Reads the journal, the edits made in the session's file, and the project. What can't be read is reported,
/// and the session's own index is made without it.
pub(crate) fn open<'a>(chat: &Chat<'a>, session: &'a SessionState) -> Indexes<'a> {
    let journal = load_journal(chat);
    let editions = chat.tolerate(editor::load_journal(chat)).unwrap_or_default();
    let mut indexes = Indexes {
        session_key: chat.key,
        ledger: &session.ledger,
        journal_damage: journal.as_ref().err().map(Fault::to_string),
        journal: chat.tolerate(journal).unwrap_or_default(),
        editions: if editor::is_on(chat) { editions } else { editions.rules_alone() },
        project_file: None,
        budget: chat.settings.budget,
        project_budget: chat.settings.project_budget,
    };
    read_back(chat, &mut indexes);
    indexes.journal.mask_secrets();
    if let Some(projects) = Projects::of(chat).filter(|_| chat.shares_project(&session.voices)) {
        indexes.project_file = chat.tolerate(projects.active().and_then(|name| projects.open(&name)));
    }
    indexes.review_strikes(chat.now(), true);
    indexes
}

/// The same, but it fails if a change to the journal could not be kept.
pub(crate) fn open_to_change<'a>(chat: &Chat<'a>, session: &'a SessionState) -> Result<Indexes<'a>> {
    let indexes = open(chat, session);
    indexes.journal_damage.clone().map_or(Ok(indexes), |reason| Err(Fault(reason)))
}

/// Promotes the session into the project, and writes both back.
pub(crate) fn save(chat: &Chat, indexes: &mut Indexes) {
    save_session(chat, indexes);
    indexes.promote();
    chat.tolerate(save_project(chat, indexes));
}

/// Writes the session's file and its journal.
pub(crate) fn save_session(chat: &Chat, indexes: &mut Indexes) {
    // Without the journal, the next reading could not tell what we wrote from the owner's edits.
    if indexes.journal_damage.is_some() {
        return;
    }
    indexes.review_strikes(chat.now(), false);
    // After a crash between the two writes, what we changed in the file would pass for the owner's edits. So for
    // that moment the journal says that it does not know the file.
    if indexes.journal.forget_file() {
        save_journal(chat, indexes);
    }
    file(chat).save_text(&indexes.write_file());
    save_journal(chat, indexes);
}

/// Writes the project back, unless the session must leave no trace.
pub(crate) fn save_project(chat: &Chat, indexes: &mut Indexes) -> Result<()> {
    indexes.review_strikes(chat.now(), false);
    let project = Projects::of(chat).zip(indexes.project_file.as_mut()).filter(|_| !chat.is_incognito());
    let Some((projects, file)) = project else { return Ok(()) };
    chat.tolerate(daily_notes::mask_once(chat, file));
    projects.save(file)
}

/// Takes the lines that hold a forgotten text out of the copy of a damaged file.
pub(crate) fn clean_damaged_copy(chat: &Chat, forgotten: &Forgotten) {
    let copy = damaged_copy(chat);
    if let Some(text) = copy.text() {
        copy.save_text(&forgotten.without_lines(&text, None));
    }
}

fn read_back(chat: &Chat, indexes: &mut Indexes) {
    let file = file(chat);
    let Some(text) = indexes.journal.has_written().then(|| file.text()).flatten() else { return };
    let found = indexes.read_back(&text);
    if let Some(damage) = found.damage {
        let backup = damaged_copy(chat);
        let kept = format!("what could be read is kept, and the file as it was is {}", backup.path);
        chat.host.log.fault(&format!("{}:{damage}; {kept}", file.path));
        backup.save_text(&text);
    }
    if found.has_edits {
        save_journal(chat, indexes);
    }
}

fn save_journal(chat: &Chat, indexes: &Indexes) {
    journal(chat).save_versioned(&indexes.journal);
}

fn damaged_copy<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, &format!("{FILE}.damaged"), Durability::Rebuildable)
}

fn journal<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, "journal.json", Durability::Precious)
}

fn file<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, FILE, Durability::Precious)
}
