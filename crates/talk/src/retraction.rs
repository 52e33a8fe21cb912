//! Words that take back or replace earlier ones.

use serde::{Deserialize, Serialize};
use text::lang::{Cue, Language};
use text::split;
use text::terms::Terms;

/// Something that the owner took back in words. It may have been said in another session.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retraction {
    /// The message.
    pub at: u32,
    /// The sentence.
    pub words: String,
    /// What it takes back.
    pub kind: Undoing,
}

/// What is taken back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Undoing {
    /// A rule.
    Lift,
    /// A request.
    CallOff,
    /// A choice.
    Reversal,
}

/// A rule replaces another only if it says the same of the same things, or the opposite, or moves its limit.
pub fn replaces(language: Language, new: &str, old: &str) -> bool {
    let moves_limit = language.cues(new).has(Cue::Limit);
    let matter = |rule| {
        let words = language.matter(rule).into_iter();
        words
            .filter(|word| !(moves_limit && word.starts_with(|c: char| c.is_ascii_digit())))
            .collect::<Vec<_>>()
    };
    !Terms::of(new).is_empty() && matter(new) == matter(old)
}

/// Whether words that lift a rule name all that this one is about.
pub fn lifts(words: &str, rule: &str) -> bool {
    // What follows a rule's first sentence is its reason.
    let rule = Terms::of_roots(split::sentences(rule).first().unwrap_or(&rule));
    !rule.is_empty() && rule.shared(&Terms::of_roots(words)) == rule.len()
}
