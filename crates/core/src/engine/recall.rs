//! Brings back what left the context: by a query, a reference or a section's name.

use super::scope::Scope;
use super::session::Session;
use super::sync;
use crate::archive::page;
use crate::archive::search::{self, Hit};
use crate::ledger::{Ledger, Section};
use crate::protocol::{ArchiveQuery, Flow, Io, Reach};
use crate::select;

/// What was asked for, or why it can't be had. Both are for the asker to read.
pub(super) type Recalled<T> = Result<T, String>;

/// A chat reads its own history. The owner's also reads the subagents that it started and its agent's cron runs.
fn reach(io: &mut Io, scope: &Scope) -> Flow<Reach> {
    let session = Session::load(io, scope)?;
    let mut reach = Reach { sessions: vec![scope.key().to_owned()], prefixes: Vec::new() };
    if scope.is_owners_chat(&session) && !session.voices.guests {
        reach.prefixes.extend(scope.agent().map(|agent| format!("agent:{agent}:cron:")));
        reach.sessions.extend(session.subagents);
    }
    Ok(reach)
}

/// The passages that best match a query.
pub(crate) fn search(io: &mut Io, scope: &Scope, query: &str, limit: usize) -> Flow<Recalled<Vec<Hit>>> {
    let terms = search::terms(query);
    if terms.is_empty() {
        return Ok(Err("Give a query with a word, a name or a number to look for.".to_owned()));
    }
    let ask =
        ArchiveQuery::Search { reach: reach(io, scope)?, terms: terms.clone(), limit: search::CANDIDATES };
    Ok(scope
        .archive(io, ask)?
        .map(|found| search::rank(&found.rows, &terms, scope.key(), limit))
        .map_err(unreadable))
}

/// Whether a text is an `at` or a stub's reference.
pub(crate) fn is_reference(text: &str) -> bool {
    number(text).is_some()
        || text
            .strip_prefix('r')
            .is_some_and(|hash| hash.len() == 10 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn number(reference: &str) -> Option<u32> {
    reference.strip_prefix('m')?.parse().ok()
}

/// A page of the exact text of a message.
pub(crate) fn message(io: &mut Io, scope: &Scope, reference: &str, offset: usize) -> Flow<Recalled<String>> {
    let ask = ArchiveQuery::Fetch {
        reach: reach(io, scope)?,
        reference: reference.to_owned(),
        number: number(reference),
    };
    let found = match scope.archive(io, ask)? {
        Ok(found) => found.rows,
        Err(reason) => return Ok(Err(unreadable(reason))),
    };
    if let Some(row) = found.first() {
        return Ok(page::of_row(row, scope.key(), offset));
    }
    let stored = sync::position(io, scope)?.map_or(0, |position| position.messages);
    Ok(Err(match number(reference) {
        Some(number) if number > stored => {
            format!("There is no {reference}: this chat's archive ends at m{stored}.")
        }
        Some(_) => {
            format!("{reference} has expired from the archive, or was only a command or a quiet heartbeat.")
        }
        None => format!("{reference} has expired from the archive, or is not from this chat."),
    }))
}

/// A page of all that the ledger holds for a section, what the budget left out included.
pub(super) fn section(ledger: &Ledger, name: &str, offset: usize) -> Recalled<String> {
    let section = Section::ALL.into_iter().find(|section| name.eq_ignore_ascii_case(section.name()));
    let section = section
        .ok_or("`ref` must be an `at` such as m31, a stub's reference, or a section's name such as RULES.")?;
    let items = ledger.items.iter().rev().filter(|item| item.section() == section);
    let mut lines: Vec<String> = items.map(|item| select::line(item, true)).collect();
    match ledger.items.evicted(section) {
        0 if lines.is_empty() => lines.push("None.".to_owned()),
        0 => {}
        older => lines.push(format!("{older} older ones can be found only by a query.")),
    }
    page::of_text(&format!("{}, newest first", section.name()), &lines.join("\n"), offset)
}

fn unreadable(reason: String) -> String {
    format!("The archive can't be read: {reason}")
}
