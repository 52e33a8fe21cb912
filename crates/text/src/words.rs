//! The words that a text is found by. They are letters and digits only, so none is ever query syntax.

use crate::{head, is_unspaced, lang, terms};

const MAX_BYTES: usize = 64;

/// The words to look for, parted by spaces: stems, pairs of Chinese characters, and names too short for a
/// stem, such as `CI`, `C++` and `$5`.
pub fn of_query(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    terms::each_stem(text, &mut |stem| push(&mut words, head(stem, MAX_BYTES)));
    short_names(text).chain(signed_names(text)).for_each(|name| push(&mut words, &name));
    words
}

/// The words to file a text under. A lone Chinese character is looked for as the start of a pair, so the last
/// of each run, which starts none, is filed by itself.
pub fn of_passage(text: &str) -> String {
    let mut words = of_query(text);
    if !words.is_ascii() {
        let pairs = words.split(' ').zip(words.split(' ').skip(1).chain([""]));
        let ends_run = |(word, next): (&str, &str)| {
            word.chars().nth(1).filter(|&last| is_unspaced(last) && !next.starts_with(last))
        };
        let last_characters: Vec<char> = pairs.filter_map(ends_run).collect();
        words.extend(last_characters.into_iter().flat_map(|last| [' ', last]));
    }
    words
}

/// Whether a passage's word is one that a query's word finds.
pub fn matches(filed: &str, sought: &str) -> bool {
    filed == sought || (is_start(sought) && filed.starts_with(sought))
}

/// Whether a query's word also finds those that start with it. A lone Chinese character is the start of the pairs that
/// are filed, and Korean joins its particles to the noun.
pub fn is_start(sought: &str) -> bool {
    sought.chars().count() == 1 || sought.ends_with(|c| matches!(c, '\u{ac00}'..='\u{d7a3}'))
}

fn push(words: &mut String, word: &str) {
    if !words.is_empty() {
        words.push(' ');
    }
    words.push_str(word);
}

fn short_names(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| is_unspaced(c) || !(c.is_alphanumeric() || matches!(c, '\'' | '’')))
        .filter(|word| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .map(str::to_ascii_lowercase)
        .filter(|word| !lang::is_stop_word(word))
}

/// Names and sums that are too short without their sign, which is spelled out.
fn signed_names(text: &str) -> impl Iterator<Item = String> {
    let is_lone = |side: &mut dyn Iterator<Item = char>, is_fit: fn(&char) -> bool| {
        side.next().filter(is_fit).filter(|_| !side.next().is_some_and(|c| c.is_ascii_alphanumeric()))
    };
    text.match_indices(['+', '#', '$', '€', '£', '¥']).filter_map(move |(at, sign)| {
        let (before, after) = (&text[..at], &text[at + sign.len()..]);
        let letter =
            || is_lone(&mut before.chars().rev(), char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
        match sign {
            "+" => Some(format!("{}plusplus", letter().filter(|_| after.starts_with('+'))?)),
            "#" => Some(format!("{}sharp", letter()?)),
            _ => Some(format!("sum{}", is_lone(&mut after.chars(), char::is_ascii_digit)?)),
        }
    })
}
