//! The start and the end of a turn.

use serde::{Deserialize, Serialize};

use super::compaction;
use super::cut::Mark;
use super::scope::{Record, Scope};
use super::session::{Restored, Session};
use crate::protocol::{Flow, Io, Outcome};
use crate::select;
use crate::tools::Call;

/// What the turn in progress needs to know. It is made anew when a turn starts, so nothing of a turn that
/// failed reaches the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    /// The history's tokens.
    pub(super) history: u32,
    /// How to show what the last boundary kept.
    pub(super) mark: Option<Mark>,
    pub(super) restored: Option<Restored>,
    /// The index to show in place of a fat history, if this is a heartbeat.
    pub(super) heartbeat_index: Option<String>,
    /// The agent's notes in this turn, which the ledger has yet to read.
    pub(super) notes: Vec<Call>,
}

impl Record for Turn {
    const FILE: &str = "turn";
    const VOLATILE: bool = true;
}

pub(super) fn started(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let Session { meter, restored, .. } = Session::load(io, scope)?;
    scope.save(io, &Turn { history: meter.history, mark: meter.mark, restored, ..Turn::default() });
    Ok(Outcome::Nothing)
}

/// A heartbeat is slimmed before its request. The host has already loaded the history by then, so the cut is
/// shown in `assemble` now and written when the turn ends.
pub(super) fn heartbeat(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let turn: Turn = scope.load(io)?;
    if turn.history >= scope.settings.floor {
        let index = select::index(&Session::load(io, scope)?.ledger, scope.brief(None));
        scope.save(io, &Turn { heartbeat_index: Some(index.to_string()), ..turn });
    }
    Ok(Outcome::Nothing)
}

pub(super) fn ended(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    if scope.load::<Turn>(io)?.heartbeat_index.is_some() {
        let session = Session::load(io, scope)?;
        let cut = compaction::plan(io, scope, &session, None)?.flatten();
        if let Some(cut) = cut.filter(|cut| 4 * cut.mark.history <= 3 * session.meter.history) {
            compaction::write(io, scope, &session, &cut, "heartbeat")?;
        }
    }
    Ok(Outcome::Nothing)
}
