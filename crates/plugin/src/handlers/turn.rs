//! The start and the end of a turn.

use context::{Due, Overlay, Trigger};
use index::Opening;
use ports::{Messages, Notice, Result};
use transcript::size;

use super::boundary::Moment;
use super::runs;
use super::unasked::PendingCut;
use crate::chat::Chat;
use crate::host::{ChatKind, Host};
use crate::restore;
use crate::store::{
    Background, Progress, Runtime, SessionState, TurnState, alerts, choices, forgotten, indexes, weekly,
};

/// Only now is it known whether the cache has gone cold. This also catches up after a turn that failed.
pub fn turn_started(host: Host) -> Result<Option<PendingCut>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let tombstones = forgotten::count_for_turn(chat)?;
    let mut progress = Progress::load(chat);
    let (earlier, mut turn) = (TurnState::load(chat), TurnState::new(chat, &progress, tombstones));
    // The host is trying the same turn again, after an overflow or with another model.
    if earlier.cut_at.as_ref() == Some(&progress.bookmark) && earlier.tombstones == tombstones {
        TurnState { presentation: earlier.presentation, cut_at: earlier.cut_at, ..turn }.save(chat);
        return Ok(None);
    }
    let idle_cut = earlier.idle_cut.filter(|cut| progress.meter.mark.as_ref() == Some(&cut.mark));
    // Saved before anything else can fail, or this turn would be shown what was meant for the last.
    turn.presentation.overlay = idle_cut.map(Overlay::Written);
    turn.save(chat);
    let (runtime, _) = Runtime::observe(chat);
    if progress.background == Background::Due {
        progress = open_conversation(chat)?;
        TurnState::new(chat, &progress, tombstones).save(chat);
    }
    let pending = settle(chat, &progress, &runtime, Moment::TurnStart)?;
    let is_switch = runtime.command_line.is_none() && has_switched(chat, &progress)?;
    Ok(if is_switch { Some(PendingCut::SWITCH) } else { pending })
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

/// Takes the messages of a turn that has been committed. Returns whether its reply may go out before the turn is read
/// and [ended](turn_ended).
///
/// It may not if the end could need the host, which takes a boundary, an edit or a note only within the turn, nor in a
/// run, whose parent is told at once. Should a cut be due after all, the next turn's start makes it.
pub fn can_end_later(host: Host, messages: &dyn Messages) -> Result<bool> {
    let Some(chat) = &Chat::tracked(host)?.filter(|chat| !runs::is_run(chat.key)) else { return Ok(false) };
    let (mut meter, said) = (Progress::load(chat).meter, messages.slice(0..messages.count())?);
    said.iter().for_each(|entry| meter.fold(entry));
    let cut =
        PendingCut::consider(chat, &meter, &Due::after_a_trigger(), &Runtime::load(chat), Moment::TurnEnd);
    Ok(!said.is_empty() && cut.is_none() && !alerts::has_news(chat) && !weekly::is_due(chat)?)
}

/// The turn has been committed, and read.
pub fn turn_ended(host: Host) -> Result<Option<PendingCut>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let pending = settle(chat, &Progress::load(chat), &Runtime::observe(chat).0, Moment::TurnEnd)?;
    chat.tolerate(runs::report_to_parent(chat));
    Ok(pending)
}

/// Acts on the triggers that have fired, and says whether to consider a cut. Most turns have neither, and don't
/// load the ledger.
fn settle(
    chat: &Chat,
    Progress { meter, due, .. }: &Progress,
    runtime: &Runtime,
    moment: Moment,
) -> Result<Option<PendingCut>> {
    if let Some(&latest) = due.fired.last() {
        let mut session = SessionState::load(chat)?;
        chat.host.log.notice(&Notice::Triggered(std::mem::take(&mut session.watch.due.fired)));
        session.last_trigger = Some((latest, chat.now()));
        session.save(chat);
        indexes::save_session(chat, &mut indexes::open(chat, &session));
    }
    Ok(PendingCut::consider(chat, meter, due, runtime, moment))
}

/// Settles what a new conversation is told of the ones before it.
pub(super) fn open_conversation(chat: &Chat) -> Result<Progress> {
    let mut session = SessionState::load(chat)?;
    let opening = match &session.ledger {
        ledger if ledger.is_under_way() => Opening::Reread,
        ledger if ledger.follows_talk() => Opening::Reset,
        _ => Opening::NewSession,
    };
    let is_wanted = (chat.settings.policy.heeds(Trigger::Reset) || ChatKind::of(chat.key) == ChatKind::Run)
        && !session.ledger.is_fresh_start();
    let background = is_wanted.then(|| restore::background(chat, &session, opening)).flatten();
    if let Background::Shown(earlier) = &session.background {
        session.meter.history = session.meter.history.saturating_sub(size::of_summary(earlier));
    }
    session.meter.history += background.as_deref().map_or(0, size::of_summary);
    session.background = background.map_or(Background::Nothing, Background::Shown);
    session.save(chat);
    Ok(Progress::of(&session))
}
