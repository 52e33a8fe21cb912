//! Finds listed phrases in prose.
//!
//! A list holds phrases, parted by commas. A phrase matches whole words. `^` ties it to the start of a clause,
//! `$` to its end, and `*` stands for the rest of a word. Case, accents and apostrophes are ignored.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::finder::{Finder, Occurrence};
use crate::{fold, is_unspaced};

/// Phrases, each with a meaning of the caller's type.
///
/// ```
/// use session_index_text::phrases::PhraseMatcher;
///
/// let matcher = PhraseMatcher::new(&[("ban", "^dont, forbid*")]);
/// assert_eq!(matcher.find("Don't push: it is forbidden.").len(), 2);
/// assert!(matcher.find("They don't mind.").is_empty());
/// ```
pub struct PhraseMatcher<M> {
    finder: Finder,
    phrases: Vec<Phrase<M>>,
    fillers: FxHashSet<&'static str>,
}

struct Phrase<M> {
    meaning: M,
    opens_clause: bool,
    closes_clause: bool,
}

/// A phrase that stands in a text.
pub struct PhraseHit<M> {
    /// What its list stands for.
    pub meaning: M,
    /// Whether it starts in the text's first clause.
    pub is_in_first_clause: bool,
    /// Whether it is tied to the start of a clause.
    pub(crate) opens_clause: bool,
    /// Its place among the normalized words.
    pub(crate) span: Range<usize>,
}

impl<M> PhraseHit<M> {
    /// Whether it holds the other, and more than a space besides.
    pub(crate) fn surrounds(&self, inner: &Self) -> bool {
        let (outer, inner) = (&self.span, &inner.span);
        outer.start <= inner.start && inner.end <= outer.end && outer.len() > inner.len() + 1
    }
}

impl<M: Copy + 'static> PhraseMatcher<M> {
    /// Takes lists of phrases, each after its meaning.
    pub fn new<'a>(lists: impl IntoIterator<Item = &'a (M, &'a str)>) -> Self {
        let (mut patterns, mut phrases) = (Vec::new(), Vec::new());
        for &(meaning, list) in lists {
            for phrase in list.split(',').map(str::trim) {
                let words = normalize(phrase.trim_matches(['^', '$', '*']));
                let edge = |is_open: bool| if is_open { "" } else { " " };
                let (start, end) = (edge(phrase.starts_with('*')), edge(phrase.ends_with('*')));
                patterns.push(format!("{start}{}{end}", words.trim_matches(['|', ' '])));
                phrases.push(Phrase {
                    meaning,
                    opens_clause: phrase.starts_with('^'),
                    closes_clause: phrase.ends_with('$'),
                });
            }
        }
        Self { finder: Finder::new(&patterns), phrases, fillers: FxHashSet::default() }
    }

    /// Lets these words stand between a phrase and the start or end of its clause.
    pub(crate) fn with_fillers(self, fillers: impl Iterator<Item = &'static str>) -> Self {
        Self { fillers: fillers.collect(), ..self }
    }

    pub(crate) fn is_filler(&self, word: &str) -> bool {
        self.fillers.contains(word)
    }

    /// Every phrase in the text, overlapping ones too.
    pub fn find(&self, text: &str) -> Vec<PhraseHit<M>> {
        self.find_normalized(&normalize(text))
    }

    /// The meaning of every phrase among normalized words, even of one that is out of its place.
    pub(crate) fn meanings<'a>(&'a self, words: &'a str) -> impl Iterator<Item = M> {
        self.finder.find(words).map(|found| self.phrases[found.index].meaning)
    }

    pub(crate) fn find_normalized(&self, words: &str) -> Vec<PhraseHit<M>> {
        let first_clause_end = memchr::memchr_iter(b'|', words.as_bytes()).nth(1).unwrap_or(0);
        let hit = |Occurrence { index, span }| {
            let Phrase { meaning, opens_clause, closes_clause } = self.phrases[index];
            let counts = |word: &&str| !self.is_filler(word);
            let opens = || words[..span.start].split_ascii_whitespace().rfind(counts) == Some("|");
            let closes = || words[span.end..].split_ascii_whitespace().find(counts) == Some("|");
            let is_placed = (!opens_clause || opens()) && (!closes_clause || closes());
            is_placed.then_some(PhraseHit {
                meaning,
                is_in_first_clause: span.start < first_clause_end,
                opens_clause,
                span,
            })
        };
        self.finder.find(words).filter_map(hit).collect()
    }
}

/// Folded words between spaces, with `|` for each clause boundary. A Chinese character counts as a word.
pub(crate) fn normalize(text: &str) -> String {
    let counts = |c: &char| !matches!(c, '\'' | '’');
    let mut words = String::with_capacity(text.len() + 16) + "| ";
    let lower = text.to_ascii_lowercase();
    let (mut chars, mut previous) = (lower.chars(), ' ');
    loop {
        // Most of a text is words with one space between them, which stay as they are.
        let (plain, rest) =
            chars.as_str().split_at(if previous.is_ascii() { plain_length(chars.as_str()) } else { 0 });
        words.push_str(plain);
        (chars, previous) = (rest.chars(), plain.chars().next_back().unwrap_or(previous));
        let Some(c) = chars.find(counts) else { break };
        let next = || chars.clone().find(counts).unwrap_or(' ');
        let is_boundary = match c {
            ' ' => is_unspaced(previous) && is_unspaced(next()),
            '.' | ':' | '-' => !(previous.is_ascii_alphanumeric() && next().is_ascii_alphanumeric()),
            _ => !c.is_alphanumeric() && !matches!(c, '_' | '/' | '*' | '`' | '"'),
        };
        if (!c.is_alphanumeric() || is_unspaced(c) || is_unspaced(previous)) && !words.ends_with(' ') {
            words.push(' ');
        }
        if c.is_alphanumeric() {
            words.push(fold(c));
        } else if is_boundary && !words.ends_with("| ") {
            words.push_str("| ");
        }
        previous = c;
    }
    words.truncate(words.trim_end_matches([' ', '|']).len());
    words + " | "
}

fn plain_length(text: &str) -> usize {
    let mut follows_word = false;
    let is_plain = |&byte: &u8| {
        let is_in_word = byte.is_ascii_lowercase() | byte.is_ascii_digit();
        is_in_word | (std::mem::replace(&mut follows_word, is_in_word) & (byte == b' '))
    };
    text.bytes().take_while(is_plain).count()
}
