//! The words that a text is found by. They are letters and digits only, so none is ever query syntax.

use crate::lang;
use crate::text::{self, terms};

const MAX_BYTES: usize = 64;

/// The words to look for: stems, pairs of Chinese characters, and names too short for a stem, such as `CI`.
pub(super) fn of_query(text: &str) -> Vec<String> {
    let mut words = stems(text);
    words.extend(short_names(text));
    words
}

/// The words to file a text under. A lone Chinese character is looked for as the start of a pair, so the last
/// of each run, which starts none, is filed by itself.
pub(super) fn of_passage(text: &str) -> Vec<String> {
    let mut words = of_query(text);
    let ends_run = |(at, word): (usize, &String)| {
        let last = word.chars().nth(1).filter(|&c| text::is_unspaced(c))?;
        words.get(at + 1).is_none_or(|next| !next.starts_with(last)).then(|| last.to_string())
    };
    let last_characters: Vec<String> = words.iter().enumerate().filter_map(ends_run).collect();
    words.extend(last_characters);
    words
}

/// Whether a passage's word is one that a query's word finds.
pub(super) fn matches(filed: &str, sought: &str) -> bool {
    filed == sought || (sought.chars().count() == 1 && filed.starts_with(sought))
}

fn stems(text: &str) -> Vec<String> {
    let mut stems = Vec::new();
    terms::each_stem(text, |stem| stems.push(text::head(stem, MAX_BYTES).to_owned()));
    stems
}

fn short_names(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| text::is_unspaced(c) || !(c.is_alphanumeric() || matches!(c, '\'' | '’')))
        .filter(|word| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .map(str::to_ascii_lowercase)
        .filter(|word| !lang::is_stop_word(word))
}
