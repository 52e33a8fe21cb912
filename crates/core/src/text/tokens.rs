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

// The kinds of byte, as bits.
const SMALL: u8 = 1;
const CAPITAL: u8 = 2;
const CONSONANT: u8 = 4;
const DIGIT: u8 = 8;
const BREAK: u8 = 16;
const SPACE: u8 = 32;
const MARK: u8 = 64;
const LETTER: u8 = SMALL | CAPITAL;

static KINDS: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        kinds[byte as usize] = match byte {
            b'a' | b'e' | b'i' | b'o' | b'u' | b'y' => SMALL,
            b'A' | b'E' | b'I' | b'O' | b'U' | b'Y' => CAPITAL,
            b'a'..=b'z' => SMALL | CONSONANT,
            b'A'..=b'Z' => CAPITAL | CONSONANT,
            b'0'..=b'9' => DIGIT,
            b'\n' | b'\r' => BREAK,
            b' ' | b'\t' => SPACE,
            _ if byte.is_ascii_punctuation() => MARK,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

/// About how many o200k tokens the text has.
///
/// Every byte of a session passes through here, hence the table and the plain loops.
pub fn estimate(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let (mut at, mut price, mut before) = (0, 0, b'\n');
    while at < bytes.len() {
        let kind = KINDS[bytes[at] as usize];
        let (end, cost) = if kind & LETTER != 0 || is_accented(bytes, at) {
            let (end, cost) = word(bytes, at);
            (end, cost + if before.is_ascii_whitespace() { 0 } else { GLUED_WORD })
        } else if kind == 0 {
            let c = text[at..].chars().next().unwrap_or_default();
            (at + c.len_utf8(), character(c))
        } else {
            run(bytes, at, before)
        };
        (at, before) = (end, bytes[end - 1]);
        price += cost;
    }
    u32::try_from(price.div_ceil(100)).unwrap_or(u32::MAX)
}

/// Whether the character at `at` is from U+00C0 to U+024F.
#[inline(always)]
fn is_accented(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at], 0xc3..=0xc8) || (bytes[at] == 0xc9 && bytes[at + 1] < 0x90)
}

/// The end and price of the word at `at`. A capital after a small letter starts a new one.
fn word(bytes: &[u8], mut at: usize) -> (usize, u64) {
    let (mut letters, mut price, mut consonants, mut allowed) = (0_u64, WORD, 0, LETTER);
    while at < bytes.len() {
        let kind = KINDS[bytes[at] as usize];
        if kind & allowed != 0 {
            at += 1;
        } else if is_accented(bytes, at) {
            at += 2;
            price += ACCENTED_LETTER;
        } else {
            break;
        }
        if kind & CAPITAL == 0 {
            allowed = SMALL;
        } else if letters > 0 {
            price += INNER_CAPITAL;
        }
        consonants = (consonants + 1) * u32::from(kind & CONSONANT != 0);
        price += u64::from(consonants >= 3) * CLUSTERED_CONSONANT;
        letters += 1;
    }
    (at, price + letters.saturating_sub(6) * LETTER_PAST_SIX)
}

/// The end and price of the digits, line breaks, spaces or marks at `start`.
fn run(bytes: &[u8], start: usize, before: u8) -> (usize, u64) {
    let kind = KINDS[bytes[start] as usize];
    let (mut end, mut changes) = (start + 1, 0);
    while end < bytes.len() && KINDS[bytes[end] as usize] == kind {
        changes += u64::from(bytes[end] != bytes[end - 1]);
        end += 1;
    }
    let length = (end - start) as u64;
    let next = bytes.get(end).map_or(0, |&byte| KINDS[byte as usize]);
    let price = match kind {
        DIGIT => length.div_ceil(3) * THREE_DIGITS,
        BREAK => u64::from(KINDS[before as usize] != MARK) * LINE_BREAKS + length / 8 * 100,
        SPACE => (u64::from(length > 1) + u64::from(next == DIGIT) + length / 64) * LOOSE_SPACE,
        _ if length == 1 && before != b' ' && next & LETTER != 0 => LEADING_MARK,
        _ => (1 + changes / 4 + length / 64) * PUNCTUATION,
    };
    (end, price)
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
