//! Brings back what left the context, for the agent's tool and for the command alike. A fault here is for the
//! asker to read.

use std::ops::Range;

use archive::rank::{self, Hit};
use archive::{Layout, Question, Reach, Speaker, StoredRow, page};
use locale::say;
use ports::{Fault, Result, fault};
use transcript::{Sender, period, reference};

use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::{agent_of, job_of};
use crate::store::{SessionState, indexes, roster};

/// No message is before it or after it, and JavaScript can still hold its ends.
pub(crate) const ALL_TIME: Range<i64> = -(1 << 52)..1 << 52;
/// The best evidence comes in a first part of this many tokens, and the next best in a second.
const PART_TOKENS: [u32; 2] = [570, 430];

/// The passages that best match a query, for people.
pub fn search(chat: &Chat, reach: &Reach, query: &str, limit: usize) -> Result<Vec<Hit>> {
    let terms = terms(chat, query)?;
    let found = chat.archive().and_then(|archive| archive.search(reach, &terms, &ALL_TIME, true));
    Ok(rank::best(&found.map_err(|reason| unreadable(chat, reason))?, &terms, chat.key, reach, limit))
}

/// The exchanges that best match a query, for the agent. `times` are on the owner's clock.
pub(crate) fn evidence(
    chat: &Chat,
    session: &SessionState,
    query: &str,
    speaker: Option<Speaker>,
    times: Range<i64>,
) -> Result<String> {
    let question = Question { speaker, times: in_utc(chat, times), ..question(chat, query)? };
    let reach = &reach(chat, session)?;
    let excerpts = chat.archive().and_then(|archive| archive.evidence(reach, &question));
    Ok(match &excerpts.map_err(|reason| unreadable(chat, reason))?[..] {
        [] => rank::NOTHING.to_owned(),
        excerpts => format!("{}{}", page::PAST, layout(chat, reach).render(excerpts, &PART_TOKENS)),
    })
}

/// A query about anybody's words at any time.
pub(crate) fn question(chat: &Chat, query: &str) -> Result<Question> {
    let named = period::named_in(query, chat.now() + chat.utc_offset_ms());
    Ok(Question {
        terms: terms(chat, query)?,
        speaker: None,
        has_output: true,
        times: ALL_TIME,
        likely_times: named.map(|times| in_utc(chat, times)),
    })
}

pub(crate) fn layout<'a>(chat: &Chat<'a>, reach: &'a Reach) -> Layout<'a> {
    Layout { own_session: chat.key, reach, utc_offset_ms: chat.utc_offset_ms() }
}

fn in_utc(chat: &Chat, times: Range<i64>) -> Range<i64> {
    times.start - chat.utc_offset_ms()..times.end - chat.utc_offset_ms()
}

fn terms(chat: &Chat, query: &str) -> Result<Vec<String>> {
    let terms = Some(rank::terms(query)).filter(|terms| !terms.is_empty());
    terms.ok_or_else(|| Fault(say!(chat.locale, "Give a query with a word, a name or a number to look for.")))
}

/// Whether a text is an `at` or a stub's reference.
pub fn is_reference(text: &str) -> bool {
    number(text).is_some() || reference::is_one(text)
}

/// How a turn that somebody began may read its chat's history. A heartbeat is nobody's turn: the host says that it is not
/// the owner's, and names no sender.
pub(crate) fn fidelity(chat: &Chat, session: &SessionState, sender: &Sender) -> Result<Fidelity> {
    match chat.is_owner(sender) {
        true => Ok(Fidelity::Exact),
        false if sender.id.is_some() && chat.keeps_owners_words(&session.voices) => {
            Err(fault!("This is the owner's history, and only the owner's turns may recall it."))
        }
        false => Ok(Fidelity::Veiled),
    }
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
    if let Some(stored) = found.map_err(unreadable)? {
        return if fidelity == Fidelity::Veiled {
            veiled(chat, stored).map_err(unreadable)
        } else {
            Ok(stored)
        };
    }
    let stored = Bookmark::of_archive(&archive).map_err(unreadable)?.messages;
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

/// A message with its secrets masked.
pub fn veiled(chat: &Chat, mut stored: StoredRow) -> Result<StoredRow> {
    chat.archive()?.mask_answer(&mut stored)?;
    stored.row.body = page::veiled(&stored.row.body);
    Ok(stored)
}

/// A session reads its own history, and a job's run those of the job's other runs. The owner's chat also reads their
/// other chats with that agent, its subagents, the agent's jobs, and what another agent's chats have said in a
/// project that the two share.
pub fn reach(chat: &Chat, session: &SessionState) -> Result<Reach> {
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

/// The 31 of `m31`.
pub fn number(reference: &str) -> Option<u32> {
    reference.strip_prefix('m')?.parse().ok()
}

fn unreadable(chat: &Chat, reason: Fault) -> Fault {
    Fault(say!(chat.locale, "The archive can't be read: {reason}", reason))
}
