//! Reads what is new in a session's transcript, into the ledger and into the archive.
//!
//! Each has its own position, so that an archive that could not be written catches up later. While the two
//! are level, which is nearly always, one read serves both.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Step, Tip};

use super::scope::Scope;
use super::session::Session;
use crate::archive::rows;
use crate::protocol::{ArchiveQuery, Effect, Flow, Halt, Io, Outcome, Page};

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
    let position = position(io, scope)?;
    let is_level = position.as_ref().is_ok_and(|position| position.cursor == session.cursor);

    if let Some(news) = read(io, session.cursor.clone(), session.tip.clone())? {
        if let (true, Ok(position)) = (is_level, position) {
            store(io, scope, position, &news)?;
        }
        if news.afresh {
            io.log(format!("{}: the branch moved, so the ledger is rebuilt", scope.key()));
            session = Session::new();
        }
        news.entries.iter().for_each(|entry| session.fold(entry, &scope.reading()));
        (session.cursor, session.tip) = (Some(news.cursor), news.tip);
        scope.save(io, &session);
        return if news.has_more || !is_level { Err(Halt::Again) } else { Ok(Outcome::Nothing) };
    }
    match position {
        Ok(position) if !is_level => {
            if let Some(news) = read(io, position.cursor.clone(), position.tip.clone())?
                && store(io, scope, position, &news)?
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
fn store(io: &mut Io, scope: &Scope, position: Position, news: &News) -> Flow<bool> {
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
            .collect(),
        position: serde_json::to_string(&position).ok(),
        max_bytes: scope.archive_bytes(),
    })?;
    Ok(stored.inspect_err(|reason| report(io, reason)).is_ok())
}

fn report(io: &mut Io, reason: &str) {
    io.emit(Effect::Fault {
        reason: format!("the archive can't be written, and will catch up later: {reason}"),
    });
}
