//! What a tool or a command in a chat answers.

use ports::{Fault, Result, fault};
use serde::Serialize;

/// An answer for the agent or for a person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ReplyText {
    /// The words.
    pub text: String,
    /// Whether they are a refusal.
    pub is_error: bool,
}

impl ReplyText {
    /// The answer in a session that we keep no track of.
    pub fn unavailable() -> Self {
        Err(fault!("The session index is not available here.")).into()
    }
}

impl From<Result<String>> for ReplyText {
    fn from(answer: Result<String>) -> Self {
        Self { is_error: answer.is_err(), text: answer.unwrap_or_else(|Fault(reason)| reason) }
    }
}
