//! What a bare answer may be answering.

use serde::{Deserialize, Serialize};

/// What the agent's last reply put before the user.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    /// The question, with the sentence before it if it means nothing alone; else what the reply proposed.
    pub(crate) proposal: String,
    /// Whether the reply waits for an answer.
    pub(crate) asks: bool,
    /// Whether it only offers to do something, and so lapses if the talk moves on.
    pub(crate) lapses: bool,
    /// What the options are for. Empty if the reply does not say.
    pub(crate) subject: String,
    pub(crate) options: Vec<(char, String)>,
    pub(crate) recommended: Option<usize>,
}
