//! When a history is cut unasked.
//!
//! A cut makes every later request smaller, but the provider must write the new history to its prompt cache.
//! So a trigger alone cuts only when that pays; the ceiling cuts regardless.

use serde::{Deserialize, Serialize};

use crate::meter::Meter;
use crate::policy::Policy;
use crate::prices::Prices;
use crate::trigger::{Due, Trigger};

/// A cut must repay its cost within this many turns.
const HORIZON_TURNS: f32 = 6.0;
/// However little room the fixed prompt leaves, cutting a smaller history would not help.
const LOWEST_CEILING: u32 = 2000;
/// The host silently skips history past 8 bytes for each token of the window, or past 10,000 entries.
const STORED_BYTES_PER_TOKEN: u64 = 5;
const STORED_ENTRIES: u32 = 5000;

/// A reason to consider a cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occasion {
    /// None, at the ceiling.
    trigger: Option<Trigger>,
    /// Whether the cut costs nothing that would not be paid anyway, or is needed whatever it costs.
    is_free: bool,
    is_overfull: bool,
}

/// Whether to consider a cut between two turns. The cache is cold if the next request is known to miss it.
pub fn occasion(meter: &Meter, due: &Due, policy: &Policy, window: u32, is_cold: bool) -> Option<Occasion> {
    let ceiling = policy.ceiling_in(window, meter);
    let is_overfull =
        meter.stored > STORED_BYTES_PER_TOKEN * u64::from(window) || meter.entries > STORED_ENTRIES;
    if !meter.has_news {
        return None;
    }
    if meter.history >= ceiling || is_overfull {
        return Some(Occasion { trigger: None, is_free: true, is_overfull });
    }
    let trigger = due.armed.filter(|_| meter.history >= policy.floor)?;
    let is_heartbeat = due.fired.contains(&Trigger::Heartbeat);
    let trigger = if is_heartbeat { Trigger::Heartbeat } else { trigger };
    // A heartbeat comes to an idle chat.
    let is_free = is_cold || (is_heartbeat && policy.prices.is_short_lived());
    let occasion = Occasion { trigger: Some(trigger), is_free, is_overfull };
    // Planning reads the history, so it is not done for a cut that could not pay at its best.
    let best_case = meter.mark.as_ref().map_or(0, |mark| mark.history / 2);
    ((meter.turns > 1 || occasion.is_free) && occasion.pays(meter, policy.prices, best_case))
        .then_some(occasion)
}

impl Policy {
    /// The size at which a history is cut whatever that costs.
    ///
    /// Unless the user has set it, it rises where a cut is dear against what it saves. Cutting often pays for many
    /// writes and cutting seldom for many reads, and the sum is least at a size that goes with the root of their ratio.
    pub fn ceiling_in(&self, window: u32, meter: &Meter) -> u32 {
        let dearness = self.prices.reads_to_a_write() / Prices::USUAL.reads_to_a_write();
        let stretch = if self.is_ceiling_fixed { 1.0 } else { dearness.max(1.0).sqrt() };
        let room = (window.saturating_sub(meter.fixed()) / 2).max(LOWEST_CEILING);
        room.min((self.ceiling as f32 * stretch) as u32)
    }
}

impl Occasion {
    /// The trigger's name, or `ceiling`.
    pub fn name(self) -> &'static str {
        self.trigger.map_or("ceiling", Trigger::name)
    }

    /// Whether a cut that leaves `after` tokens is worth making. One that saves under a quarter never is,
    /// which rules out a loop.
    pub fn pays(self, meter: &Meter, prices: Prices, after: u32) -> bool {
        let saving = meter.history.saturating_sub(after);
        let reads_saved = saving as f32 * meter.requests_a_turn() * HORIZON_TURNS;
        let is_repaid = self.is_free || reads_saved >= after as f32 * prices.reads_to_a_write();
        self.is_overfull || (4 * saving >= meter.history && is_repaid)
    }
}
