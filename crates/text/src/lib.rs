//! Tools for text that know nothing about sessions.

pub mod encoding;
mod finder;
pub mod lang;
pub mod markdown;
pub mod order;
pub mod phrases;
pub mod secrets;
pub mod shell;
pub mod split;
pub mod terms;
pub mod tokens;
pub mod words;

use std::hash::Hasher;

/// Identifies some words without holding them, whatever their case and punctuation. Journals name lines so.
pub fn fingerprint(words: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for c in words.chars().filter(|c| c.is_alphanumeric()) {
        match c.is_ascii() {
            true => hasher.write_u8(c.to_ascii_lowercase() as u8),
            false => c.to_lowercase().for_each(|c| hasher.write(c.encode_utf8(&mut [0; 4]).as_bytes())),
        }
    }
    hasher.finish()
}

/// Whether the character belongs to a script that is written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Lower case without Latin accents, which people leave out when they type fast.
pub fn fold(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { fold_wide(c) }
}

#[cold]
fn fold_wide(c: char) -> char {
    match c.to_lowercase().next().unwrap_or(c) {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        other => other,
    }
}

/// The text on one line, with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    let text = text.trim();
    let is_plain = |pair: &[u8]| (b' '..=b'~').contains(&pair[0]) & ((pair[0] != b' ') | (pair[1] != b' '));
    // Without an early exit, this is done sixteen bytes at a time.
    if text.as_bytes().windows(2).fold(true, |all, pair| all & is_plain(pair)) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len());
    let (mut copied, mut follows_space) = (0, false);
    for (at, c) in text.char_indices() {
        let is_space = c.is_whitespace();
        if is_space && (c != ' ' || follows_space) {
            line.push_str(&text[copied..at]);
            line.push_str(if follows_space { "" } else { " " });
            copied = at + c.len_utf8();
        }
        follows_space = is_space;
    }
    line + &text[copied..]
}

/// Whether `part` stands in the text: `str::contains`, without its cost of setting out.
pub fn has(text: &str, part: &str) -> bool {
    let Some(&first) = part.as_bytes().first() else { return true };
    memchr::memchr_iter(first, text.as_bytes()).any(|at| text.as_bytes()[at..].starts_with(part.as_bytes()))
}

/// The length that JavaScript gives a text. Only the first byte of each character need be looked at.
#[inline(never)]
pub fn utf16_length(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(!(0x80..0xc0).contains(&byte)) + usize::from(byte >= 0xf0)).sum()
}

/// At most the first `bytes` bytes, cut between characters.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` bytes, cut between characters.
pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// The text on one line and within about `limit` tokens. A cut falls after a clause if one ends near the
/// limit, else after a word, and is marked with an ellipsis.
pub fn clip(text: &str, limit: u32) -> String {
    let line = one_line(head(text, 64 + 16 * limit as usize));
    if text.len() <= 64 + 16 * limit as usize && tokens::estimate(&line) <= limit {
        return line;
    }
    let start = tokens::head(head(&line, line.len().saturating_sub(1)), limit.saturating_sub(1));
    let near = |at: &usize| 3 * at >= 2 * start.len();
    let ends_clause = |&(at, mark): &(usize, &str)| !mark.is_ascii() || start[at + 1..].starts_with(' ');
    let mut marks = start.rmatch_indices([',', ';', '.', '，', '；', '。']);
    let clause = marks.find(ends_clause).map(|(at, _)| at).filter(near);
    let word = start.rfind(|c| c == ' ' || is_unspaced(c)).filter(near);
    [start[..clause.or(word).unwrap_or(start.len())].trim_end(), "…"].concat()
}

/// A 64-bit FNV-1a hash: small, and the same on every platform and in every release.
pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// A count such as `12345` as `12,345`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or_default() {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Journals, backups and the names of files hold these.
    #[test]
    fn hashes_never_change() {
        assert_eq!(hash(b""), 0xcbf2_9ce4_8422_2325);
        assert_eq!(hash(b"foobar"), 0x8594_4171_f739_67e8);
        assert_eq!(hash("别动备份".as_bytes()), 0xf95a_c64c_5fff_6458);
    }

    #[test]
    fn a_length_is_javascripts() {
        assert_eq!(["a", "é", "好", "😀"].map(utf16_length), [1, 1, 1, 2]);
    }

    #[test]
    fn clipping_keeps_short_text_and_cuts_long_text_between_words() {
        assert_eq!(clip(" two\n words ", 10), "two words");
        assert_eq!(
            clip("one two three four five six, seven eight nine ten", 9),
            "one two three four five six…"
        );
        assert_eq!(clip(&"😀".repeat(50), 6), "😀😀…");
    }
}
