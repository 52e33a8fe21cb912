//! Brings back what left the context, for the agent's tool and for the command alike. A fault here is for the
//! asker to read.

use archive::rank::{self, Hit};
use archive::{Reach, StoredRow, page};
use locale::say;
use ports::{Fault, Result};
use transcript::reference;

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::{agent_of, job_of};
use crate::store::{SessionState, indexes, roster};

/// The passages that best match a query.
pub fn search(chat: &Chat, session: &SessionState, query: &str, limit: usize) -> Result<Vec<Hit>> {
    let terms = rank::terms(query);
    if terms.is_empty() {
        return Err(Fault(say!(chat.locale, "Give a query with a word, a name or a number to look for.")));
    }
    let unreadable = |reason| unreadable(chat, reason);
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

/// A message.
pub fn message(
    chat: &Chat,
    session: &SessionState,
    reference: &str,
    fidelity: Fidelity,
) -> Result<StoredRow> {
    let unreadable = |reason| unreadable(chat, reason);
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
        return Ok(stored);
    }
    let stored = archive.position::<Bookmark>().map_err(unreadable)?.messages;
    Err(Fault(match number(reference) {
        Some(number) if number > stored => {
            say!(
                chat.locale,
                "There is no {reference}: this chat's archive ends at m{stored}.",
                reference,
                stored
            )
        }
        Some(_) => say!(
            chat.locale,
            "{reference} has expired from the archive, or was only a command or a quiet heartbeat.",
            reference
        ),
        None => say!(
            chat.locale,
            "{reference} has expired from the archive, or is not from this chat.",
            reference
        ),
    }))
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

fn unreadable(chat: &Chat, reason: Fault) -> Fault {
    Fault(say!(chat.locale, "The archive can't be read: {reason}", reason))
}
