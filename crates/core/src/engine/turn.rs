//! The start and the end of a turn.

use serde::{Deserialize, Serialize};

use super::cut::{Cut, Mark};
use super::indexes::Indexes;
use super::scope::{Record, Scope};
use super::session::{Background, Session};
use super::session_file::Glance;
use super::triggers::Trigger;
use super::{compaction, guard, policy, restore, size};
use crate::journal::forgotten::Forgotten;
use crate::protocol::{Flow, Io, Outcome};
use crate::tools::Call;

/// What the turn in progress needs to know. It is made anew when a turn starts, so nothing of a turn that
/// failed reaches the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    /// The history's tokens.
    pub(super) history: u32,
    /// How to show what the last boundary kept.
    pub(super) mark: Option<Mark>,
    /// What the conversation is told of the ones before it.
    pub(super) background: Option<String>,
    pub(super) forgotten: Forgotten,
    /// A cut that the host has yet to load, and that `assemble` must show meanwhile.
    pub(super) overlay: Option<Overlay>,
    /// The agent's notes in this turn, which the ledger has yet to read.
    pub(super) notes: Vec<Call>,
    /// The tokens that the agent has recalled in this turn.
    pub(super) recalled: u32,
}

/// The host loads a turn's history before it calls us, so a cut made at a turn's start is not in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Overlay {
    /// This cut has been written.
    Written(Cut),
    /// A heartbeat is shown this index. Its cut is written when it ends.
    Heartbeat(String),
}

impl Record for Turn {
    const FILE: &str = "turn";
    const VOLATILE: bool = true;
}

impl Turn {
    fn new(glance: Glance, forgotten: Forgotten) -> Self {
        Self {
            history: glance.meter.history,
            mark: glance.meter.mark,
            background: if let Background::Shown(text) = glance.background { Some(text) } else { None },
            forgotten,
            ..Self::default()
        }
    }
}

/// Only now is it known whether the cache has gone cold. This also catches up after a turn that failed.
pub(super) fn started(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let forgotten = scope.forgotten(io)?;
    let glance = Glance::load(io, scope)?;
    let is_cold = glance.meter.last_request.is_some_and(|time| scope.host.now - time > policy::CACHE_MS);
    let is_ordinary = glance.background != Background::Due && is_settled(&glance, scope, is_cold);
    scope.save(io, &Turn::new(glance, forgotten.clone()));
    if is_ordinary {
        return Ok(Outcome::Nothing);
    }

    let mut session = Session::load(io, scope)?;
    if session.background == Background::Due {
        let background = restore::background(io, scope, &session)?;
        session.meter.history += background.as_deref().map_or(0, size::of_summary);
        session.background = background.map_or(Background::Nothing, Background::Shown);
        session.save(io, scope);
    }
    let turn = Turn::new(Glance::of(&session), forgotten);
    scope.save(io, &turn);
    if let Some(cut) = settle(io, scope, &mut session, is_cold)? {
        scope.save(io, &Turn { history: cut.mark.history, overlay: Some(Overlay::Written(cut)), ..turn });
    }
    Ok(Outcome::Nothing)
}

/// A heartbeat on a fat session is slimmed before its request, and needs no files for its checks.
pub(super) fn heartbeat(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let turn: Turn = scope.load(io)?;
    let holds_files =
        turn.overlay.is_some() || turn.mark.as_ref().is_some_and(|mark| mark.allowance.files > 0);
    if (turn.history >= scope.settings.floor || holds_files)
        && !scope.settings.muted.contains(&Trigger::Heartbeat)
    {
        let session = Session::load(io, scope)?;
        let index = Indexes::open(io, scope, &session)?.summary(None);
        scope.save(io, &Turn { overlay: Some(Overlay::Heartbeat(index)), ..turn });
    }
    Ok(guard::announce(io, scope)?.map_or(Outcome::Nothing, |text| Outcome::Reply { text, is_error: false }))
}

/// The project must not wait for this chat's next turn: another agent may be the one to take over.
pub(super) fn conversation_ended(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let session = Session::load(io, scope)?;
    if session.ledger.items.turn > 0 {
        Indexes::open(io, scope, &session)?.promote(io, false)?;
    }
    Ok(Outcome::Nothing)
}

pub(super) fn ended(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    if !is_settled(&Glance::load(io, scope)?, scope, false) {
        let mut session = Session::load(io, scope)?;
        settle(io, scope, &mut session, false)?;
    }
    Ok(Outcome::Nothing)
}

/// Whether [`settle`] would find nothing to do.
fn is_settled(Glance { meter, due, .. }: &Glance, scope: &Scope, is_cold: bool) -> bool {
    due.fired.is_empty() && policy::occasion(meter, due, &scope.settings, scope.window(), is_cold).is_none()
}

/// Acts on the triggers that have fired, and cuts if that pays.
fn settle(io: &mut Io, scope: &Scope, session: &mut Session, is_cold: bool) -> Flow<Option<Cut>> {
    let occasion =
        policy::occasion(&session.meter, &session.watch.due, &scope.settings, scope.window(), is_cold);
    let fired = std::mem::take(&mut session.watch.due.fired);
    if let Some(&latest) = fired.last() {
        let names: Vec<&str> = fired.iter().map(|trigger| trigger.name()).collect();
        io.log(format!("{}: trigger: {}", scope.key(), names.join(", ")));
        session.last_trigger = Some((latest, scope.host.now));
        session.save(io, scope);
        Indexes::open(io, scope, session)?.publish(io);
    }
    occasion.map_or(Ok(None), |occasion| compaction::on_occasion(io, scope, session, occasion))
}
