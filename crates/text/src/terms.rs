//! What a text is about, as a set of hashed word stems, for telling whether two texts share a subject.

use serde::{Deserialize, Serialize};

use crate::{fold, hash, is_unspaced, lang};

/// Words that agree this far are taken as one, which stems any language well enough for matching.
const STEM: usize = 5;
const ROOT: usize = 4;
const MAX_TERMS: usize = 96;

/// A set of terms.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms(Vec<u32>);

impl Terms {
    /// The terms of a text: stems of its content words, numbers, and pairs of Chinese characters.
    pub fn of(text: &str) -> Self {
        Self::of_all([text])
    }

    /// The terms of several texts.
    pub fn of_all<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        texts.into_iter().fold(Self::default(), |terms, text| terms.and(text, |_| true))
    }

    /// The terms of a text but for its numbers.
    pub fn of_words(text: &str) -> Self {
        Self::default().and(text, |word| !has_digit(word))
    }

    /// The figures in a text: the terms that start with a digit.
    pub fn of_numbers(text: &str) -> Self {
        Self::default().and(text, |word| word.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The terms of a text, stemmed so short that the forms of any verb agree.
    pub fn of_roots(text: &str) -> Self {
        let mut roots = Self::default();
        each_stem(text, &mut |stem| {
            roots.insert(term(
                &stem.chars().take(if has_digit(stem) { stem.len() } else { ROOT }).collect::<String>(),
            ));
        });
        roots
    }

    fn and(mut self, text: &str, wanted: fn(&str) -> bool) -> Self {
        if self.len() == MAX_TERMS {
            return self;
        }
        self.0.reserve(MAX_TERMS.min(text.len() / 6));
        each_stem(text, &mut |stem| {
            if self.len() < MAX_TERMS && wanted(stem) {
                self.insert(term(stem));
            }
        });
        self
    }

    fn insert(&mut self, term: u32) {
        if let Err(place) = self.0.binary_search(&term) {
            self.0.insert(place, term);
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The terms, in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }

    /// Whether this is one of them.
    pub fn contains(&self, term: u32) -> bool {
        self.0.binary_search(&term).is_ok()
    }

    /// How many terms both have.
    pub fn shared(&self, other: &Self) -> usize {
        self.iter().filter(|&term| other.contains(term)).count()
    }

    /// The share of these terms that `other` has too.
    pub fn covered_by(&self, other: &Self) -> f32 {
        self.shared(other) as f32 / self.len().max(1) as f32
    }

    /// The share of all the terms of either that both have.
    pub fn likeness(&self, other: &Self) -> f32 {
        let shared = self.shared(other);
        shared as f32 / (self.len() + other.len() - shared).max(1) as f32
    }

    /// Whether two sets name the same matter: they share at least two terms, and `share` of the smaller set.
    pub fn same_matter(&self, other: &Self, share: f32) -> bool {
        let shared = self.shared(other);
        shared >= 2 && shared as f32 >= share * self.len().min(other.len()) as f32
    }

    /// The terms that pass a test.
    pub fn filtered(&self, test: impl Fn(u32) -> bool) -> Self {
        Self(self.iter().filter(|&term| test(term)).collect())
    }

    /// The terms of either.
    pub fn with(&self, other: &Self) -> Self {
        let mut terms = Self(Vec::with_capacity(self.len() + other.len()));
        terms.0.extend(&self.0);
        other.iter().for_each(|term| terms.insert(term));
        terms
    }
}

fn term(stem: &str) -> u32 {
    (hash(stem.as_bytes()) >> 36) as u32
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Calls `visit` with each stem in order. `camelCase` and `snake_case` names count as their parts.
pub(crate) fn each_stem(text: &str, visit: &mut impl FnMut(&str)) {
    let (bytes, lower) = (text.as_bytes(), text.to_ascii_lowercase());
    let end_of = |start: usize, is_part: fn(&u8) -> bool| {
        start + bytes[start..].iter().take_while(|byte| is_part(byte)).count()
    };
    let mut start = 0;
    while start < bytes.len() {
        // Most words are small letters after one that may be a capital, and are read where they stand.
        let end = end_of(start + usize::from(bytes[start].is_ascii_uppercase()), u8::is_ascii_lowercase);
        start = 1 + match bytes.get(end).is_some_and(is_in_word) {
            false => {
                stem_of_letters(&lower[start..end]).map(&mut *visit);
                end
            }
            true => {
                let end = end_of(end, is_in_word);
                each_stem_in(&text[start..end], visit);
                end
            }
        };
    }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'\'' || !byte.is_ascii()
}

#[inline(never)]
fn each_stem_in(text: &str, visit: &mut dyn FnMut(&str)) {
    let (mut word, mut run, mut previous) = (String::with_capacity(text.len()), Vec::new(), ' ');
    for c in text.chars().chain([' ']) {
        if c.is_ascii_lowercase() && run.is_empty() {
            word.push(c);
            previous = c;
            continue;
        }
        if matches!(c, '\'' | '’') {
            continue;
        }
        let is_letter = !is_unspaced(c) && c.is_alphanumeric();
        if !word.is_empty() && (!is_letter || (previous.is_lowercase() && c.is_uppercase())) {
            stem(&word).map(&mut *visit);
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
    if has_digit(word) { (word.len() > 1).then_some(word) } else { stem_of_letters(word) }
}

fn stem_of_letters(word: &str) -> Option<&str> {
    if word.len() < 3 || lang::is_stop_word(word) {
        return None;
    }
    let ending = match word.as_bytes() {
        [_, _, _, .., b'i', b'n', b'g', b's'] => 4,
        [_, _, _, .., b'i', b'n', b'g'] => 3,
        [_, _, _, .., b'e', b'd' | b's'] => 2,
        [_, _, _, .., b's' | b'e'] => 1,
        _ => 0,
    };
    let bare = &word[..word.len() - ending];
    Some(match bare.get(..STEM).filter(|start| start.is_ascii()) {
        Some(start) => start,
        None => bare.char_indices().nth(STEM).map_or(bare, |(end, _)| &bare[..end]),
    })
}

/// How many hard facts a text holds: numbers, identifiers, paths, addresses and names.
pub fn specifics(text: &str) -> usize {
    let is_gap = |c: char| {
        c.is_whitespace() || is_unspaced(c) || matches!(c, '，' | '。' | '、' | '；' | '：' | '（' | '）')
    };
    let words = text.split(is_gap).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_specific = |&(index, word): &(usize, &str)| {
        word.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'/' | b'_' | b'@' | b'.'))
            || word.chars().skip(1).any(char::is_uppercase)
            || (index > 0 && word.starts_with(char::is_uppercase) && !word.contains(['\'', '’']))
    };
    let titles = if text.is_ascii() { 0 } else { text.matches(['《', '“', '「']).count() };
    words.filter(|word| word.len() > 1).enumerate().filter(is_specific).count() + titles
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
