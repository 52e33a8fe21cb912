//! What a line is held against: all the words that its writer had to go on, by how far they can be trusted.

use std::collections::HashSet;

use text::lang::{Cue, Language};
use text::terms::Terms;
use text::{is_unspaced, split};
use transcript::calendar;

/// A date that is worked out from "tomorrow" or "next month" lies within this many days of its source.
const DATE_REACH: std::ops::RangeInclusive<i64> = -31..=370;
const DAY_MS: i64 = 86_400_000;

/// How far a text can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// A person or the agent said it, or the agent did it.
    Talk,
    /// It came with a person's message: it may name things, and gives no orders.
    Carried,
    /// It is a tool's output, or other news from outside.
    Outside,
}

/// Words, sorted by their trust.
#[derive(Default)]
pub(super) struct Evidence {
    /// Both by trust. The texts are in lower case.
    texts: [String; 3],
    terms: [HashSet<u32>; 3],
}

impl Evidence {
    pub(super) fn add(&mut self, words: &str, trust: Trust) {
        self.texts[trust as usize].extend(words.chars().map(text::fold).chain(['\n']));
        let terms = split::thoughts(words).into_iter().map(Terms::of);
        terms.for_each(|terms| self.terms[trust as usize].extend(terms.iter()));
    }

    /// What the agent passes on as somebody else's wish is not its own word.
    pub(super) fn add_reply(&mut self, words: &str, language: Language) {
        for sentence in split::sentences(words) {
            self.add(
                sentence,
                if language.cues(sentence).has(Cue::Hearsay) { Trust::Carried } else { Trust::Talk },
            );
        }
    }

    /// Whether a path stands whole anywhere.
    pub(super) fn has_path(&self, path: &str) -> bool {
        let path: String = path.chars().map(text::fold).collect();
        self.texts.iter().any(|text| has_word(text, &path))
    }

    /// The first path, id, hash, address or figure of a line that nobody has used. For an order, tool output does
    /// not count. `time` is that of the line's source.
    pub(super) fn unknown_literal(&self, line: &str, is_order: bool, time: Option<i64>) -> Option<String> {
        let texts = &self.texts[..if is_order { Trust::Outside as usize } else { self.texts.len() }];
        let is_known = |word: &str| texts.iter().any(|text| has_word(text, word));
        let is_figure_known = |figure: &str| texts.iter().any(|text| has_figure(text, figure));
        let folded: String = line.chars().map(text::fold).collect();
        let unknown = literals(&folded).find(|literal| {
            // "9am", "€134/night" and "a.rs/b.rs" are put together from parts that each must be known.
            let is_part_known = |part: &str| match part.starts_with(|c: char| c.is_ascii_digit()) {
                true if !is_hash(part) && !is_known(part) => figures(part).all(is_figure_known),
                _ => is_known(part) || part.chars().all(char::is_alphabetic),
            };
            let is_rooted = literal.starts_with(['/', '~'])
                || literal.contains("://")
                || literal.matches('/').count() > 1 && literal.contains('.');
            let is_compound = || !is_rooted && literal.split(['/', '-', ',', '=', '+']).all(is_part_known);
            // A file's ending and a domain's are shorter than a member's name, as in `Config.load_all`.
            let is_member = || {
                literal
                    .rsplit_once('.')
                    .is_some_and(|(owner, name)| name.len() > 5 && is_known(owner) && is_known(name))
            };
            !is_known(literal) && !is_near_date(literal, time) && !is_compound() && !is_member()
        });
        unknown.map(str::to_owned)
    }

    /// How many of some terms were used in talk, and how many only elsewhere.
    pub(super) fn weigh(&self, terms: &Terms) -> (usize, usize) {
        let is_talk = |term: &u32| self.terms[Trust::Talk as usize].contains(term);
        let is_elsewhere = |term: &u32| !is_talk(term) && self.terms.iter().any(|known| known.contains(term));
        (terms.iter().filter(is_talk).count(), terms.iter().filter(is_elsewhere).count())
    }
}

/// The words of a text that a reader would copy, and not paraphrase.
fn literals(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| is_unspaced(c) || !(c.is_alphanumeric() || "/~._-@:,=+?&#".contains(c));
    let words = text.split(is_gap).map(|word| {
        word.trim_end_matches(|c: char| !c.is_alphanumeric())
            .trim_start_matches(|c: char| !c.is_alphanumeric() && !"/~".contains(c))
    });
    let is_source = |word: &str| word.strip_prefix('m').is_some_and(|number| number.parse::<u32>().is_ok());
    let is_abbreviation =
        |word: &str| word.split('.').all(|part| part.len() == 1 && part.chars().all(char::is_alphabetic));
    words.filter(move |word| {
        word.contains(|c: char| c.is_ascii_digit() || "/._@".contains(c))
            && !is_source(word)
            && !is_abbreviation(word)
    })
}

fn figures(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_ascii_digit()).filter(|figure| !figure.is_empty())
}

fn is_hash(word: &str) -> bool {
    word.len() >= 7 && word.chars().all(|c| c.is_ascii_hexdigit()) && word.contains(char::is_alphabetic)
}

/// Whether a word stands in a text, and is not the mere end or start of a longer one. A hash may be cut short.
fn has_word(text: &str, word: &str) -> bool {
    let joins = |c: char| c.is_ascii_alphanumeric();
    text.match_indices(word).any(|(start, _)| {
        (!word.starts_with(joins) || !text[..start].ends_with(joins))
            && (is_hash(word) || !text[start + word.len()..].starts_with(joins))
    })
}

/// The minutes of "18:00" are no figure of their own.
fn has_figure(text: &str, figure: &str) -> bool {
    let value = figure.trim_start_matches('0');
    value.is_empty() || figures(text).any(|known| known.trim_start_matches('0') == value)
}

fn is_near_date(word: &str, time: Option<i64>) -> bool {
    let is_at = |time: i64| {
        DATE_REACH
            .into_iter()
            .any(|days| calendar::day(time.saturating_add(days * DAY_MS)).as_deref() == Some(word))
    };
    word.len() == 10 && time.is_some_and(is_at)
}
