//! Writes compaction boundaries.

use text::{grouped, secrets};

use super::cut::{self, Cut};
use super::indexes::Indexes;
use super::policy::Occasion;
use super::scope::Scope;
use super::session::Session;
use super::settings::Keep;
use crate::protocol::{Flow, Halt, Io, Outcome, Query};

/// `/compact` leaves a history alone rather than spend its prompt cache to save fewer tokens than this.
const WORTHWHILE: u32 = 100;

/// What planning a cut came to.
enum Plan {
    Cut(Cut),
    /// The history has no message to keep.
    Empty,
    /// This host takes no boundary from a plugin.
    Unsupported,
}

/// `/compact`, or the host's own call when a request is or was too big.
pub(super) fn on_request(
    io: &mut Io,
    scope: &Scope,
    trigger: Option<&str>,
    focus: Option<&str>,
) -> Flow<Outcome> {
    let mut session = Session::load(io, scope)?;
    let trigger = trigger.unwrap_or("manual");
    let focus = focus.filter(|focus| trigger == "manual" && !focus.trim().is_empty()).map(secrets::mask);
    let (meter, is_overflow) = (&session.meter, trigger == "overflow");
    let has_new_focus = meter.mark.as_ref().is_some_and(|mark| focus.is_some() && mark.focus != focus);
    let is_just_cut = meter.mark.is_some() && !meter.has_news && !is_overflow;
    // An unasked cut may have kept files, which one that is asked for does not.
    let is_final = meter.mark.as_ref().is_some_and(|mark| trigger != "manual" || mark.allowance.files == 0);
    if is_just_cut && is_final && !has_new_focus {
        return Ok(skipped(scope, "already compacted"));
    }

    let (keep, least_saving) = match trigger {
        "manual" => (scope.settings.keep.without_files(), WORTHWHILE),
        "overflow" => (Keep::LEAST, 0),
        _ => (scope.settings.keep, 0),
    };
    match plan(io, scope, &mut session, keep, focus.as_deref())? {
        Plan::Unsupported => Ok(Outcome::Delegate),
        Plan::Cut(cut) if cut.mark.history + least_saving < session.meter.history || has_new_focus => {
            write(io, scope, &session, &cut, trigger)
        }
        _ if is_just_cut => Ok(skipped(scope, "already compacted")),
        _ => {
            let size = format!("the history is only about {} tokens", grouped(session.meter.history));
            let cause = match trigger {
                "manual" => "and an index would not be smaller by much",
                _ => {
                    "so what fills the model's window is the system prompt, the tools and the bootstrap files"
                }
            };
            io.log(format!("{}: not cut ({trigger}): {size}, {cause}", scope.key()));
            Ok(skipped(scope, &format!("{size}, {cause}")))
        }
    }
}

/// Cuts if the plan shows that it pays, and returns the cut.
pub(super) fn on_occasion(
    io: &mut Io,
    scope: &Scope,
    session: &mut Session,
    occasion: Occasion,
) -> Flow<Option<Cut>> {
    match plan(io, scope, session, session.keep(&scope.settings), None)? {
        Plan::Cut(cut) if occasion.pays(&session.meter, cut.mark.history) => {
            write(io, scope, session, &cut, occasion.name)?;
            Ok(Some(cut))
        }
        _ => Ok(None),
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

fn plan(io: &mut Io, scope: &Scope, session: &mut Session, keep: Keep, focus: Option<&str>) -> Flow<Plan> {
    let Some(history) = io.entries(Query::Window { is_probe: false })? else { return Ok(Plan::Unsupported) };
    // In mid-turn the transcript is fenced, and only the window shows the turn in progress.
    let unread = history
        .iter()
        .rposition(|entry| entry.id.as_deref() == session.bookmark.tip.id())
        .map_or(history.len(), |tip| tip + 1);
    let mut ahead = session.clone();
    let forgotten = scope.forgotten(io)?;
    history[unread..].iter().for_each(|entry| ahead.fold(&forgotten.entry(entry), &scope.reading()));
    session.meter.history = ahead.meter.history;

    let index = Indexes::open(io, scope, &ahead)?.summary(focus);
    Ok(cut::plan(&history, &index, keep, scope.window()).map_or(Plan::Empty, |mut cut| {
        cut.mark.focus = focus.map(str::to_owned);
        Plan::Cut(cut)
    }))
}

fn write(io: &mut Io, scope: &Scope, session: &Session, cut: &Cut, reason: &str) -> Flow<Outcome> {
    let (tokens_before, tokens_after) = (session.meter.request(), session.meter.fixed() + cut.mark.history);
    io.ask(Query::AppendBoundary {
        summary: cut.summary.clone(),
        first_kept_id: cut
            .first_kept
            .clone()
            .ok_or_else(|| Halt::Fault("the host's entries have no ids".to_owned()))?,
        tokens_before,
        details: serde_json::json!({ "sessionIndex": cut.mark }),
    })?;
    io.log(format!(
        "{}: cut ({reason}): {} → {} tokens",
        scope.key(),
        grouped(tokens_before),
        grouped(tokens_after)
    ));
    Indexes::open(io, scope, session)?.promote(io, true)?;
    Ok(Outcome::Compacted { tokens_before, tokens_after, notice: notice(scope) })
}
