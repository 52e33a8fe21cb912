//! Small steps of reading. Each is called from many places, and kept out of line for the size of the wasm module.

/// Where a hint stands. `lower` is the text with ASCII in lower case, so the two share their offsets.
pub(super) struct Hint<'a> {
    pub(super) text: &'a str,
    pub(super) lower: &'a str,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// Whether the word is in a list. Lists are strings with spaces between the words, which take a third of the
/// room of slices.
#[inline(never)]
pub(super) fn is_in(list: &str, word: &str) -> bool {
    let Some(&first) = word.as_bytes().first() else { return false };
    let list = list.as_bytes();
    memchr::memchr_iter(first, list).any(|at| {
        (at == 0 || list[at - 1] == b' ')
            && matches!(list[at..].strip_prefix(word.as_bytes()), Some([] | [b' ', ..]))
    })
}

#[inline(never)]
pub(super) fn any_of(list: &str, holds: &dyn Fn(&str) -> bool) -> bool {
    list.split(' ').any(holds)
}

#[inline(never)]
pub(super) fn has_any(text: &str, list: &str) -> bool {
    any_of(list, &|part| crate::has(text, part))
}

#[inline(never)]
pub(super) fn starts_with_any(text: &str, list: &str) -> bool {
    any_of(list, &|start| text.starts_with(start))
}

#[inline(never)]
pub(super) fn is_one_of(characters: &str, c: char) -> bool {
    characters.chars().any(|listed| listed == c)
}

/// At most `bytes` bytes of the text from `at` on.
#[inline(never)]
pub(super) fn ahead(text: &str, at: usize, bytes: usize) -> &str {
    crate::head(&text[at..], bytes)
}

/// At most `bytes` bytes of the text before `at`.
#[inline(never)]
pub(super) fn behind(text: &str, at: usize, bytes: usize) -> &str {
    crate::tail(&text[..at], bytes)
}

/// The start of the text, as far as its characters are of a kind.
#[inline(never)]
pub(super) fn run(text: &str, is_part: fn(char) -> bool) -> &str {
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}

/// The end of the text, as far back as its characters are of a kind.
#[inline(never)]
pub(super) fn run_back(text: &str, is_part: fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(is_part).len()..]
}

/// A letter or digit of a script that is written with spaces.
pub(super) fn is_spelled(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, 'À'..='\u{52f}')
}
