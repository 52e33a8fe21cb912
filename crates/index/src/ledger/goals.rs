//! The requests that may be the goal.

use serde::{Deserialize, Serialize};
use text::terms::Terms;

/// A request that may be the goal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub(crate) text: String,
    pub(crate) at: u32,
    pub(crate) by: Option<String>,
    pub(crate) topic: String,
    pub(crate) about: Terms,
    pub(crate) support: u32,
    /// How many exchanges have passed since it was made.
    pub(crate) age: u32,
    /// The exchange that last delivered it, if nothing of it was left pending.
    pub(crate) delivered: Option<u32>,
}

/// The candidates for the goal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goals {
    pub(crate) aims: Vec<Aim>,
    /// Whether the next request opens a new conversation.
    pub(crate) fresh: bool,
}

impl Goals {
    /// The best supported candidate; of equals, the earlier.
    pub(crate) fn current(&self) -> Option<&Aim> {
        self.aims.iter().rev().max_by_key(|aim| aim.support)
    }

    /// The work most lately taken up, in a few words: a part of the goal, or an errand beside it.
    pub(crate) fn topic(&self) -> Option<&str> {
        let goal = self.current()?;
        let latest = self.aims.last().filter(|aim| aim.age <= 2);
        let strands = self.aims.iter().filter(|aim| aim.at > goal.at && 2 * aim.support >= goal.support);
        Some(&latest.or(strands.max_by_key(|aim| aim.support)).unwrap_or(goal).topic)
    }

    /// After a reset the goal stands until something else is asked for.
    pub(crate) fn start_afresh(&mut self) {
        self.fresh = true;
    }
}
