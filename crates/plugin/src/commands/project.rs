//! `project`: lists the workspace's projects, or starts or switches to one.

use ports::{Result, fault};
use serde_json::json;

use super::report::Report;
use crate::chat::Chat;
use crate::store::projects::Projects;
use crate::store::{SessionState, indexes};

const NAME_CHARACTERS: usize = 40;

pub(super) fn run(chat: &Chat, session: &SessionState, name: &str) -> Result<Report> {
    let projects = Projects::of(chat).filter(|_| chat.is_owners(&session.voices) && !chat.is_incognito());
    let projects = projects.ok_or_else(|| fault!("Projects are managed from the owner's own chat."))?;
    let (names, active) = (projects.names(), projects.active()?);
    if name.is_empty() {
        return Ok(list(&names, &active));
    }
    if name.chars().count() > NAME_CHARACTERS
        || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
    {
        return Err(fault!(
            "A project's name is a folder's: up to {NAME_CHARACTERS} letters, digits, spaces, - and _."
        ));
    }
    let known = names.iter().find(|known| known.to_lowercase() == name.to_lowercase());
    let name = known.map_or(name, String::as_str);

    // What this chat has done so far belongs to the project that it was done in.
    indexes::save(chat, &mut indexes::open(chat, session));
    let mut file = projects.open(name)?;
    file.project.skip(chat.key, &session.ledger);
    projects.save(&mut file)?;
    projects.activate(name);
    let verb = if known.is_some() { "Switched to" } else { "Started" };
    let text = format!("{verb} project {name}, in {}. /new opens a conversation with it.", file.path());
    Ok(Report::new(text, json!({ "active": name })))
}

fn list(names: &[String], active: &str) -> Report {
    let line = |name: &String| format!("\n• {name}{}", if name == active { " (in use)" } else { "" });
    let lines: String = names.iter().map(line).collect();
    let text = format!("Projects:{lines}\n/index project NAME starts or switches.");
    Report::new(text, json!({ "projects": names, "active": active }))
}
