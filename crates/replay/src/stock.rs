//! A model of the stock engine.

use context::Prices;
use transcript::Entry;

use super::bill::Bill;

/// The system prompt and tools of a stock install.
pub(super) const FIXED_TOKENS: u32 = 12_000;
/// The host compacts when a request nears this size.
const LIMIT: u32 = 170_000;
/// Its summary, and the recent history that it keeps.
const AFTER: u32 = 22_000;

/// Whether the host would ask for a compaction before it sent a history.
pub(super) fn is_too_big(history: u32) -> bool {
    FIXED_TOKENS + history > LIMIT
}

pub(super) struct Stock {
    pub(super) history: u32,
    pub(super) bill: Bill,
}

impl Stock {
    pub(super) fn new(prices: Prices) -> Self {
        Self { history: 0, bill: Bill::new(prices, FIXED_TOKENS) }
    }

    /// Makes the request that `response` answered. Returns whether it had to compact first.
    pub(super) fn request(&mut self, response: &Entry) -> bool {
        let compacts = is_too_big(self.history);
        if compacts {
            self.restart(AFTER);
        }
        self.bill.request(self.history, response);
        compacts
    }

    /// Replaces the history with one of so many tokens.
    pub(super) fn restart(&mut self, history: u32) {
        self.history = history;
        self.bill.rewrite_from(0);
    }
}
