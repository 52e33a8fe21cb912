//! Prices a series of requests as a provider with a prompt cache does.

use context::Prices;
use transcript::Entry;

/// The input cost so far, in plain tokens.
pub(super) struct Bill {
    pub(super) cost: f64,
    prices: Prices,
    /// The tokens of the system prompt and the tools.
    pub(super) fixed: u32,
    /// The length of the prefix that the cache holds, and when it was last used.
    cached: u32,
    used: Option<i64>,
}

impl Bill {
    pub(super) fn new(prices: Prices, fixed: u32) -> Self {
        Self { cost: 0.0, prices, fixed, cached: 0, used: None }
    }

    /// Whether a request at `time` would miss the cache.
    fn is_cold(&self, time: Option<i64>) -> bool {
        time.zip(self.used).is_some_and(|(now, used)| now - used > self.prices.lifetime_ms)
    }

    /// Charges for the request that `response` answered.
    pub(super) fn request(&mut self, history: u32, response: &Entry) {
        let size = self.fixed + history;
        let read = if self.is_cold(response.time) { 0 } else { self.cached.min(size) };
        self.cost += f64::from(read as f32 * self.prices.read + (size - read) as f32 * self.prices.write);
        (self.cached, self.used) = (size, response.time.or(self.used));
    }

    /// The history has changed after so many tokens, and no more of it is still cached.
    pub(super) fn rewrite_from(&mut self, intact: u32) {
        self.cached = self.cached.min(self.fixed + intact);
    }
}
