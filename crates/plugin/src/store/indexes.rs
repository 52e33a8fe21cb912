//! Reads and writes what a session's indexes are made of: its journal, its `SESSION_INDEX.md` and its project.
//!
//! They must be opened and written back in one call, or another chat's change to the project could be lost.

use index::{Indexes, Seat, SessionJournal};
use ports::{Durability, Fault, Result};
use project::{DEFAULT_PROJECT, ProjectRef};
use transcript::Forgotten;

use super::projects::Projects;
use super::record::Record;
use super::runs::Run;
use super::{SessionState, choices, daily_notes, editor};
use crate::chat::Chat;
use crate::host::ChatKind;

const FILE: &str = "SESSION_INDEX.md";

pub(crate) fn load_journal(chat: &Chat) -> Result<SessionJournal> {
    journal(chat).load_versioned()
}

/// Reads the journal, the edits made in the session's file, and the ledger's project. What can't be read is reported,
/// and the session's own index is made without it.
pub fn open<'a>(chat: &Chat<'a>, session: &'a SessionState) -> Indexes<'a> {
    let journal = load_journal(chat);
    let editions = chat.tolerate(editor::load_journal(chat)).unwrap_or_default();
    let mut indexes = Indexes {
        session_key: chat.key,
        ledger: &session.ledger,
        journal_damage: journal.as_ref().err().map(Fault::to_string),
        journal: chat.tolerate(journal).unwrap_or_default(),
        editions: if editor::is_on(chat) { editions } else { editions.rules_alone() },
        project_file: None,
        everywhere: None,
        seat: Seat::default(),
        budget: chat.settings.budget,
        project_budget: chat.settings.project_budget,
    };
    read_back(chat, &mut indexes);
    indexes.journal.turn_to(session.ledger.shelf());
    indexes.journal.mask_secrets();
    chat.tolerate(open_project(chat, session, &mut indexes));
    indexes.review_strikes(chat.now(), true);
    indexes
}

/// The ledger's project, if the session may see any of it.
pub(crate) fn project_of(chat: &Chat, session: &SessionState) -> Result<Option<ProjectRef>> {
    if !chat.shares_project(&session.voices) {
        return Ok((ChatKind::of(chat.key) == ChatKind::Run).then(|| Run::load(chat).project).flatten());
    }
    let project = choices::timeline(chat)?.on_shelf(session.ledger.shelf()).cloned();
    let choices = choices::load(chat)?;
    Ok(project.filter(|project| choices.allows(chat.agent().unwrap_or_default(), project)))
}

fn open_project(chat: &Chat, session: &SessionState, indexes: &mut Indexes) -> Result<()> {
    let Some(project) = project_of(chat, session)? else { return Ok(()) };
    let Some(projects) = Projects::holding(chat, &project)? else { return Ok(()) };
    indexes.project_file = Some(projects.open(&projects.name_of(project.id)?)?);
    let own = chat.workspace().filter(|own| *own != projects.workspace);
    indexes.seat = Seat {
        salt: project.id.0 ^ text::hash(projects.workspace.as_bytes()),
        has_rules_alone: !chat.shares_project(&session.voices),
        workspaces: own.map(|own| (own.to_owned(), projects.workspace)),
    };
    indexes.everywhere = Some(Projects::everywhere(chat)?.open(DEFAULT_PROJECT)?);
    Ok(())
}

/// The same, but it fails if a change to the journal could not be kept.
pub fn open_to_change<'a>(chat: &Chat<'a>, session: &'a SessionState) -> Result<Indexes<'a>> {
    let indexes = open(chat, session);
    indexes.journal_damage.clone().map_or(Ok(indexes), |reason| Err(Fault(reason)))
}

/// Promotes the session into the project, and writes both back.
pub fn save(chat: &Chat, indexes: &mut Indexes) {
    save_session(chat, indexes);
    indexes.promote();
    chat.tolerate(save_project(chat, indexes));
}

/// Writes the session's file and its journal.
pub fn save_session(chat: &Chat, indexes: &mut Indexes) {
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

/// Writes the project back, unless the session must leave no trace in it.
pub fn save_project(chat: &Chat, indexes: &mut Indexes) -> Result<()> {
    indexes.review_strikes(chat.now(), false);
    let Indexes { project_file, everywhere, seat, .. } = indexes;
    let lenders = seat.workspaces.as_ref().map(|(_, lenders)| lenders.as_str());
    let project = lenders.or(chat.workspace()).zip(project_file.as_mut());
    let Some((workspace, file)) = project.filter(|_| !chat.is_incognito() && !seat.has_rules_alone) else {
        return Ok(());
    };
    if lenders.is_none() {
        chat.tolerate(daily_notes::mask_once(chat, file));
    }
    if let Some(file) = everywhere.as_mut().filter(|file| !file.is_blank()) {
        Projects::everywhere(chat)?.save(file)?;
    }
    Projects::at(chat, workspace)?.save(file)
}

/// Changes what a session's journal has of one of its projects.
pub(crate) fn change_journal(
    chat: &Chat,
    shelf: u64,
    change: impl FnOnce(&mut SessionJournal),
) -> Result<()> {
    let mut stored = load_journal(chat)?;
    let in_file = stored.shelf();
    stored.turn_to(shelf);
    change(&mut stored);
    stored.turn_to(in_file);
    journal(chat).save_versioned(&stored);
    Ok(())
}

/// Takes the lines that hold a forgotten text out of the copy of a damaged file.
pub fn clean_damaged_copy(chat: &Chat, forgotten: &Forgotten) {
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
