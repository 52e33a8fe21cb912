//! `project` and `handover`: which project a chat is in, and who else has it.

mod handover;
mod menu;
mod name;

use ports::{Result, fault};
use project::{DEFAULT_PROJECT, ProjectRef};
use serde_json::json;

pub(super) use self::handover::run as hand_over;
use self::menu::{Entry, Menu};
use self::name::USAGE;
use super::report::Report;
use plugin::Chat;
use plugin::host::ChatKind;
use plugin::store::{SessionState, choices, indexes, roster};

pub(super) fn run(chat: &Chat, session: &SessionState, typed: &str) -> Result<Report> {
    let mut menu = Menu::open(chat, session)?;
    if typed.is_empty() {
        return Ok(list(&menu));
    }
    if let Some(known) = menu.find(typed).cloned() {
        return switch(&mut menu, session, &known, "Switched to");
    }
    let (verb, rest) = typed.split_once(' ').map_or((typed, ""), |(verb, rest)| (verb, rest.trim()));
    match verb.to_lowercase().as_str() {
        "list" if rest.is_empty() => Ok(list(&menu)),
        "new" | "rename" | "archive" if rest.is_empty() => {
            Err(fault!("Give a name: /index project {verb} NAME"))
        }
        "new" => start(&mut menu, session, rest),
        "rename" => rename(menu.for_managing(session)?, rest),
        "archive" => archive(menu.for_managing(session)?, rest),
        _ => {
            name::check_meant(typed, menu.entries.iter().map(|entry| entry.name.as_str()))?;
            start(&mut menu, session, typed)
        }
    }
}

fn list(menu: &Menu) -> Report {
    let line = |entry: &Entry| {
        let borrowers = menu.borrowers(&entry.project);
        let notes = [
            (entry.project == menu.current.project).then(|| "in use".to_owned()),
            (!borrowers.is_empty()).then(|| format!("shared with {}", borrowers.join(", "))),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        format!("\n• {}{}", entry.name, if notes.is_empty() { notes } else { format!(" ({notes})") })
    };
    let names = |is_archived| {
        let entries = menu.entries.iter().filter(move |entry| entry.is_archived == is_archived);
        entries.map(|entry| entry.name.as_str()).collect::<Vec<_>>()
    };
    let mut text: String = menu.entries.iter().filter(|entry| !entry.is_archived).map(line).collect();
    text.extend(
        Some(names(true))
            .filter(|names| !names.is_empty())
            .map(|names| format!("\nArchived: {}", names.join(", "))),
    );
    let data = json!({ "projects": names(false), "archived": names(true), "active": menu.current.name });
    Report::new(format!("Projects:{text}\n{USAGE}"), data)
}

fn start(menu: &mut Menu, session: &SessionState, name: &str) -> Result<Report> {
    menu.check_free(name)?;
    let entry =
        Entry { name: name.to_owned(), project: menu.own.catalogue.id_of(name).into(), is_archived: false };
    menu.own.catalogue.name(entry.project.id, name);
    menu.own.save(&mut menu.own.open(name)?)?;
    switch(menu, session, &entry, "Started")
}

fn switch(
    menu: &mut Menu,
    session: &SessionState,
    Entry { name, project, .. }: &Entry,
    verb: &str,
) -> Result<Report> {
    let chat = menu.chat;
    if ChatKind::of(chat.key) == ChatKind::Run {
        return Err(fault!("A job or a subagent stays in the project in which it was started."));
    }
    indexes::save(chat, &mut indexes::open(chat, session));
    if project.lender.is_none() {
        menu.own.catalogue.name(project.id, name);
        menu.own.catalogue.set_archived(project.id, false);
        menu.own.save_catalogue();
    }
    choices::change(chat, |choices| {
        choices.switch_chat(chat.key, chat.now(), project.clone());
        Ok(())
    })?;
    let switched = SessionState::load(chat)?;
    indexes::save_session(chat, &mut indexes::open(chat, &switched));
    let parked = match *project == menu.current.project {
        true => String::new(),
        false => format!(" What was said in {} is parked until you switch back.", menu.current.name),
    };
    Ok(Report::new(format!("{verb} project {name}, in this chat.{parked}"), json!({ "active": name })))
}

/// Takes `NEW` for the project in use, or `OLD NEW`.
fn rename(mut menu: Menu, typed: &str) -> Result<Report> {
    let named =
        typed.rmatch_indices(' ').find_map(|(at, _)| Some((menu.find(&typed[..at])?, typed[at..].trim())));
    let (old, new) = match named {
        Some((old, new)) => (old.clone(), new.strip_prefix("to ").unwrap_or(new)),
        None if !typed.contains(' ') => (menu.current.clone(), typed),
        None => return Err(fault!("No project is named so. Type /index project rename OLD NEW.")),
    };
    let id = old.own_id()?;
    match new.to_lowercase() == old.name.to_lowercase() && old.name != DEFAULT_PROJECT {
        true => name::check(new)?,
        false => menu.check_free(new)?,
    }
    menu.own.rename(id, new)?;
    Ok(Report::new(format!("Project {} is now {new}.", old.name), json!({ "renamed": old.name, "to": new })))
}

/// Its file and its history stay, and the chats that are in it go back to the ones that they were in before.
fn archive(mut menu: Menu, name: &str) -> Result<Report> {
    let entry =
        menu.find(name).ok_or_else(|| fault!("No project is named {}.", text::clip(name, 12)))?.clone();
    let (chat, id) = (menu.chat, entry.own_id()?);
    if entry.name == DEFAULT_PROJECT {
        return Err(fault!("The default project can't be archived. Rename it first."));
    }
    roster::catch_up(chat, &entry.project)?;
    menu.own.catalogue.name(id, &entry.name);
    menu.own.catalogue.set_archived(id, true);
    menu.own.save_catalogue();
    choices::change(chat, |choices| {
        let neighbours =
            chat.agents().into_iter().filter(|agent| chat.workspace_of(Some(agent)) == chat.workspace());
        for agent in neighbours.chain(chat.agent()) {
            let lent = ProjectRef { id, lender: Some(agent.to_owned()) };
            let borrowers: Vec<_> =
                choices.handovers.extract_if(.., |handover| handover.project == lent).collect();
            borrowers.iter().try_for_each(|ended| menu::vacate(chat, choices, &ended.borrower, &lent))?;
            menu::vacate(chat, choices, agent, &entry.project)?;
        }
        Ok(())
    })?;
    let text =
        format!("Archived project {0}. Its file stays, and /index project {0} brings it back.", entry.name);
    Ok(Report::new(text, json!({ "archived": entry.name })))
}
