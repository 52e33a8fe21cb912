//! `project` and `handover`: which project a chat is in, and who else has it.

mod handover;
mod menu;
mod name;

use locale::say;
use ports::{Fault, Result};
use project::{DEFAULT_PROJECT, ProjectRef};
use serde_json::json;

pub(super) use self::handover::run as hand_over;
use self::menu::{Entry, Menu};
use super::button::{self, Button, Press};
use super::report::Report;
use plugin::Chat;
use plugin::host::ChatKind;
use plugin::store::{Runtime, SessionState, choices, indexes, roster};

const MAX_BUTTONS: usize = 12;

pub(super) fn run(chat: &Chat, session: &SessionState, typed: &str) -> Result<Report> {
    let mut menu = Menu::open(chat, session)?;
    if typed.is_empty() {
        return Ok(list(&menu));
    }
    if let Some(known) = menu.find(typed).cloned() {
        return switch(&mut menu, session, &known, false);
    }
    let (verb, rest) = typed.split_once(' ').map_or((typed, ""), |(verb, rest)| (verb, rest.trim()));
    match verb.to_lowercase().as_str() {
        "list" if rest.is_empty() => Ok(list(&menu)),
        "new" | "rename" | "archive" if rest.is_empty() => {
            Err(Fault(say!(chat.locale, "Give a name: /index project {verb} NAME", verb)))
        }
        "new" => start(&mut menu, session, rest),
        "rename" => rename(menu.for_managing(session)?, rest),
        "archive" => archive(menu.for_managing(session)?, rest),
        _ => {
            name::check_meant(chat, typed, menu.entries.iter().map(|entry| entry.name.as_str()))?;
            start(&mut menu, session, typed)
        }
    }
}

/// The button of a project in the list, if that is still there.
pub(super) fn choose(chat: &Chat, session: &SessionState, pressed: &str) -> Result<Option<Report>> {
    let mut menu = Menu::open(chat, session)?;
    let entry = menu.entries.iter().find(|entry| !entry.is_archived && button::seal(&entry.name) == pressed);
    entry.cloned().map(|entry| switch(&mut menu, session, &entry, false)).transpose()
}

fn list(menu: &Menu) -> Report {
    let locale = menu.chat.locale;
    let line = |entry: &Entry| {
        let borrowers = menu.borrowers(&entry.project);
        let notes = [
            (entry.project == menu.current.project).then(|| say!(locale, "in use")),
            (!borrowers.is_empty())
                .then(|| say!(locale, "shared with {agents}", agents = borrowers.join(", "))),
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
            .map(|names| format!("\n{}", say!(locale, "Archived: {names}", names = names.join(", ")))),
    );
    let data = json!({ "projects": names(false), "archived": names(true), "active": menu.current.name });
    let report = Report::new(format!("{}:{text}\n{}", say!(locale, "Projects"), name::usage(locale)), data);
    let others = names(false).into_iter().filter(|name| *name != menu.current.name).take(MAX_BUTTONS);
    others.fold(report, |report, name| {
        report.with_row([Button::pressing(name, &Press::Project { seal: &button::seal(name) })])
    })
}

fn start(menu: &mut Menu, session: &SessionState, name: &str) -> Result<Report> {
    menu.check_free(name)?;
    let entry =
        Entry { name: name.to_owned(), project: menu.own.catalogue.id_of(name).into(), is_archived: false };
    menu.own.catalogue.name(entry.project.id, name);
    menu.own.save(&mut menu.own.open(name)?)?;
    switch(menu, session, &entry, true)
}

fn switch(
    menu: &mut Menu,
    session: &SessionState,
    Entry { name, project, .. }: &Entry,
    is_new: bool,
) -> Result<Report> {
    let chat = menu.chat;
    if ChatKind::of(chat.key) == ChatKind::Run {
        return Err(Fault(say!(
            chat.locale,
            "A job or a subagent stays in the project in which it was started."
        )));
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
    let sentences = [
        Some(match is_new {
            true => say!(chat.locale, "Started project {name}, in this chat.", name),
            false => say!(chat.locale, "Switched to project {name}, in this chat.", name),
        }),
        (*project != menu.current.project).then(|| match Runtime::load(chat).command_line {
            Some(backend) => say!(
                chat.locale,
                "{backend} keeps this chat's history itself, so type /new to leave {left} behind.",
                backend,
                left = menu.current.name
            ),
            None => say!(
                chat.locale,
                "What was said in {left} is parked until you switch back.",
                left = menu.current.name
            ),
        }),
    ];
    Ok(Report::new(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "), json!({ "active": name })))
}

/// Takes `NEW` for the project in use, or `OLD NEW`.
fn rename(mut menu: Menu, typed: &str) -> Result<Report> {
    let chat = menu.chat;
    let named =
        typed.rmatch_indices(' ').find_map(|(at, _)| Some((menu.find(&typed[..at])?, typed[at..].trim())));
    let (old, new) = match named {
        Some((old, new)) => (old.clone(), new.strip_prefix("to ").unwrap_or(new)),
        None if !typed.contains(' ') => (menu.current.clone(), typed),
        None => {
            return Err(Fault(say!(
                chat.locale,
                "No project is named so. Type /index project rename OLD NEW."
            )));
        }
    };
    let id = old.own_id(chat)?;
    match new.to_lowercase() == old.name.to_lowercase() && old.name != DEFAULT_PROJECT {
        true => name::check(chat, new)?,
        false => menu.check_free(new)?,
    }
    menu.own.rename(id, new)?;
    Ok(Report::new(
        say!(chat.locale, "Project {old} is now {new}.", old = old.name, new),
        json!({ "renamed": old.name, "to": new }),
    ))
}

/// Its file and its history stay, and the chats that are in it go back to the ones that they were in before.
fn archive(mut menu: Menu, name: &str) -> Result<Report> {
    let chat = menu.chat;
    let entry = menu
        .find(name)
        .ok_or_else(|| Fault(say!(chat.locale, "No project is named {name}.", name = text::clip(name, 12))))?
        .clone();
    let id = entry.own_id(chat)?;
    if entry.name == DEFAULT_PROJECT {
        return Err(Fault(say!(chat.locale, "The default project can't be archived. Rename it first.")));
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
    let text = say!(
        chat.locale,
        "Archived project {name}. Its file stays, and /index project {name} brings it back.",
        name = entry.name
    );
    Ok(Report::new(text, json!({ "archived": entry.name })))
}
