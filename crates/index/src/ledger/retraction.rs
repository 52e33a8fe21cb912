//! What may end a line of the project's.

use serde::{Deserialize, Serialize};

/// Something that the owner took back in words. It may be a line that another session promoted, which this
/// session's ledger knows nothing of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Retraction {
    pub(crate) at: u32,
    pub(crate) words: String,
    pub(crate) kind: Undoing,
}

/// What is taken back: a rule, a request or a choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Undoing {
    Lift,
    CallOff,
    Reversal,
}
