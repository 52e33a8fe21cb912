//! Brings back what left the context, for the agent's tool and for the command alike. A fault here is for the
//! asker to read.

use archive::rank::{self, Hit};
use archive::{Reach, page};
use ports::{Fault, Result, fault};
use transcript::reference;

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::{agent_of, job_of};
use crate::store::{SessionState, indexes, roster};

/// The passages that best match a query.
pub fn search(chat: &Chat, session: &SessionState, query: &str, limit: usize) -> Result<Vec<Hit>> {
    let terms = rank::terms(query);
    if terms.is_empty() {
        return Err(fault!("Give a query with a word, a name or a number to look for."));
    }
    let reach = reach(chat, session).map_err(unreadable)?;
    let found = chat.archive().and_then(|archive| archive.search(&reach, &terms));
    Ok(rank::best(&found.map_err(unreadable)?, &terms, chat.key, &reach, limit))
}

/// Whether a text is an `at` or a stub's reference.
pub fn is_reference(text: &str) -> bool {
    number(text).is_some() || reference::is_one(text)
}

/// How a message's text is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    /// To the byte.
    Exact,
    /// With its secrets masked.
    Veiled,
}

/// A page of the text of a message.
pub fn message(
    chat: &Chat,
    session: &SessionState,
    reference: &str,
    offset: usize,
    fidelity: Fidelity,
) -> Result<String> {
    let archive = chat.archive().map_err(unreadable)?;
    let found = match number(reference) {
        Some(number) => archive.by_number(number),
        None => reach(chat, session).and_then(|reach| archive.by_reference(&reach, reference)),
    };
    if let Some(mut stored) = found.map_err(unreadable)? {
        if fidelity == Fidelity::Veiled {
            archive.mask_answer(&mut stored).map_err(unreadable)?;
            stored.row.body = page::veiled(&stored.row.body);
        }
        return page::of_row(&stored, chat.key, offset);
    }
    let stored = archive.position::<Bookmark>().map_err(unreadable)?.messages;
    Err(match number(reference) {
        Some(number) if number > stored => {
            fault!("There is no {reference}: this chat's archive ends at m{stored}.")
        }
        Some(_) => {
            fault!("{reference} has expired from the archive, or was only a command or a quiet heartbeat.")
        }
        None => fault!("{reference} has expired from the archive, or is not from this chat."),
    })
}

/// A session reads its own history, and a job's run those of the job's other runs. The owner's chat also reads their
/// other chats with that agent, its subagents, the agent's jobs, and what another agent's chats have said in a
/// project that the two share.
pub(crate) fn reach(chat: &Chat, session: &SessionState) -> Result<Reach> {
    let mut reach = Reach { sessions: vec![chat.key.to_owned()], ..Reach::default() };
    reach.prefixes.extend(job_of(chat.key).map(|job| format!("{job}:run:")));
    if !chat.is_owners_alone(&session.voices) {
        return Ok(reach);
    }
    reach.prefixes.extend(chat.agent().map(|agent| format!("agent:{agent}:cron:")));
    reach.sessions.extend_from_slice(&session.subagents);
    let Some(project) = indexes::project_of(chat, session)?.filter(|_| !chat.is_incognito()) else {
        return Ok(reach);
    };
    for member in roster::around(chat, &project)? {
        let (inside, outside) = member.spans();
        if agent_of(&member.key) == chat.agent() {
            reach.asides.extend(outside);
            reach.sessions.push(member.key);
        } else {
            reach.spans.extend(inside);
        }
    }
    Ok(reach)
}

fn number(reference: &str) -> Option<u32> {
    reference.strip_prefix('m')?.parse().ok()
}

fn unreadable(reason: Fault) -> Fault {
    fault!("The archive can't be read: {reason}")
}
