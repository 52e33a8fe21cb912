//! Reads what is new in a session's transcript, into the ledger and into the archive.
//!
//! Each has its own position, so that an archive that could not be written catches up later. While the two
//! are level, which is nearly always, one read serves both.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Step, Tip};

use super::indexes;
use super::scope::Scope;
use super::session::Session;
use crate::archive::rows;
use crate::journal::forgotten::Forgotten;
use crate::protocol::{ArchiveQuery, Flow, Halt, Io, Outcome, Page, Row};

/// How far the archive has read. It is stored in the archive, so one that is deleted starts again.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Position {
    cursor: Option<String>,
    tip: Tip,
    pub(super) messages: u32,
}

/// Entries that are new on the live branch.
struct News {
    entries: Vec<Entry>,
    /// Whether they are the branch from its start, so that what was made of the old one must go.
    afresh: bool,
    cursor: String,
    tip: Tip,
    has_more: bool,
}

/// Takes in one page, and asks to be run again while there are more.
pub(super) fn catch_up(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let mut session = Session::load(io, scope)?;
    let forgotten = scope.forgotten(io)?;
    if session.tombstones != forgotten.tombstones.len() {
        session = Session::new();
    }
    let position = position(io, scope)?;
    let is_level = position.as_ref().is_ok_and(|position| position.cursor == session.cursor);

    if let Some(news) = read(io, session.cursor.clone(), session.tip.clone())? {
        if let (true, Ok(position)) = (is_level, position) {
            store(io, scope, position, &news, &forgotten)?;
        }
        if news.afresh {
            io.log(format!("{}: the branch moved, so the ledger is rebuilt", scope.key()));
            session = Session::new();
        }
        let has_reset = news.entries.iter().any(|entry| matches!(entry.kind, Kind::Reset(_)));
        let slates =
            if has_reset { indexes::journal(io, scope)?.unwrap_or_default().slates } else { Vec::new() };
        news.entries
            .iter()
            .for_each(|entry| session.fold_with_slates(&forgotten.entry(entry), &scope.reading(), &slates));
        session.tombstones = forgotten.tombstones.len();
        (session.cursor, session.tip) = (Some(news.cursor), news.tip);
        scope.save(io, &session);
        return if news.has_more || !is_level { Err(Halt::Again) } else { Ok(Outcome::Nothing) };
    }
    match position {
        Ok(position) if !is_level => {
            if let Some(news) = read(io, position.cursor.clone(), position.tip.clone())?
                && store(io, scope, position, &news, &forgotten)?
                && news.has_more
            {
                return Err(Halt::Again);
            }
        }
        Ok(_) => {}
        Err(reason) => report(io, &reason),
    }
    Ok(Outcome::Nothing)
}

pub(super) fn position(io: &mut Io, scope: &Scope) -> Flow<Result<Position, String>> {
    let answer = scope.archive(io, ArchiveQuery::Position { session: scope.key().to_owned() })?;
    Ok(answer
        .map(|answer| answer.position.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()))
}

fn read(io: &mut Io, cursor: Option<String>, mut tip: Tip) -> Flow<Option<News>> {
    let Some(Page { mut entries, cursor, has_more, replaced }) = io.page(cursor, false)? else {
        return Ok(None);
    };
    if entries.is_empty() && !replaced {
        return Ok(None);
    }
    let mut diverged = false;
    entries.retain(|entry| {
        let step = tip.follow(entry);
        diverged |= step == Step::Diverges;
        step == Step::Extends
    });
    if !diverged {
        return Ok(Some(News {
            entries,
            afresh: replaced,
            cursor,
            tip: if replaced { Tip::default() } else { tip },
            has_more,
        }));
    }
    // A fold cannot be undone, so after a rewind or a fork the live branch is read anew.
    Ok(io.page(None, true)?.map(|whole| {
        let entries = transcript::live_branch(whole.entries);
        let tip = Tip::at(entries.last().and_then(|entry| entry.id.clone()));
        News { entries, afresh: true, cursor: whole.cursor, tip, has_more: false }
    }))
}

/// Returns whether the archive took the news. If not, that is a fault, but no reason to stop.
fn store(io: &mut Io, scope: &Scope, position: Position, news: &News, forgotten: &Forgotten) -> Flow<bool> {
    let before = if news.afresh { 0 } else { position.messages };
    let messages: Vec<&Entry> =
        news.entries.iter().filter(|entry| matches!(entry.kind, Kind::Message(_))).collect();
    let position = Position {
        cursor: Some(news.cursor.clone()),
        tip: news.tip.clone(),
        messages: before + messages.len() as u32,
    };
    let stored = scope.archive_lazily(io, || ArchiveQuery::Store {
        session: scope.key().to_owned(),
        afresh: news.afresh,
        rows: messages
            .iter()
            .zip(before + 1..)
            .filter_map(|(entry, number)| rows::of(entry, number))
            .map(|row| redacted(row, forgotten))
            .collect(),
        position: serde_json::to_string(&position).ok(),
        max_bytes: scope.archive_bytes(),
    })?;
    Ok(stored.inspect_err(|reason| report(io, reason)).is_ok())
}

/// A row keeps the reference of the text that it had, since that is what the stubs are made from.
fn redacted(row: Row, forgotten: &Forgotten) -> Row {
    let Some(body) = forgotten.redact(&row.body, Some(row.time)) else { return row };
    rows::new(row.number, row.reference, &row.source, row.time, row.is_output, body)
}

fn report(io: &mut Io, reason: &str) {
    io.fault(format!("the archive can't be written, and will catch up later: {reason}"));
}
