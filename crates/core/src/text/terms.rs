//! What a text is about, as a set of hashed word stems, for telling whether two texts share a subject.

use serde::{Deserialize, Serialize};

use super::{fold, hash, is_unspaced};
use crate::lang;

/// Words that agree this far are taken as one, which stems any language well enough for matching.
const STEM: usize = 5;
const MAX_TERMS: usize = 96;

/// A set of terms.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms(Vec<u32>);

impl Terms {
    /// The terms of a text: stems of its content words, numbers, and pairs of Chinese characters.
    pub(crate) fn of(text: &str) -> Self {
        Self::matching(text, |_| true)
    }

    /// The terms of a text but for its numbers.
    pub(crate) fn of_words(text: &str) -> Self {
        Self::matching(text, |word| !has_digit(word))
    }

    /// The figures in a text: the terms that start with a digit.
    pub(crate) fn of_numbers(text: &str) -> Self {
        Self::matching(text, |word| word.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn matching(text: &str, wanted: impl Fn(&str) -> bool) -> Self {
        let mut terms = Vec::new();
        each_stem(text, |stem| {
            let term = (hash(stem.bytes()) >> 36) as u32;
            if terms.len() < MAX_TERMS && wanted(stem) && !terms.contains(&term) {
                terms.push(term);
            }
        });
        terms.sort_unstable();
        Self(terms)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }

    pub(crate) fn contains(&self, term: u32) -> bool {
        self.0.binary_search(&term).is_ok()
    }

    /// How many terms both have.
    pub(crate) fn shared(&self, other: &Self) -> usize {
        self.iter().filter(|&term| other.contains(term)).count()
    }

    /// The share of these terms that `other` has too.
    pub(crate) fn covered_by(&self, other: &Self) -> f32 {
        self.shared(other) as f32 / self.len().max(1) as f32
    }

    /// The share of all the terms of either that both have.
    pub(crate) fn likeness(&self, other: &Self) -> f32 {
        let shared = self.shared(other);
        shared as f32 / (self.len() + other.len() - shared).max(1) as f32
    }

    /// Whether two sets name the same matter: they share at least two terms, and `share` of the smaller set.
    pub(crate) fn same_matter(&self, other: &Self, share: f32) -> bool {
        let shared = self.shared(other);
        shared >= 2 && shared as f32 >= share * self.len().min(other.len()) as f32
    }

    /// The terms of either.
    pub(crate) fn with(&self, other: &Self) -> Self {
        let mut terms = [&self.0[..], &other.0[..]].concat();
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Calls `visit` with each stem in order. `camelCase` and `snake_case` names count as their parts.
pub(crate) fn each_stem(text: &str, mut visit: impl FnMut(&str)) {
    let (mut word, mut run) = (String::new(), Vec::new());
    let mut previous = ' ';
    for c in text.chars().filter(|c| !matches!(c, '\'' | '’')).chain([' ']) {
        let is_letter = c.is_alphanumeric() && !is_unspaced(c);
        if !is_letter || (previous.is_lowercase() && c.is_uppercase()) {
            stem(&word).map(&mut visit);
            word.clear();
        }
        if is_letter {
            word.push(fold(c));
        }
        if is_unspaced(c) && !lang::is_stop_word(c.encode_utf8(&mut [0; 4])) {
            run.push(c);
        } else if !run.is_empty() {
            run.windows(run.len().min(2)).for_each(|pair| visit(&String::from_iter(pair)));
            run.clear();
        }
        previous = c;
    }
}

fn stem(word: &str) -> Option<&str> {
    if has_digit(word) {
        return (word.len() > 1).then_some(word);
    }
    if word.len() < 3 || lang::is_stop_word(word) {
        return None;
    }
    let bare = ["ings", "ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|end| word.strip_suffix(end).filter(|rest| rest.len() > 2));
    let bare = bare.unwrap_or(word);
    Some(bare.char_indices().nth(STEM).map_or(bare, |(end, _)| &bare[..end]))
}

/// How many hard facts a text holds: numbers, identifiers, paths, addresses and names.
pub(crate) fn specifics(text: &str) -> usize {
    let words = text.split(|c: char| c.is_whitespace() || is_unspaced(c) || "，。、；：（）".contains(c));
    let words =
        words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|word| word.len() > 1);
    let is_specific = |&(index, word): &(usize, &str)| {
        has_digit(word)
            || word.contains(['/', '_', '@', '.'])
            || word.chars().skip(1).any(char::is_uppercase)
            || (index > 0 && word.starts_with(char::is_uppercase) && !word.contains(['\'', '’']))
    };
    words.enumerate().filter(is_specific).count() + text.matches(['《', '“', '「']).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_are_one_term() {
        assert_eq!(Terms::of("the bookings were changed"), Terms::of("changeBook"));
        assert_eq!(Terms::of("relatório"), Terms::of("os relatorios"));
        assert_eq!(Terms::of("我的备份").shared(&Terms::of("把备份删了")), 1);
    }
}
