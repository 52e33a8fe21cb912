//! Reads a language's data file.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::cue::Cue;

/// One language's data: lists under headings in square brackets.
#[derive(Clone, Copy)]
pub(super) struct LanguageTable(pub(super) &'static str);

impl LanguageTable {
    fn lists(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.split("\n[").skip(1).filter_map(|list| list.split_once(']'))
    }

    /// The words of the list with this heading.
    pub(super) fn words(self, heading: &str) -> impl Iterator<Item = &'static str> {
        self.lists().filter(move |(name, _)| *name == heading).flat_map(|(_, words)| words.split_whitespace())
    }

    /// The lists of phrases, whose headings are the names of cues.
    pub(super) fn phrases(self) -> impl Iterator<Item = (Cue, &'static str)> {
        self.lists().filter(|(name, _)| name.starts_with(char::is_uppercase)).map(|(name, phrases)| {
            let cue = Cue::deserialize(StrDeserializer::<Error>::new(name));
            (cue.expect("a heading with a capital names a cue"), phrases)
        })
    }
}
