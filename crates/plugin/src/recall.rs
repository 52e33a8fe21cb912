//! Brings back what left the context, for the agent's tool and for the command alike. A fault here is for the
//! asker to read.

use std::ops::Range;

use archive::rank::{self, Hit};
use archive::{Question, Reach, Speaker, StoredRow, page};
use locale::say;
use ports::{Fault, Result};
use transcript::{period, reference};

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::{agent_of, job_of};
use crate::store::{SessionState, indexes, roster};

/// No message is before it or after it, and JavaScript can still hold its ends.
pub(crate) const ALL_TIME: Range<i64> = -(1 << 52)..1 << 52;

/// The passages that best match a query, for people.
pub fn search(chat: &Chat, session: &SessionState, query: &str, limit: usize) -> Result<Vec<Hit>> {
    let terms = terms(chat, query)?;
    let hits = || {
        let reach = reach(chat, session)?;
        Ok(rank::best(&chat.archive()?.search(&reach, &terms, &ALL_TIME)?, &terms, chat.key, &reach, limit))
    };
    hits().map_err(|reason| unreadable(chat, reason))
}

/// The exchanges that best match a query, for the agent. `times` are on the owner's clock.
pub(crate) fn evidence(
    chat: &Chat,
    session: &SessionState,
    query: &str,
    speaker: Option<Speaker>,
    times: Range<i64>,
) -> Result<String> {
    let utc_offset_ms = chat.utc_offset_ms();
    let in_utc = |times: Range<i64>| times.start - utc_offset_ms..times.end - utc_offset_ms;
    let likely_times = period::named_in(query, chat.now() + utc_offset_ms).map(in_utc);
    let question =
        Question { terms: terms(chat, query)?, speaker, times: in_utc(times), likely_times, utc_offset_ms };
    let evidence = reach(chat, session).and_then(|reach| chat.archive()?.evidence(&reach, &question));
    evidence.map_err(|reason| unreadable(chat, reason))
}

fn terms(chat: &Chat, query: &str) -> Result<Vec<String>> {
    let terms = Some(rank::terms(query)).filter(|terms| !terms.is_empty());
    terms.ok_or_else(|| Fault(say!(chat.locale, "Give a query with a word, a name or a number to look for.")))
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
