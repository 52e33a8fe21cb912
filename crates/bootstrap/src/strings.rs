//! Measures text as the host does, and words it for reports.

use text::grouped;

pub(crate) const BOM: char = '\u{feff}';

/// The length in UTF-16 code units, which is what the host calls characters.
pub(crate) fn length(text: &str) -> usize {
    text::utf16_length(text)
}

/// JavaScript's idea of white space.
pub(crate) fn is_space(c: char) -> bool {
    c == BOM || (c.is_whitespace() && c != '\u{85}')
}

/// A file's content as the host takes it: without white space at its end.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_end_matches(is_space)
}

/// A file's size as the host counts it.
pub(crate) fn size(text: &str) -> usize {
    length(trimmed(text))
}

/// The longest start of `text` within `limit`.
pub(crate) fn head(text: &str, limit: usize) -> &str {
    &text[..bytes_within(text.chars(), limit)]
}

/// The longest end of `text` within `limit`.
pub(crate) fn tail(text: &str, limit: usize) -> &str {
    &text[text.len() - bytes_within(text.chars().rev(), limit)..]
}

fn bytes_within(chars: impl Iterator<Item = char>, limit: usize) -> usize {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= limit
    };
    chars.take_while(fits).map(char::len_utf8).sum()
}

/// Shortens `text` to about `limit`, between words where it has any, and marks the cut.
pub(crate) fn clip(text: &str, limit: usize) -> String {
    let start = head(text, limit);
    if start.len() == text.len() {
        return text.to_owned();
    }
    let end = start.rfind(' ').filter(|&space| space > start.len() / 2).unwrap_or(start.len());
    format!("{}…", start[..end].trim_end_matches([',', ';', ':', '.', ' ']))
}

/// Lists as many names as fit in about `limit`, and counts the rest.
pub(crate) fn list(names: &[String], limit: usize) -> String {
    list_with_more(names, 0, limit)
}

/// The same, where so many more have no name.
pub(crate) fn list_with_more(names: &[String], unnamed: usize, limit: usize) -> String {
    let mut used = 0;
    let fits = |name: &&String| {
        used += length(name) + 2;
        used <= limit
    };
    let (shown, rest) = names.split_at(names.iter().take_while(fits).count().max(1).min(names.len()));
    match rest.len().saturating_add(unnamed) {
        0 => shown.join("; "),
        more => format!("{} and {more} more", shown.join("; ")),
    }
}

/// A number with its noun: `1 section`, `2 sections`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A titled, indented list to follow other text, or nothing if it has no lines.
pub(crate) fn paragraph(title: &str, lines: &[String], most: usize) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let (shown, rest) = lines.split_at(most.min(lines.len()));
    let more = if rest.is_empty() { String::new() } else { format!("\n  and {} more", rest.len()) };
    format!("\n\n{title}\n  {}{more}", shown.join("\n  "))
}

/// Whether `c` can end a sentence.
pub(crate) fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '。' | '！' | '？')
}
