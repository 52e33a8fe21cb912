//! Writes compaction boundaries.

use super::cut::{self, Cut};
use super::scope::Scope;
use super::session::Session;
use crate::protocol::{Flow, Halt, Io, Outcome, Query};
use crate::select;
use crate::text::grouped;

/// `/compact`, or the host's own call when a request is or was too big.
pub(super) fn on_request(
    io: &mut Io,
    scope: &Scope,
    trigger: Option<&str>,
    focus: Option<String>,
) -> Flow<Outcome> {
    let session = Session::load(io, scope)?;
    let trigger = trigger.unwrap_or("manual");
    let focus = focus.filter(|focus| trigger == "manual" && !focus.trim().is_empty());
    let meter = &session.meter;
    let has_new_focus = meter.mark.as_ref().is_some_and(|mark| focus.is_some() && mark.focus != focus);
    if meter.mark.is_some() && !meter.has_news && !has_new_focus && trigger != "overflow" {
        return Ok(skipped(scope, "already compacted"));
    }
    let Some(cut) = plan(io, scope, &session, focus.as_deref())? else { return Ok(Outcome::Delegate) };
    match cut {
        Some(cut) if cut.mark.history < meter.history || has_new_focus => {
            write(io, scope, &session, &cut, trigger)
        }
        _ => Ok(skipped(
            scope,
            &format!(
                "the history is only about {} tokens, and an index would not be smaller",
                grouped(meter.history)
            ),
        )),
    }
}

/// The host rewords some reasons, and would drop a fault along with them.
fn skipped(scope: &Scope, reason: &str) -> Outcome {
    let reason =
        notice(scope).map_or_else(|| reason.to_owned(), |notice| format!("nothing new to cut; {notice}"));
    Outcome::Skipped { reason }
}

fn notice(scope: &Scope) -> Option<String> {
    scope.host.fault.as_ref().map(|fault| format!("earlier, session-index failed: {fault}"))
}

/// Plans a cut of the host's window. The outer `None` is a host that takes no boundary from us.
pub(super) fn plan(
    io: &mut Io,
    scope: &Scope,
    session: &Session,
    focus: Option<&str>,
) -> Flow<Option<Option<Cut>>> {
    let Some(window) = io.entries(Query::Window)? else { return Ok(None) };
    // In mid-turn the transcript is fenced, and only the window shows the turn in progress.
    let mut ledger = session.ledger.clone();
    let unread = window
        .iter()
        .rposition(|entry| entry.id.as_deref() == session.tip.id())
        .map_or(window.len(), |tip| tip + 1);
    let owners = scope.owners();
    window[unread..].iter().for_each(|entry| ledger.fold(entry, &owners));
    let index = select::index(&ledger, scope.brief(focus)).to_string();
    Ok(Some(cut::plan(&window, &index, &scope.settings, focus)))
}

/// Makes a planned cut durable.
pub(super) fn write(
    io: &mut Io,
    scope: &Scope,
    session: &Session,
    cut: &Cut,
    trigger: &str,
) -> Flow<Outcome> {
    let (tokens_before, tokens_after) = (session.meter.request(), session.meter.fixed() + cut.mark.history);
    io.ask(Query::AppendBoundary {
        summary: cut.summary.clone(),
        first_kept_id: cut
            .first_kept
            .1
            .clone()
            .ok_or_else(|| Halt::Fault("the host's entries have no ids".to_owned()))?,
        tokens_before,
        details: serde_json::json!({ "sessionIndex": cut.mark }),
    })?;
    io.log(format!(
        "{}: cut ({trigger}): {} → {} tokens",
        scope.key(),
        grouped(tokens_before),
        grouped(tokens_after)
    ));
    Ok(Outcome::Compacted { tokens_before, tokens_after, notice: notice(scope) })
}
