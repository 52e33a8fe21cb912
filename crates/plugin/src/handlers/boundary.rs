//! Plans a cut with the session's index as its summary, and writes it into the host's transcript.

use context::{Cut, Keep, plan_clean_cut, plan_cut};
use index::{Opening, SessionJournal};
use ports::{NewBoundary, Notice, Result, Window, fault};

use crate::chat::Chat;
use crate::restore;
use crate::store::{Runtime, SessionState, daily_notes, forgotten, indexes};

/// There is no plan if the history has no message to keep. The session's meter is brought up to the window's end.
pub(super) fn plan(
    chat: &Chat,
    session: &mut SessionState,
    window: &dyn Window,
    mut keep: Keep,
    focus: Option<&str>,
) -> Result<Option<Cut>> {
    let history = window.entries()?;
    // In mid-turn the transcript is fenced, and only the window shows the turn in progress.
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
    let summary = restore::background(chat, session, Opening::Switch);
    Ok(plan_clean_cut(
        &window.entries()?,
        summary.unwrap_or_else(|| indexes::open(chat, session).summary(None)),
    ))
}

/// Appends the boundary, and brings the index files up to date. Returns the size of a request before and after.
pub(super) fn write(
    chat: &Chat,
    session: &SessionState,
    window: &dyn Window,
    cut: &Cut,
    reason: &'static str,
) -> Result<(u32, u32)> {
    let (tokens_before, tokens_after) = (session.meter.request(), session.meter.fixed() + cut.mark.history);
    window.append_boundary(&NewBoundary {
        summary: cut.summary.clone(),
        first_kept_entry_id: cut
            .first_kept
            .clone()
            .ok_or_else(|| fault!("the host's entries have no ids"))?,
        tokens_before,
        details: cut.mark.details(),
    })?;
    chat.host.log.notice(&Notice::Cut { reason, tokens_before, tokens_after });

    let mut indexes = indexes::open(chat, session);
    indexes::save_session(chat, &mut indexes);
    indexes.promote();
    let is_at_home =
        chat.is_owners(&session.voices) && !chat.is_incognito() && indexes.seat.workspaces.is_none();
    if chat.settings.memory_flush && is_at_home {
        chat.tolerate(daily_notes::flush(chat, &mut indexes));
    }
    chat.tolerate(indexes::save_project(chat, &mut indexes));
    Ok((tokens_before, tokens_after))
}
