//! How a journal names a line.

/// Identifies some words without holding them, whatever their case and punctuation.
pub(crate) fn fingerprint(words: &str) -> u64 {
    let letters: String =
        words.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    text::hash(letters.as_bytes())
}
