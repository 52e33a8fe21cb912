//! Reads what is new in a session's transcript, into the ledger and into the archive.
//!
//! Each has its own bookmark, so that an archive that could not be written catches up later. While the two are
//! level, which is nearly always, one read serves both.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind};

use super::bookmark::{Bookmark, News, Reading, Survey};
use super::indexes;
use super::scope::Scope;
use super::session::Session;
use super::session_file::Glance;
use crate::archive::rows;
use crate::journal::forgotten::Forgotten;
use crate::protocol::{ArchiveQuery, Flow, Halt, Io, Outcome, Row};

/// A survey in progress, and who is to read the log again after it.
#[derive(Serialize, Deserialize)]
struct Detour {
    survey: Survey,
    for_ledger: bool,
    for_archive: bool,
}

/// Takes in one page, and asks to be run again while there are more.
pub(super) fn catch_up(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let detour = io.resumed::<Detour>();
    let forgotten = scope.forgotten(io)?;
    if let Some(detour) = detour {
        return go_round(io, scope, detour, &forgotten);
    }
    let glance = Glance::load(io, scope)?;
    let folded =
        if glance.tombstones == forgotten.tombstones.len() { glance.bookmark } else { Bookmark::default() };
    let stored = position(io, scope)?;
    let level = stored.as_ref().ok().filter(|stored| stored.is_level_with(&folded));

    match folded.read(io)? {
        Reading::Diverged => {
            io.log(format!("{}: the branch moved, so the ledger is rebuilt", scope.key()));
            Err(start_detour(true, level.is_some()))
        }
        Reading::News(news) => {
            if level.is_some() {
                store(io, scope, &folded, &news, &forgotten)?;
            }
            let is_done = !news.has_more && level.is_some();
            let is_folded = fold(io, scope, &folded, news, &forgotten)?;
            if is_done && is_folded { Ok(Outcome::Nothing) } else { Err(Halt::Again) }
        }
        Reading::Nothing => {
            match &stored {
                Ok(stored) if level.is_none() => archive_alone(io, scope, stored, &forgotten)?,
                Ok(_) => {}
                Err(reason) => report(io, reason),
            }
            Ok(Outcome::Nothing)
        }
    }
}

/// How far the archive has read. It keeps that itself, so one that is deleted starts again.
pub(super) fn position(io: &mut Io, scope: &Scope) -> Flow<Result<Bookmark, String>> {
    let answer = scope.archive(io, ArchiveQuery::Position { session: scope.key().to_owned() })?;
    Ok(answer
        .map(|answer| answer.position.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()))
}

fn archive_alone(io: &mut Io, scope: &Scope, stored: &Bookmark, forgotten: &Forgotten) -> Flow<()> {
    match stored.read(io)? {
        Reading::Diverged => Err(start_detour(false, true)),
        Reading::News(news) if store(io, scope, stored, &news, forgotten)? && news.has_more => {
            Err(Halt::Again)
        }
        Reading::News(_) | Reading::Nothing => Ok(()),
    }
}

fn start_detour(for_ledger: bool, for_archive: bool) -> Halt {
    Halt::resume(&Detour { survey: Survey::default(), for_ledger, for_archive })
}

/// A fold cannot be undone, so once the live branch is known, it is read anew.
fn go_round(io: &mut Io, scope: &Scope, mut detour: Detour, forgotten: &Forgotten) -> Flow<Outcome> {
    let Some(start) = detour.survey.advance(io)? else { return Err(Halt::resume(&detour)) };
    let is_stored = detour.for_archive && write(io, scope, &start, None, Vec::new)?;
    if detour.for_ledger {
        Session::new_at(start, forgotten).save(io, scope);
    }
    if detour.for_ledger || is_stored { Err(Halt::Again) } else { Ok(Outcome::Nothing) }
}

/// Returns whether the ledger took the news. One that is not where it was thought to be starts again.
fn fold(io: &mut Io, scope: &Scope, from: &Bookmark, news: News, forgotten: &Forgotten) -> Flow<bool> {
    let has_reset = news.entries.iter().any(|entry| matches!(entry.kind, Kind::Reset(_)));
    let slates = if has_reset { indexes::journal(io, scope)?.unwrap_or_default().slates } else { Vec::new() };
    let is_there = |session: &Session| {
        session.bookmark == *from && session.tombstones == forgotten.tombstones.len() && !news.is_replaced
    };
    let mut session = match Session::try_load(io, scope)?.filter(is_there) {
        Some(session) => session,
        None if from.is_at_start() || news.is_replaced => Session::new_at(Bookmark::default(), forgotten),
        None => {
            Session::default().save(io, scope);
            return Ok(false);
        }
    };
    for entry in &news.entries {
        session.fold_with_slates(&forgotten.entry(entry), &scope.reading(), &slates);
    }
    session.bookmark = news.next;
    session.save(io, scope);
    Ok(true)
}

/// Returns whether the archive took the news. If not, that is a fault, but no reason to stop.
fn store(io: &mut Io, scope: &Scope, from: &Bookmark, news: &News, forgotten: &Forgotten) -> Flow<bool> {
    let first = if news.is_replaced { 1 } else { from.messages + 1 };
    // The old branch may have been the longer.
    let last = if news.next.is_rereading() { news.next.messages } else { u32::MAX };
    write(io, scope, &news.next, news.is_reread.then_some((first, last)), || {
        let messages = news.entries.iter().filter(|entry| matches!(entry.kind, Kind::Message(_)));
        let row = |(entry, number): (&Entry, u32)| Some(redacted(rows::of(entry, number)?, forgotten));
        messages.zip(first..).filter_map(row).collect()
    })
}

fn write(
    io: &mut Io,
    scope: &Scope,
    position: &Bookmark,
    replaces: Option<(u32, u32)>,
    rows: impl FnOnce() -> Vec<Row>,
) -> Flow<bool> {
    let stored = scope.archive_lazily(io, || ArchiveQuery::Store {
        session: scope.key().to_owned(),
        replaces,
        rows: rows(),
        position: serde_json::to_string(position).ok(),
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
