//! Prices a series of requests as a provider with a prompt cache does.

use serde::{Deserialize, Serialize};

use crate::prices::Prices;

/// The input cost so far, and what the cache holds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bill {
    /// In thousandths of a plain token, so that the sum is the same however often it is stored.
    cost: u64,
    /// The length of the prefix that the cache holds, and when it was last used.
    cached: u32,
    used: Option<i64>,
}

impl Bill {
    /// The cost in plain tokens.
    pub fn cost(&self) -> u64 {
        self.cost / 1000
    }

    /// Charges for a request of so many tokens.
    pub fn request(&mut self, size: u32, time: Option<i64>, prices: Prices) {
        let is_cold = time.zip(self.used).is_some_and(|(now, used)| now - used > prices.lifetime_ms);
        let read = if is_cold { 0 } else { self.cached.min(size) };
        self.cost += (1000.0 * (read as f32 * prices.read + (size - read) as f32 * prices.write)) as u64;
        (self.cached, self.used) = (size, time.or(self.used));
    }

    /// The request has changed after so many tokens, and no more of it is still cached.
    pub fn rewrite_from(&mut self, intact: u32) {
        self.cached = self.cached.min(intact);
    }
}

/// What one call to a model costs with no cache, in plain tokens of input. Providers charge about five for one of output.
pub fn call_cost(input: u32, output: u32) -> u64 {
    u64::from(input) + 5 * u64::from(output)
}
