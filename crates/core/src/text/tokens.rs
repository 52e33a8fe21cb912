//! Estimates o200k token counts without the tokenizer, whose vocabulary would add 3.6 MB to the module.
//!
//! The text is cut into runs as the tokenizer's own first pass cuts it, and each run is priced by its kind.
//! The prices are a least-squares fit to prose in ten languages, code, logs and random identifiers.

use std::sync::LazyLock;

// Prices in hundredths of a token.
const WORD: u64 = 95;
/// A word that follows no space is less often in the vocabulary.
const GLUED_WORD: u64 = 25;
const LETTER_PAST_SIX: u64 = 6;
const INNER_CAPITAL: u64 = 28;
/// A third consonant in a row is the mark of a hash or of base64.
const CLUSTERED_CONSONANT: u64 = 55;
const ACCENTED_LETTER: u64 = 122;
const THREE_DIGITS: u64 = 100;
const LOOSE_SPACE: u64 = 71;
const LINE_BREAKS: u64 = 114;
const PUNCTUATION: u64 = 91;
/// A lone mark before a word often shares the word's token.
const LEADING_MARK: u64 = 21;

/// The Han characters that o200k has a token for, as a bit set. Any other takes two.
static COMMON_HAN: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut bits = vec![0; 0xa000 / 64];
    for c in include_str!("common-han.txt").chars() {
        bits[c as usize / 64] |= 1 << (c as usize % 64);
    }
    bits
});

/// About how many o200k tokens the text has.
pub fn estimate(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let run = |from: usize, is: fn(&u8) -> bool| bytes[from..].iter().take_while(|byte| is(byte)).count();
    let (mut at, mut price) = (0, 0);
    while let Some(first) = text[at..].chars().next() {
        let before = at.checked_sub(1).map_or(b'\n', |previous| bytes[previous]);
        let (length, cost) = match first {
            _ if is_latin(first) => {
                let (length, cost) = word(&text[at..]);
                (length, cost + if before.is_ascii_whitespace() { 0 } else { GLUED_WORD })
            }
            '0'..='9' => {
                let length = run(at, u8::is_ascii_digit);
                (length, length.div_ceil(3) as u64 * THREE_DIGITS)
            }
            '\n' | '\r' => {
                let length = run(at, |byte| matches!(byte, b'\n' | b'\r'));
                (
                    length,
                    if before.is_ascii_punctuation() { 0 } else { LINE_BREAKS } + length as u64 / 8 * 100,
                )
            }
            ' ' | '\t' => {
                let length = run(at, |byte| matches!(byte, b' ' | b'\t'));
                let before_digit = bytes.get(at + length).is_some_and(u8::is_ascii_digit);
                (length, (u64::from(length > 1) + u64::from(before_digit) + length as u64 / 64) * LOOSE_SPACE)
            }
            _ if first.is_ascii_punctuation() => {
                let length = run(at, u8::is_ascii_punctuation);
                let leads =
                    length == 1 && before != b' ' && bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic);
                let changes = bytes[at..at + length].windows(2).filter(|pair| pair[0] != pair[1]).count();
                (
                    length,
                    if leads { LEADING_MARK } else { (1 + changes / 4 + length / 64) as u64 * PUNCTUATION },
                )
            }
            _ => (first.len_utf8(), character(first)),
        };
        at += length;
        price += cost;
    }
    u32::try_from(price.div_ceil(100)).unwrap_or(u32::MAX)
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, '\u{c0}'..='\u{24f}')
}

/// The length and price of the word that starts the text. A capital after a small letter starts a new one.
fn word(text: &str) -> (usize, u64) {
    let (mut length, mut price, mut consonants, mut seen_small) = (0, WORD, 0, false);
    for (index, c) in text.chars().take_while(|&c| is_latin(c)).enumerate() {
        if c.is_ascii_uppercase() && seen_small {
            break;
        }
        seen_small |= !c.is_ascii_uppercase();
        let is_vowel = !c.is_ascii() || matches!(c.to_ascii_lowercase(), 'a' | 'e' | 'i' | 'o' | 'u' | 'y');
        consonants = if is_vowel { 0 } else { consonants + 1 };
        length += c.len_utf8();
        price += u64::from(index >= 6) * LETTER_PAST_SIX
            + u64::from(index > 0 && c.is_ascii_uppercase()) * INNER_CAPITAL
            + u64::from(consonants >= 3) * CLUSTERED_CONSONANT
            + u64::from(!c.is_ascii()) * ACCENTED_LETTER;
    }
    (length, price)
}

fn character(c: char) -> u64 {
    match c {
        '\u{4e00}'..='\u{9fff}' if COMMON_HAN[c as usize / 64] >> (c as usize % 64) & 1 == 1 => 82,
        '\u{4e00}'..='\u{9fff}' => 200,
        '\u{3040}'..='\u{30ff}' => 68,
        '\u{ac00}'..='\u{d7af}' => 75,
        '\u{400}'..='\u{52f}' => 31,
        '\u{370}'..='\u{fff}' => 42,
        '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffff}' => 100,
        '\u{1f000}'..='\u{1ffff}' => 240,
        '\u{3400}'..='\u{4dbf}' => 300,
        '\u{10000}'.. => 400,
        _ => 150,
    }
}
