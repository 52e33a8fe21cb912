//! The cuts that nobody asks for: at either end of a turn, and in a chat that is idle.

use context::{Due, Meter, Occasion};
use ports::{Result, Window};
use serde::{Deserialize, Serialize};

use super::boundary::{self, Moment, PlannedCut};
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Runtime, SessionState};

/// A cut that may be worth making. It is to be handed to [`cut`], with the window.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingCut {
    /// None, if the chat has moved to another project.
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    occasion: Option<Occasion>,
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    moment: Moment,
}

impl PendingCut {
    pub(super) const SWITCH: Self = Self { occasion: None, moment: Moment::TurnStart };

    pub(super) fn consider(
        chat: &Chat,
        meter: &Meter,
        due: &Due,
        runtime: &Runtime,
        moment: Moment,
    ) -> Option<Self> {
        // No prices call for a cut that a cold cache at the usual ones would not, and they take a look at the config.
        context::occasion(meter, due, &chat.settings.policy, chat.window(), true)
            .filter(|_| runtime.can_be_slimmed())?;
        let policy = chat.policy(meter);
        let is_cold = match moment {
            Moment::TurnEnd => meter.woke_cold(policy.prices),
            Moment::TurnStart | Moment::Idle => meter.is_cold(chat.now(), policy.prices),
        };
        let occasion = context::occasion(meter, due, &policy, chat.window(), is_cold);
        occasion.map(|_| Self { occasion, moment })
    }
}

/// Plans a cut, unless the plan shows that it does not pay. It keeps files only while a task is open.
pub fn cut(
    host: Host,
    PendingCut { occasion, moment }: PendingCut,
    window: &dyn Window,
) -> Result<Option<PlannedCut>> {
    let chat = &Chat::of(host)?;
    let mut session = SessionState::load(chat)?;
    if boundary::has_forgotten_since(chat, session.tombstones)? {
        return Ok(None);
    }
    let policy = chat.policy(&session.meter);
    let keep = if session.ledger.has_open_task() { policy.keep } else { policy.keep.without_files() };
    let planned = match occasion {
        Some(occasion) => boundary::plan(chat, &mut session, window, keep, None)?
            .filter(|cut| occasion.pays(&session.meter, policy.prices, cut.mark.history)),
        None => boundary::plan_switch(chat, &session, window)?,
    };
    let reason = occasion.map_or("project", Occasion::name);
    Ok(planned.map(|cut| PlannedCut::new(&session.meter, session.tombstones, cut, reason, Some(moment))))
}
