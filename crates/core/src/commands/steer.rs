//! `show`, `pin`, `unpin`, `fresh` and `project`: the owner's hand on the indexes.

use ilang::SessionIndex;
use serde_json::json;
use text::{secrets, tokens};

use super::Report;
use crate::engine::indexes::Indexes;
use crate::engine::scope::Scope;
use crate::engine::session::Session;
use crate::journal::fingerprint;
use crate::ledger::Item;
use crate::project::store::Shelf;
use crate::protocol::{Flow, Halt, Io};

const PIN_TOKENS: u32 = 120;
const NAME_CHARACTERS: usize = 40;
/// Telegram takes 4,096 characters in a message.
const MESSAGE_BYTES: usize = 3800;

fn refuse<T>(reason: impl Into<String>) -> Flow<T> {
    Err(Halt::Fault(reason.into()))
}

/// Both indexes: for a phone as plain lists, for a terminal as the model reads them.
pub(super) fn show(io: &mut Io, scope: &Scope, is_chat: bool) -> Flow<Report> {
    let session = Session::load(io, scope)?;
    let mut indexes = Indexes::open(io, scope, &session)?;
    if !is_chat {
        let text = indexes.summary(None);
        return Ok(Report::new(&*text, json!({ "text": text })));
    }
    indexes.merge();
    let brief = crate::select::Brief { budget: scope.settings.budget.min(1000), ..scope.brief(None) };
    let own = plain(&indexes.session_index(&indexes.ledger(), brief));
    let mut text = own.clone();
    if let Some((_, opened)) = indexes.project.as_ref().filter(|_| !session.is_clean_slate()) {
        let lines = opened.project.lines.iter().filter(|line| !own.contains(line.words()));
        let lines: String =
            lines.map(|line| format!("\n• {} {}", line.id().unwrap_or(line.kind()), line.words())).collect();
        text.extend((!lines.is_empty()).then(|| format!("\n\nProject {}{lines}", opened.name)));
    }
    if text.len() > MESSAGE_BYTES {
        text = format!("{}\n…", text::head(&text, MESSAGE_BYTES).rsplit_once('\n').unwrap_or_default().0);
    }
    Ok(Report::new(if text.is_empty() { "The index is empty so far." } else { text.trim() }, ()))
}

