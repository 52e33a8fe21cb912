//! The parts of a prompt, by who wrote them.

use serde::{Deserialize, Serialize};

/// A part of a prompt that has one author, with its secrets masked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    /// Its words.
    pub text: String,
    /// Whose they are.
    pub authorship: Authorship,
}

/// Whether the sender wrote a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Authorship {
    /// Surely.
    Own,
    /// It stands in or after what looks like a document.
    Doubtful,
    /// Surely not.
    Pasted,
}
