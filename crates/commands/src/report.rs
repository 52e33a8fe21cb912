//! What a command has to say.

use serde::Serialize;
use serde_json::Value;

/// A command's result. Input that it can do nothing with is a fault instead.
#[derive(Default)]
pub(super) struct Report {
    pub(super) text: String,
    /// The result under `--json`.
    pub(super) json: Value,
    /// Lines for standard error.
    pub(super) remarks: Vec<String>,
    /// Whether the input was at fault, though some of it could be read.
    pub(super) is_flawed: bool,
    /// Whether something was deleted from the archive, of which no trace may stay.
    pub(super) needs_scrub: bool,
}

impl Report {
    pub(super) fn new(text: impl Into<String>, data: impl Serialize) -> Self {
        Self { json: serde_json::to_value(data).unwrap_or_default(), ..Self::plain(text) }
    }

    /// One that has only words.
    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
