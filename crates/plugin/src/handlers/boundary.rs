//! Plans a cut with the session's index as its summary, and writes it into the host's transcript.

use context::{Cut, Keep, plan_cut};
use index::SessionJournal;
use ports::{NewBoundary, Notice, Result, Window, fault};

use crate::chat::Chat;
use crate::store::{SessionState, daily_notes, forgotten, indexes};

/// There is no plan if the history has no message to keep. The session's meter is brought up to the window's end.
pub(super) fn plan(
    chat: &Chat,
    session: &mut SessionState,
    window: &dyn Window,
    keep: Keep,
    focus: Option<&str>,
) -> Result<Option<Cut>> {
    let history = window.entries()?;
    // In mid-turn the transcript is fenced, and only the window shows the turn in progress.
    let tip = history.iter().rposition(|entry| entry.id.as_deref() == session.bookmark.tip.id());
    let forgotten = forgotten::load(chat)?;
    let mut ahead = session.clone();
    for entry in &history[tip.map_or(history.len(), |tip| tip + 1)..] {
        ahead.fold(&forgotten.entry(entry), chat, &SessionJournal::default());
    }
    session.meter.history = ahead.meter.history;

    let summary = indexes::open(chat, &ahead).summary(focus);
    Ok(plan_cut(&history, &summary, keep, chat.window()).map(|mut cut| {
        cut.mark.focus = focus.map(str::to_owned);
        cut
    }))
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
    if chat.settings.memory_flush && chat.is_owners(&session.voices) && !chat.is_incognito() {
        chat.tolerate(daily_notes::flush(chat, &mut indexes));
    }
    chat.tolerate(indexes::save_project(chat, &mut indexes));
    Ok((tokens_before, tokens_after))
}
