//! Removes a text from each place where it was found.

use archive::{Archive, StoredRow};
use index::{Backlog, Indexes};
use locale::say;
use plugin::Chat;
use plugin::host::ChatKind;
use plugin::store::projects::Projects;
use plugin::store::{backlog, daily_notes, editor, forgotten, indexes, reports};
use ports::{Fault, Result};
use transcript::Forgotten;

use super::search::{Search, state};

/// Returns the places that are known still to have it.
pub(super) fn all(search: Search) -> Result<Vec<String>> {
    let Search { chat, gone, .. } = &search;
    let (home, others): (_, Vec<Chat>) = (search.home(), search.other_chats().collect());
    // What was said only in incognito leaves no trace on the disk, not even as a hash.
    let goes_beyond =
        search.is_owners && (!chat.is_incognito() || !others.is_empty() || search.is_in_projects());

    // The tombstones come first: whatever fails after them, the text is not read from a transcript again.
    forgotten::add(chat, gone.tombstones.iter().copied())?;
    if goes_beyond {
        let direct = search.others.iter().filter(|key| !ChatKind::of(key).is_owners_side());
        let sessions = direct.map(|key| Some(chat.beside(key).id())).chain([None]);
        let copies = |session| gone.tombstones.iter().map(move |tombstone| tombstone.with_session(session));
        forgotten::add(&home, sessions.flat_map(copies))?;
    }

    let mut copies = Vec::new();
    let chats =
        [(*chat, &search.own_rows)].into_iter().chain(others.iter().map(|other| (other, &search.other_rows)));
    for (chat, rows) in chats {
        copies.extend(chat.tolerate(session(chat, rows, gone)).is_none().then(|| chat.folder()));
    }
    for folder in search.workspaces().iter().filter(|_| goes_beyond) {
        copies.extend(workspace(&home, folder, gone)?);
    }
    archive(chat, &search.own_rows, gone)?;
    if goes_beyond {
        reports::forget(&home, gone)?;
        archive(&home, &search.other_rows, gone)?;
    }
    copies.extend(
        Archive::damaged_copy(chat.host.files, &chat.root())
            .map(|path| say!(chat.locale, "perhaps {path} (delete it)", path)),
    );
    Ok(copies)
}

fn session(chat: &Chat, rows: &[StoredRow], gone: &Forgotten) -> Result<()> {
    // The editor may have put the text in other words, so it reads those messages again.
    let own = rows.iter().filter(|stored| stored.session == chat.key).filter_map(|stored| stored.row.number);
    let mut editions = editor::load_journal(chat)?;
    let stored = editions.clone();
    if let Some(first) = own.min() {
        editions.unread(first);
    }
    editions.forget(gone);
    // Either way the projects are fed first, since another chat may open before this one has a ledger again.
    for session in state(chat).in_each_project() {
        let mut indexes = indexes::open(chat, &session);
        if editions != stored {
            indexes.take_back_editions(editions.clone());
        } else if session.ledger.has_talk() {
            indexes.promote();
        }
        indexes.forget(gone);
        chat.tolerate(indexes::save_project(chat, &mut indexes));
    }
    if editions != stored {
        editor::save_journal(chat, &editions);
    }
    let session = &state(chat);
    let mut indexes = indexes::open(chat, session);
    indexes.forget(gone);

    // The next sync rebuilds the ledger without the text; until then there is none to show it.
    let wiped = session.wiped();
    wiped.save(chat);
    backlog::save(chat, &Backlog::default());
    indexes::clean_damaged_copy(chat, gone);
    let damage = indexes.journal_damage.clone();
    indexes::save_session(chat, &mut Indexes { ledger: &wiped.ledger, ..indexes });
    damage.map_or(Ok(()), |reason| Err(Fault(reason)))
}

/// Cleans each project, and what we wrote in the daily notes. Returns the files that still have the text.
fn workspace(chat: &Chat, workspace: &str, gone: &Forgotten) -> Result<Vec<String>> {
    let projects = Projects::at(chat, workspace)?;
    let mut paths = vec!["MEMORY.md".to_owned()];
    for name in projects.names() {
        if let Some(mut file) = chat.tolerate(projects.open(&name)).filter(|file| !file.is_blank()) {
            file.project.forget(gone);
            chat.tolerate(projects.save(&mut file));
            paths.extend(daily_notes::forget(chat, workspace, &file.project, gone)?);
        }
        projects.clean_damaged_copies(&name, gone)?;
        paths.push(project::ProjectFile::path_of(&name));
    }
    text::order::by(&mut paths, Ord::cmp);
    paths.dedup();
    paths.retain(|path| matches!(chat.host.files.text(workspace, path), Ok(Some(text)) if gone.is_in(&text)));
    Ok(paths)
}

fn archive(chat: &Chat, rows: &[StoredRow], gone: &Forgotten) -> Result<()> {
    let mut rows = rows.to_vec();
    for StoredRow { row, .. } in &mut rows {
        row.body = gone.redact(&row.body, None).unwrap_or_default();
    }
    chat.archive().and_then(|archive| archive.rewrite(&rows)).map_err(|reason| {
        Fault(say!(
            chat.locale,
            "It is gone from the indexes, but the archive can't be written: {reason}. Try again.",
            reason
        ))
    })
}
