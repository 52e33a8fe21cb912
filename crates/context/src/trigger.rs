//! The eight signs that an index is due.

use serde::{Deserialize, Serialize};

/// A reason to bring the index up to date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "docs/context.md says when each fires")]
pub enum Trigger {
    Messages,
    LargeFile,
    Conclusion,
    Heartbeat,
    Reset,
    RisingCost,
    Milestone,
    Repeat,
}

impl Trigger {
    /// Every one.
    pub const ALL: [Self; 8] = [
        Self::Messages,
        Self::LargeFile,
        Self::Conclusion,
        Self::Heartbeat,
        Self::Reset,
        Self::RisingCost,
        Self::Milestone,
        Self::Repeat,
    ];

    /// Its name in the settings, the log and the status.
    pub fn name(self) -> &'static str {
        ["messages", "largeFile", "conclusion", "heartbeat", "reset", "risingCost", "milestone", "repeat"]
            [self as usize]
    }
}

/// What the triggers call for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Due {
    /// The triggers that have fired and not yet been acted on.
    pub fired: Vec<Trigger>,
    /// The first trigger since the last boundary. While there is one, a cut is made as soon as it pays.
    pub(crate) armed: Option<Trigger>,
}

impl Due {
    /// What any trigger leaves behind once it has been acted on.
    pub fn after_a_trigger() -> Self {
        Self { fired: Vec::new(), armed: Some(Trigger::Messages) }
    }

    /// What a heartbeat in another session calls for.
    pub fn to_a_heartbeat() -> Self {
        Self { fired: vec![Trigger::Heartbeat], armed: Some(Trigger::Heartbeat) }
    }
}
