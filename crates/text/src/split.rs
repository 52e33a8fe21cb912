//! Cuts text into sentences and clauses. The pieces are slices, so a run of them can be quoted whole.

use crate::is_unspaced;

const ABBREVIATIONS: &[&str] =
    &["e.g", "i.e", "vs", "mr", "mrs", "ms", "dr", "dra", "sr", "sra", "st", "av", "approx"];

/// How the months begin in the languages that write dates so.
const MONTHS: &[&str] =
    &["jan", "feb", "mar", "apr", "mai", "maj", "jun", "jul", "aug", "sep", "okt", "nov", "dez", "dec"];

/// The sentences of a text. A line break ends one.
pub fn sentences(text: &str) -> Vec<&str> {
    pieces(text, |before, mark, next, after| match mark {
        '\n' => true,
        '。' | '！' | '？' => !next.is_some_and(|next| "！？”」）".contains(next)),
        '!' | '?' => next.is_none_or(|next| next.is_whitespace() || is_unspaced(next)),
        '.' => next.is_none_or(char::is_whitespace) && !continues_after_dot(before, after),
        _ => false,
    })
}

/// The sentences of a text, with one that runs on, as dictated speech does, cut after a clause or else a word.
pub fn thoughts(text: &str) -> Vec<&str> {
    const BYTES: usize = 280;
    let mut thoughts = Vec::new();
    for mut rest in sentences(text) {
        while rest.len() > BYTES {
            let start = crate::head(rest, BYTES);
            let after_clause =
                clauses(start).iter().rev().nth(1).map(|last| stretch(start, start, last).len());
            let end = after_clause.filter(|end| *end > BYTES / 3).or(start.rfind(' ')).unwrap_or(start.len());
            thoughts.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
        thoughts.push(rest);
    }
    thoughts
}

/// The clauses of a sentence. In Chinese chat a space does a comma's work.
pub fn clauses(sentence: &str) -> Vec<&str> {
    pieces(sentence, |before, mark, next, _| match mark {
        '，' | '；' | '：' | '—' => true,
        ',' | ';' | ':' => next.is_some_and(|next| next.is_whitespace() || is_unspaced(next)),
        '-' => before.ends_with(' ') && next == Some(' '),
        ' ' => before.ends_with(is_unspaced) && next.is_some_and(is_unspaced),
        _ => false,
    })
}

/// The whole clauses of a text that a quotation stands in, whatever its case, accents and punctuation. It may leave
/// something out with an ellipsis, which is then put back.
pub fn clauses_around<'a>(text: &'a str, quotation: &str) -> Option<&'a str> {
    let letters =
        |text: &str| text.chars().filter(|c| c.is_alphanumeric()).map(crate::fold).collect::<String>();
    let all: Vec<&str> = sentences(text).into_iter().flat_map(clauses).collect();
    let (mut joined, mut ends) = (String::new(), Vec::new());
    for clause in &all {
        joined += &letters(clause);
        ends.push(joined.len());
    }
    let (mut start, mut end) = (None, 0);
    for piece in quotation.replace("...", "…").split('…').map(letters).filter(|piece| !piece.is_empty()) {
        let found = end + joined[end..].find(&piece)?;
        (start, end) = (start.or(Some(found)), found + piece.len());
    }
    let start = start?;
    let (first, last) = (ends.partition_point(|&at| at <= start), ends.partition_point(|&at| at < end));
    Some(stretch(text, all[first], all[last]).trim_end_matches([',', '，', ';', '；']))
}

/// The lines with their line breaks: `split_inclusive('\n')`, sixteen bytes at a time.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    Lines(text)
}

struct Lines<'a>(&'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let end = memchr::memchr(b'\n', self.0.as_bytes()).map_or(self.0.len(), |at| at + 1);
        let (line, rest) = self.0.split_at(end);
        self.0 = rest;
        Some(line).filter(|line| !line.is_empty())
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (_, before) = self.0.as_bytes().split_last()?;
        let (rest, line) = self.0.split_at(memchr::memrchr(b'\n', before).map_or(0, |at| at + 1));
        self.0 = rest;
        Some(line)
    }
}

/// The lines that have a letter or a digit on them, trimmed.
pub fn worded_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    lines(text).map(|line| line.trim_ascii().trim()).filter(|line| line.contains(char::is_alphanumeric))
}

/// The stretch of `whole` from the start of `first` to the end of `last`, both of which are slices of it.
pub fn stretch<'a>(whole: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |piece: &str| piece.as_ptr().addr() - whole.as_ptr().addr();
    &whole[offset(first)..offset(last) + last.len()]
}

fn continues_after_dot(before: &str, after: &str) -> bool {
    let word = before.rsplit([' ', '(']).next().unwrap_or_default();
    // Many languages write "the third" as "3.", and lists are numbered so.
    let is_ordinal = || {
        let next: String = after.chars().skip(1).take(3).map(crate::fold).collect();
        (before.trim_start() == word && !after.starts_with('\n')) || MONTHS.contains(&next.as_str())
    };
    let is_label =
        (word.len() <= 2 && word.parse::<u8>().is_ok()) || matches!(word.as_bytes(), [b'A'..=b'F']);
    (is_label && is_ordinal())
        || word.ends_with('.')
        || ABBREVIATIONS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn pieces(text: &str, ends: impl Fn(&str, char, Option<char>, &str) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, mark) in text.char_indices().filter(|(_, c)| !c.is_ascii_alphanumeric()) {
        let end = at + mark.len_utf8();
        if ends(&text[start..at], mark, text[end..].chars().next(), &text[end..]) {
            pieces.push(text[start..end].trim());
            start = end;
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_inside_words_end_no_sentence() {
        assert_eq!(
            sentences("Use v1.2, e.g. in a.txt. Why?\n好。行"),
            ["Use v1.2, e.g. in a.txt.", "Why?", "好。", "行"]
        );
    }

    #[test]
    fn lines_are_the_same_from_either_end() {
        for text in ["", "\n", "a", "a\n", "a\n\nb", "\n好\r\nb\n\n"] {
            assert!(lines(text).eq(text.split_inclusive('\n')), "{text:?}");
            assert!(lines(text).rev().eq(text.split_inclusive('\n').rev()), "{text:?}");
        }
    }

    #[test]
    fn an_ordinal_ends_no_sentence() {
        assert_eq!(
            sentences("Am 3. Januar. It costs 30. Why?\n2. Go"),
            ["Am 3. Januar.", "It costs 30.", "Why?", "2. Go"]
        );
    }

    #[test]
    fn a_space_parts_chinese_clauses() {
        assert_eq!(clauses("好 用 A5 纸，at 10:30, ok"), ["好", "用 A5 纸，", "at 10:30,", "ok"]);
    }
}
