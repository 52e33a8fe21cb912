//! Plans a cut with the session's index as its summary, writes it into the host's transcript, and then the index files.
//!
//! These are three calls, so that the host's event loop turns between them.

use context::{Cut, Keep, Meter, Overlay, plan_clean_cut, plan_cut};
use index::{Opening, SessionJournal};
use ports::{NewBoundary, Notice, Result, Window, fault};
use serde::{Deserialize, Serialize};
use transcript::Entry;

use crate::chat::Chat;
use crate::host::Host;
use crate::restore;
use crate::store::{Progress, Runtime, SessionState, TurnState, daily_notes, forgotten, indexes};

/// Where a session stands when it is cut, unless by `/compact`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Moment {
    TurnStart,
    TurnEnd,
    Idle,
}

/// A cut that is to be made. It is to be handed to [`write_cut`], with the window.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlannedCut {
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    plan: Plan,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Plan {
    cut: Cut,
    reason: String,
    moment: Option<Moment>,
    /// How many there were when it was made.
    tombstones: usize,
    tokens_before: u32,
    tokens_after: u32,
}

impl PlannedCut {
    pub(super) fn new(
        meter: &Meter,
        tombstones: usize,
        cut: Cut,
        reason: &str,
        moment: Option<Moment>,
    ) -> Self {
        let (tokens_before, tokens_after) = (meter.request(), meter.fixed() + cut.mark.history);
        let reason = reason.to_owned();
        Self { plan: Plan { cut, reason, moment, tombstones, tokens_before, tokens_after } }
    }

    /// The size of a request before it, and after.
    pub(super) fn tokens(&self) -> (u32, u32) {
        (self.plan.tokens_before, self.plan.tokens_after)
    }
}

/// There is no plan if the history has no message to keep. The session's meter is brought up to the window's end.
pub(super) fn plan(
    chat: &Chat,
    session: &mut SessionState,
    window: &dyn Window,
    mut keep: Keep,
    focus: Option<&str>,
) -> Result<Option<Cut>> {
    let Some(history) = whole_history(session, window)? else { return Ok(None) };
    // The window may show entries that the pages have not, such as the prompt of the turn that is starting.
    let tip = history.iter().rposition(|entry| entry.id.as_deref() == session.bookmark.tip.id());
    let forgotten = forgotten::load(chat)?;
    let mut ahead = session.clone();
    for entry in &history[tip.map_or(history.len(), |tip| tip + 1)..] {
        ahead.meet(entry, chat, None);
        ahead.fold(&forgotten.entry(entry), chat, &SessionJournal::default());
    }
    session.meter.history = ahead.meter.history;

    let summary = indexes::open(chat, &ahead).summary(focus);
    keep.is_final = Runtime::load(chat).lacks_recall;
    let summary = if keep.is_final { restore::without_recall(&summary) } else { summary };
    Ok(plan_cut(&history, &ahead.scripts, &summary, keep, chat.window()).map(|mut cut| {
        cut.mark.focus = focus.map(str::to_owned);
        cut
    }))
}

/// Plans the cut that leaves nothing of another project, with the background of the one in use as its summary.
pub(super) fn plan_switch(chat: &Chat, session: &SessionState, window: &dyn Window) -> Result<Option<Cut>> {
    let Some(history) = whole_history(session, window)? else { return Ok(None) };
    let summary = restore::background(chat, session, Opening::Switch);
    Ok(plan_clean_cut(&history, summary.unwrap_or_else(|| indexes::open(chat, session).summary(None))))
}

/// The window's entries, unless they stop short of what the ledger has read. As the host starts a turn again after an
/// overflow, it hides that turn and its boundary. A cut planned without them would keep all of it again.
fn whole_history(session: &SessionState, window: &dyn Window) -> Result<Option<Vec<Entry>>> {
    Ok(Some(window.entries()?).filter(|entries| !session.meter.is_past(entries)))
}

/// Appends a cut's boundary, and has a turn that has already loaded its history show it. Returns false, and does
/// neither, if something has been forgotten since the plan.
pub fn write_cut(host: Host, PlannedCut { plan }: PlannedCut, window: &dyn Window) -> Result<bool> {
    let (chat, Plan { cut, reason, moment, tombstones, tokens_before, tokens_after }) =
        (&Chat::of(host)?, plan);
    if has_forgotten_since(chat, tombstones)? {
        return Ok(false);
    }
    window.append_boundary(&NewBoundary {
        summary: cut.summary.clone(),
        first_kept_entry_id: cut
            .first_kept
            .clone()
            .ok_or_else(|| fault!("the host's entries have no ids"))?,
        tokens_before,
        details: cut.mark.details(),
    })?;
    host.log.notice(&Notice::Cut { reason, tokens_before, tokens_after });

    let mut turn = TurnState::load(chat);
    match moment {
        Some(Moment::TurnStart) => {
            turn.cut_at = Some(Progress::load(chat).bookmark);
            turn.presentation.history = cut.mark.history;
            turn.presentation.overlay = Some(Overlay::Written(cut));
        }
        Some(Moment::Idle) => turn.idle_cut = Some(cut),
        Some(Moment::TurnEnd) | None => return Ok(true),
    }
    turn.save(chat);
    Ok(true)
}

/// Brings the index files up to date after a boundary was written.
pub fn after_cut(host: Host) -> Result<()> {
    let chat = &Chat::of(host)?;
    let session = SessionState::load(chat)?;
    if has_forgotten_since(chat, session.tombstones)? {
        return Ok(());
    }
    let mut indexes = indexes::open(chat, &session);
    indexes::save_session(chat, &mut indexes);
    indexes.promote();
    let is_at_home =
        chat.is_owners(&session.voices) && !chat.is_incognito() && indexes.seat.workspaces.is_none();
    if chat.settings.memory_flush && is_at_home {
        chat.tolerate(daily_notes::flush(chat, &mut indexes));
    }
    chat.tolerate(indexes::save_project(chat, &mut indexes));
    Ok(())
}

/// Another chat can forget a text between two calls. What was written of it afterwards would count as said again.
pub(super) fn has_forgotten_since(chat: &Chat, tombstones: usize) -> Result<bool> {
    Ok(forgotten::load(chat)?.tombstones.len() != tombstones)
}