/// Each line after the id or the source by which `unpin` takes it.
fn plain(index: &SessionIndex) -> String {
    let line = |handle: &Option<String>, text: &Option<String>| {
        format!(
            "\n• {}",
            [handle, text].into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ")
        )
    };
    let sections: [(&str, String); 8] = [
        ("Goal", index.goal.primary.iter().map(|goal| format!(": {goal}")).collect()),
        ("Rules", index.rules.iter().map(|rule| line(&rule.id, &rule.desc)).collect()),
        ("To do", index.todo.iter().map(|task| line(&task.at, &task.task)).collect()),
        ("Decisions", index.decisions.iter().map(|decision| line(&decision.id, &decision.desc)).collect()),
        ("Risks", index.risks.iter().map(|risk| line(&risk.at, &risk.desc)).collect()),
        (
            "State",
            index
                .state
                .iter()
                .map(|fact| {
                    line(
                        &fact.at,
                        &fact
                            .key
                            .as_ref()
                            .zip(fact.value.as_ref())
                            .map(|(key, value)| format!("{key}: {value}")),
                    )
                })
                .collect(),
        ),
        ("Done", index.done.iter().map(|done| line(&done.at, &done.desc)).collect()),
        ("Files", index.artifacts.iter().map(|file| line(&file.at, &file.path)).collect()),
    ];
    let filled = sections.iter().filter(|(_, lines)| !lines.is_empty());
    filled.map(|(title, lines)| format!("{title}{lines}")).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn pin(io: &mut Io, scope: &Scope, text: &str) -> Flow<Report> {
    let text = text::one_line(&secrets::mask(text));
    if tokens::estimate(&text) > PIN_TOKENS {
        return refuse(
            "That is too long to pin: it goes into every index. Pin a sentence or two, or the path of a file that says the rest.",
        );
    }
    let session = Session::load(io, scope)?;
    let mut indexes = Indexes::open(io, scope, &session)?.writable()?;
    let id = indexes.journal.pin(text.clone(), session.ledger.messages.max(session.floor));
    if let Some((_, opened)) = &mut indexes.project {
        opened.project.journal.struck.remove(&fingerprint(&text));
    }
    indexes.promote(io, false)?;
    Ok(Report::new(format!("Pinned as {id}: {text}"), json!({ "id": id })))
}

/// Strikes the lines with an id, or from a message, out of both indexes.
pub(super) fn unpin(io: &mut Io, scope: &Scope, handle: &str) -> Flow<Report> {
    let session = Session::load(io, scope)?;
    let mut indexes = Indexes::open(io, scope, &session)?.writable()?;
    indexes.merge();
    let is_it = |name: &str| name.eq_ignore_ascii_case(handle);
    let is_named = |item: &&Item| item.id().map_or_else(|| is_it(&format!("m{}", item.at)), |id| is_it(&id));
    let mut struck: Vec<String> =
        indexes.ledger().items.iter().filter(is_named).map(|item| item.text.clone()).collect();
    if let Some((_, opened)) = &mut indexes.project {
        let own: Vec<u64> = struck.iter().map(|text| fingerprint(text)).collect();
        let lines =
            opened.project.strike(|line| line.id().is_some_and(is_it) || own.contains(&line.fingerprint()));
        struck.extend(
            lines
                .iter()
                .filter(|line| !own.contains(&line.fingerprint()))
                .map(|line| line.words().to_owned()),
        );
    }
    if struck.is_empty() {
        return refuse(format!(
            "No line is {}. /index show lists each with its id or source.",
            text::clip(handle, 8)
        ));
    }
    struck.iter().for_each(|text| indexes.journal.strike(fingerprint(text)));
    indexes.publish(io);
    indexes.save_project(io)?;
    let lines: String = struck.iter().map(|text| format!("\n• {text}")).collect();
    Ok(Report::new(format!("Struck from the next index on, for good:{lines}"), json!({ "struck": struck })))
}

pub(super) fn fresh(io: &mut Io, scope: &Scope) -> Flow<Report> {
    let session = Session::load(io, scope)?;
    let mut indexes = Indexes::open(io, scope, &session)?.writable()?;
    indexes.journal.slates.push(session.ledger.messages + 1);
    indexes.promote(io, false)?;
    Ok(Report::new(
        "The next /new starts with a clean slate: neither index is carried over. The archive and the project's file stay.",
        (),
    ))
}

/// Lists the workspace's projects, or starts or switches to one.
pub(super) fn project(io: &mut Io, scope: &Scope, name: &str) -> Flow<Report> {
    let session = Session::load(io, scope)?;
    let shelf = Shelf::of(scope).filter(|_| scope.is_owners_chat(&session) && !scope.is_incognito());
    let Some(shelf) = shelf else { return refuse("Projects are managed from the owner's own chat.") };
    let (names, active) = (shelf.names(io)?, shelf.active(io)?);
    if name.is_empty() {
        let lines: String = names
            .iter()
            .map(|name| format!("\n• {name}{}", if *name == active { " (in use)" } else { "" }))
            .collect();
        return Ok(Report::new(
            format!("Projects:{lines}\n/index project NAME starts or switches."),
            json!({ "projects": names, "active": active }),
        ));
    }
    if name.chars().count() > NAME_CHARACTERS
        || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
    {
        return refuse(format!(
            "A project's name is a folder's: up to {NAME_CHARACTERS} letters, digits, spaces, - and _."
        ));
    }
    let known = names.iter().find(|known| known.to_lowercase() == name.to_lowercase());
    let name = known.map_or(name, String::as_str);

    // What this chat has done so far belongs to the project that it was done in.
    Indexes::open(io, scope, &session)?.promote(io, false)?;
    let mut opened = shelf.open(io, name)?;
    opened.project.skip(scope.id(), session.ledger.messages);
    shelf.save(io, &mut opened)?;
    shelf.activate(io, name);
    let verb = if known.is_some() { "Switched to" } else { "Started" };
    Ok(Report::new(
        format!("{verb} project {name}, in {}. /new opens a conversation with it.", opened.path),
        json!({ "active": name }),
    ))
}
