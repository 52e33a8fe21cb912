//! What a bare answer may be answering.

use serde::{Deserialize, Serialize};

/// The question or the choice with which the agent's last reply ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    /// The question, with the sentence before it if it means nothing alone; else what introduced the options.
    pub(crate) proposal: String,
    /// The question alone. Empty if there is none.
    pub(crate) question: String,
    /// Whether it asks for a choice.
    pub(crate) is_choice: bool,
    /// What the options are for. Empty if the reply does not say.
    pub(crate) subject: String,
    pub(crate) options: Vec<(char, String)>,
}

impl Offer {
    pub(crate) fn asks(&self) -> bool {
        !self.question.is_empty()
    }
}
