//! The shape of a language's table.

use super::cue::Cue;

/// One language's data.
pub(super) struct LanguageTable {
    /// Words that say nothing of the subject, parted by spaces. They also identify the language.
    pub(super) stop_words: &'static str,
    /// Words that may stand before the real start of a clause, as "ok" does in "ok, and please don't".
    pub(super) fillers: &'static str,
    pub(super) phrases: &'static [(Cue, &'static str)],
}
