//! The start and the end of a turn, and the cut that either may call for.

use context::{Occasion, Overlay, Trigger};
use index::FileState;
use ports::{Notice, Result, Window};
use serde::{Deserialize, Serialize};
use transcript::size;

use super::boundary;
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Background, Progress, SessionState, TurnState, forgotten, indexes};

/// A cut that may be worth making. It is to be handed to [`cut`], with the window.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingCut {
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    occasion: Occasion,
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
    Ok(occasion.map(|occasion| PendingCut { occasion, is_at_turn_start: true }))
}

/// The turn has been committed.
pub fn turn_ended(host: Host) -> Result<Option<PendingCut>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let occasion = settle(chat, &Progress::load(chat), false)?;
    Ok(occasion.map(|occasion| PendingCut { occasion, is_at_turn_start: false }))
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
    let planned = boundary::plan(chat, &mut session, window, keep, None)?;
    let Some(cut) = planned.filter(|cut| occasion.pays(&session.meter, cut.mark.history)) else {
        return Ok(());
    };
    boundary::write(chat, &session, window, &cut, occasion.name())?;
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
    let background = background(chat, &session);
    session.meter.history += background.as_deref().map_or(0, size::of_summary);
    session.background = background.map_or(Background::Nothing, Background::Shown);
    session.save(chat);
    Ok(Progress::of(&session))
}

fn background(chat: &Chat, session: &SessionState) -> Option<String> {
    let follows_talk = session.ledger.follows_talk();
    if !chat.settings.policy.heeds(Trigger::Reset) || !(follows_talk || chat.shares_project(&session.voices))
    {
        return None;
    }
    let mut indexes = indexes::open(chat, session);
    if follows_talk {
        indexes::save(chat, &mut indexes);
    }
    indexes.background(chat.settings.restore_budget, |path| {
        Some(match chat.host.files.inspect(chat.workspace()?, path) {
            Ok(Some(file)) => FileState::Modified(file.modified),
            Ok(None) => FileState::Missing,
            Err(_) => FileState::Unknown,
        })
    })
}
