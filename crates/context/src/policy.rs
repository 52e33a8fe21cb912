//! How slim a session is to be kept.

use crate::prices::Prices;
use crate::trigger::Trigger;

/// The settings that bear on the context. Sizes are in tokens.
#[derive(Debug, Clone, PartialEq)]
pub struct Policy {
    /// A history this big is always cut, at the usual prices.
    pub ceiling: u32,
    /// Whether that holds at any prices.
    pub is_ceiling_fixed: bool,
    /// Those of the model in use.
    pub prices: Prices,
    /// A smaller one is not cut unless the user asks.
    pub floor: u32,
    /// What a cut keeps.
    pub keep: Keep,
    /// A result over this size is stored shortened.
    pub max_result: u32,
    /// How many effective messages fire a trigger.
    pub max_messages: u32,
    /// The triggers that are switched off.
    pub muted: Vec<Trigger>,
}

impl Policy {
    /// Whether a trigger is switched on.
    pub fn heeds(&self, trigger: Trigger) -> bool {
        !self.muted.contains(&trigger)
    }
}

/// What a cut keeps beside the index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Keep {
    pub(crate) exchanges: u32,
    /// Tokens of talk in those exchanges. The last is kept whatever its size.
    pub(crate) talk: u32,
    /// Tokens of their tool calls, small results and stubs.
    pub(crate) tools: u32,
    /// Tokens of the loaded skill and of the files being edited.
    pub(crate) files: u32,
    /// Bytes of stored entries, where the host will show them unslimmed.
    pub(crate) stored: u64,
    /// Whether the agent has no tool to get back what goes.
    pub is_final: bool,
}

impl Keep {
    /// After an overflow, when only getting through matters. The host retries with what is kept of the turn in
    /// progress as it is, without stubs, so little of it may be kept at all.
    pub const LEAST: Self =
        Self { exchanges: 2, talk: 1000, tools: 600, files: 0, stored: 16_000, is_final: false };

    /// So many exchanges, and so many tokens of talk, of tool traffic and of files.
    pub const fn new(exchanges: u32, talk: u32, tools: u32, files: u32) -> Self {
        Self { exchanges, talk, tools, files, stored: u64::MAX, is_final: false }
    }

    /// The same, but for the skill and the files.
    pub fn without_files(self) -> Self {
        Self { files: 0, ..self }
    }
}
