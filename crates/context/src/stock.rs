//! A model of the stock engine.

use serde::{Deserialize, Serialize};

use crate::bill::Bill;
use crate::prices::Prices;

/// Its summary, and the recent history that it keeps.
const AFTER: u32 = 22_000;

/// What the stock engine would have sent.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    /// The tokens of its history.
    pub history: u32,
    /// What that has cost.
    pub bill: Bill,
}

impl Stock {
    /// Whether the host would ask for a compaction before it sent a request.
    pub fn is_too_big(request: u32, window: u32) -> bool {
        request > window / 100 * 85
    }

    /// Makes a request with a system prompt and tools of `fixed` tokens. Returns whether it had to compact first.
    pub fn request(&mut self, fixed: u32, window: u32, time: Option<i64>, prices: Prices) -> bool {
        let compacts = Self::is_too_big(fixed.saturating_add(self.history), window);
        if compacts {
            self.restart(AFTER.min(window / 4), fixed);
        }
        self.bill.request(fixed.saturating_add(self.history), time, prices);
        compacts
    }

    /// Replaces the history with one of so many tokens.
    pub fn restart(&mut self, history: u32, fixed: u32) {
        self.history = history;
        self.bill.rewrite_from(fixed);
    }
}
