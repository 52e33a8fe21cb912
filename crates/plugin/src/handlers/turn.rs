//! The start and the end of a turn, and the cut that either may call for.

use context::{Occasion, Overlay, Trigger};
use index::Opening;
use ports::{Notice, Result, Window};
use serde::{Deserialize, Serialize};
use transcript::size;

use super::{boundary, runs};
use crate::chat::Chat;
use crate::host::{ChatKind, Host};
use crate::restore;
use crate::store::{Background, Progress, SessionState, TurnState, choices, forgotten, indexes};

/// A cut that may be worth making. It is to be handed to [`cut`], with the window.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingCut {
    /// None, if the chat has moved to another project.
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    occasion: Option<Occasion>,
    is_at_turn_start: bool,
}

/// Only now is it known whether the cache has gone cold. This also catches up after a turn that failed.
pub fn turn_started(host: Host) -> Result<Option<PendingCut>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let forgotten = forgotten::load(chat)?;
    let mut progress = Progress::load(chat);
    // Saved before anything else can fail, or this turn would be shown what was meant for the last.
    TurnState::new(&progress, &forgotten).save(chat);
    if progress.background == Background::Due {
        progress = open_conversation(chat)?;
        TurnState::new(&progress, &forgotten).save(chat);
    }
    let occasion = settle(chat, &progress, progress.meter.is_cold(chat.now()))?;
    if has_switched(chat, &progress)? {
        return Ok(Some(PendingCut { occasion: None, is_at_turn_start: true }));
    }
    Ok(occasion.map(|_| PendingCut { occasion, is_at_turn_start: true }))
}

/// The host is making a request in a turn that it has not announced, as it does in a session with no message yet.
pub fn first_turn_started(host: Host) -> Result<()> {
    let is_new = Chat::tracked(host)?.is_some_and(|chat| Progress::load(&chat).bookmark.messages == 0);
    if is_new { turn_started(host).map(drop) } else { Ok(()) }
}

fn has_switched(chat: &Chat, progress: &Progress) -> Result<bool> {
    let timeline = choices::switches(chat)?.filter(|_| chat.shares_project(&progress.voices));
    Ok(timeline
        .zip(progress.shown)
        .is_some_and(|(timeline, shown)| shown != timeline.shelf(timeline.current())))
}

/// The turn has been committed.
pub fn turn_ended(host: Host) -> Result<Option<PendingCut>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let occasion = settle(chat, &Progress::load(chat), false)?;
    chat.tolerate(runs::report_to_parent(chat));
    Ok(occasion.map(|_| PendingCut { occasion, is_at_turn_start: false }))
}

/// Makes a cut, if its plan shows that it pays. It keeps files only while a task is open.
pub fn cut(
    host: Host,
    PendingCut { occasion, is_at_turn_start }: PendingCut,
    window: &dyn Window,
) -> Result<()> {
    let chat = &Chat::of(host)?;
    let mut session = SessionState::load(chat)?;
    let keep = chat.settings.policy.keep;
    let keep = if session.ledger.has_open_task() { keep } else { keep.without_files() };
    let planned = match occasion {
        Some(occasion) => boundary::plan(chat, &mut session, window, keep, None)?
            .filter(|cut| occasion.pays(&session.meter, cut.mark.history)),
        None => boundary::plan_switch(chat, &session, window)?,
    };
    let Some(cut) = planned else { return Ok(()) };
    boundary::write(chat, &session, window, &cut, occasion.map_or("project", Occasion::name))?;
    if is_at_turn_start {
        let mut turn = TurnState::load(chat);
        turn.presentation.history = cut.mark.history;
        turn.presentation.overlay = Some(Overlay::Written(cut));
        turn.save(chat);
    }
    Ok(())
}

/// Acts on the triggers that have fired, and says whether to consider a cut. Most turns have neither, and don't
/// load the ledger.
fn settle(chat: &Chat, Progress { meter, due, .. }: &Progress, is_cold: bool) -> Result<Option<Occasion>> {
    if let Some(&latest) = due.fired.last() {
        let mut session = SessionState::load(chat)?;
        chat.host.log.notice(&Notice::Triggered(std::mem::take(&mut session.watch.due.fired)));
        session.last_trigger = Some((latest, chat.now()));
        session.save(chat);
        indexes::save_session(chat, &mut indexes::open(chat, &session));
    }
    Ok(context::occasion(meter, due, &chat.settings.policy, chat.window(), is_cold))
}

/// Settles what a new conversation is told of the ones before it.
fn open_conversation(chat: &Chat) -> Result<Progress> {
    let mut session = SessionState::load(chat)?;
    let opening = if session.ledger.follows_talk() { Opening::Reset } else { Opening::NewSession };
    let is_wanted = (chat.settings.policy.heeds(Trigger::Reset) || ChatKind::of(chat.key) == ChatKind::Run)
        && !session.ledger.is_fresh_start();
    let background = is_wanted.then(|| restore::background(chat, &session, opening)).flatten();
    session.meter.history += background.as_deref().map_or(0, size::of_summary);
    session.background = background.map_or(Background::Nothing, Background::Shown);
    session.save(chat);
    Ok(Progress::of(&session))
}
