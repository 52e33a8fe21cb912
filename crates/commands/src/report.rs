//! What a command has to say.

use serde::Serialize;
use serde_json::Value;

use super::button::Button;
use super::work::HostEdit;

/// A command's result. Input that it can do nothing with is a fault instead.
#[derive(Default)]
pub(super) struct Report {
    pub(super) text: String,
    /// The result under `--json`.
    pub(super) json: Value,
    /// Rows of them, for a chat that has buttons.
    pub(super) buttons: Vec<Vec<Button>>,
    /// Whether a chat must show the text to the byte.
    pub(super) is_verbatim: bool,
    /// Lines for standard error.
    pub(super) remarks: Vec<String>,
    /// Whether the input was at fault, though some of it could be read.
    pub(super) is_flawed: bool,
    /// Whether something was deleted from the archive, of which no trace may stay.
    pub(super) needs_scrub: bool,
    /// What the host must do before all this is true.
    pub(super) edit: Option<HostEdit>,
}

impl Report {
    pub(super) fn new(text: impl Into<String>, data: impl Serialize) -> Self {
        Self { json: serde_json::to_value(data).unwrap_or_default(), ..Self::plain(text) }
    }

    /// The same with one more row of buttons, of those that there are.
    pub(super) fn with_row(mut self, row: impl IntoIterator<Item = Option<Button>>) -> Self {
        self.buttons.extend(Some(Vec::from_iter(row.into_iter().flatten())).filter(|row| !row.is_empty()));
        self
    }

    /// One that has only words.
    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
