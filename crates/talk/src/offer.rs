//! What a bare answer may be answering.

use serde::{Deserialize, Serialize};

/// The question or the choice with which the agent's last reply ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// The question, with the sentence before it if it means nothing alone; else what introduced the options.
    pub proposal: String,
    /// The question alone. Empty if there is none.
    pub question: String,
    /// Whether it asks for a choice.
    pub is_choice: bool,
    /// What the options are for. Empty if the reply does not say.
    pub subject: String,
    /// Each after its number or letter.
    pub options: Vec<(char, String)>,
}

impl Offer {
    /// Whether there is a question.
    pub fn asks(&self) -> bool {
        !self.question.is_empty()
    }
}
