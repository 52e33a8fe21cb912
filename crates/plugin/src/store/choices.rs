//! Which project each chat is in, and what has been handed over: one file for the whole gateway.

use ports::{Durability, Result};
use project::{Choices, DEFAULT_PROJECT, ProjectId, Timeline};

use super::projects::Projects;
use super::record::Record;
use super::runs::Run;
use crate::chat::Chat;
use crate::host::ChatKind;

/// If they can't be read no message may be, or one project's would be filed under another.
pub fn load(chat: &Chat) -> Result<Choices> {
    record(chat).peek_versioned()
}

/// Saves what a change makes of them.
pub fn change<T>(chat: &Chat, change: impl FnOnce(&mut Choices) -> Result<T>) -> Result<T> {
    let before: Choices = record(chat).load_versioned()?;
    let mut choices = before.clone();
    let result = change(&mut choices)?;
    if choices != before {
        record(chat).save_versioned(&choices);
    }
    Ok(result)
}

/// The projects that a session has been in. A run has one: that of whoever started it.
pub fn timeline(chat: &Chat) -> Result<Timeline> {
    match ChatKind::of(chat.key) {
        ChatKind::Run => Ok(Timeline::only(match Run::load(chat).project {
            Some(project) => project,
            None => {
                timeline(&chat.beside(&chat.main_key(chat.agent().unwrap_or_default())))?.current().clone()
            }
        })),
        _ => timeline_in(chat, &load(chat)?),
    }
}

/// A chat's, by choices that may not be saved yet.
pub(crate) fn timeline_in(chat: &Chat, choices: &Choices) -> Result<Timeline> {
    let first =
        Projects::of(chat)?.map_or(ProjectId::first_named(DEFAULT_PROJECT), |projects| projects.first());
    Ok(choices.timeline(chat.key, chat.agent().unwrap_or_default(), first))
}

/// The same, if the chat has ever left its first project. Most have not, and this spares them the rest.
pub(crate) fn switches(chat: &Chat) -> Result<Option<Timeline>> {
    let choices = load(chat)?;
    let has_moved = ChatKind::of(chat.key) != ChatKind::Run
        && choices.has_moved(chat.key, chat.agent().unwrap_or_default());
    has_moved.then(|| timeline_in(chat, &choices)).transpose()
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::new(chat, format!("{}/choices.json", chat.root()), Durability::Precious)
}
