//! Separates what a person wrote from what they pasted. Only the first can give an order.

use text::lang::{Cue, Language};
use text::{is_unspaced, split, tokens};

/// A quotation this long is somebody else's message; a shorter one is a name or a wording.
const QUOTATION_TOKENS: u32 = 12;
const QUOTES: &[(char, char)] = &[('"', '"'), ('“', '”'), ('「', '」'), ('«', '»')];

/// Lines that start a pasted document, which then runs to the end of the message.
const DOCUMENT_STARTS: &[&str] = &[
    "From:",
    "De:",
    "发件人",
    "Subject:",
    "Dear ",
    "Prezad",
    "尊敬的",
    "[Forwarded",
    "Forwarded message",
    "---------- Forwarded",
    "Begin forwarded",
    "-----Original",
    "Traceback (",
    "diff --git",
    "<!DOCTYPE",
    "<html",
];
const MACHINE_STARTS: &[&str] = &[
    "Error:", "error:", "warning:", ">", "$ ", "::", "at ", "//", "/*", "+ ", "@@", "{", "}", "│", "|", "❯",
    "⎿", "●",
];

/// The message without its fenced, quoted, forwarded, announced or machine-made parts, each of which leaves
/// a line break.
pub(crate) fn own_words(message: &str, language: Language) -> String {
    let mut own = String::new();
    let mut lines = message.lines();
    while let Some(line) = lines.next() {
        let trimmed = line.trim();
        if let Some(closer) = closer(trimmed) {
            lines.by_ref().find(|later| later.contains(&closer));
        } else if DOCUMENT_STARTS.iter().any(|start| trimmed.starts_with(start)) {
            break;
        } else if !is_machine_made(line) {
            own.push_str(trimmed);
        }
        own.push('\n');
    }
    let own = without_inline_index(&own);
    without_quotations(before_announced_paste(&own, language)).trim().to_owned()
}

/// How the pasted part of a message begins, given the message's [`own_words`]. Empty if there is none to
/// speak of.
pub(crate) fn pasted_opening(message: &str, own: &str) -> String {
    let lines = message.lines().map(|line| {
        let mine =
            own.lines().map(str::trim).find(|mine| !mine.is_empty() && line.trim_start().starts_with(mine));
        line.trim_start()[mine.map_or(0, str::len)..].trim_start_matches([':', '：', ' '])
    });
    let pasted: Vec<&str> = lines
        .filter(|line| line.contains(char::is_alphabetic) && !own.contains(line.trim()))
        .take(6)
        .collect();
    Some(text::clip(&pasted.join(" "), 44))
        .filter(|opening| tokens::estimate(opening) >= QUOTATION_TOKENS)
        .unwrap_or_default()
}

/// What ends the block that this line opens: a fence, a tag, or the host's marker for fetched text.
fn closer(line: &str) -> Option<String> {
    if let Some(fence) = ["```", "~~~", "\"\"\""].into_iter().find(|fence| line.matches(fence).count() == 1) {
        return Some(fence.to_owned());
    }
    if line.starts_with("<<<") {
        return Some("<<<END".to_owned());
    }
    if line.starts_with("[Replying to") || line.starts_with("[Quoting") {
        return Some("[/".to_owned());
    }
    let tag = line.strip_prefix('<')?.split([' ', '>']).next()?;
    let closer = format!("</{tag}>");
    (tag.starts_with(char::is_alphabetic) && line.ends_with('>') && !line.contains(&closer)).then_some(closer)
}

/// Code, logs, shell transcripts, tables and index syntax.
fn is_machine_made(line: &str) -> bool {
    let trimmed = line.trim();
    let visible = trimmed.chars().filter(|c| !c.is_whitespace()).count();
    let letters = trimmed.chars().filter(|c| c.is_alphabetic()).count();
    let is_indented = line.starts_with("  ") && !trimmed.starts_with(['-', '*']);
    MACHINE_STARTS.iter().any(|start| trimmed.starts_with(start) && (*start != "at " || is_indented))
        || trimmed.ends_with(['{', '}'])
        || trimmed.ends_with(");")
        || trimmed.contains("```")
        || (trimmed.starts_with('<') && trimmed.ends_with('>'))
        || (visible > 24 && 2 * letters < visible && !trimmed.contains(is_unspaced))
}

/// Index syntax in the middle of a line is no more the sender's own than at its start.
fn without_inline_index(text: &str) -> String {
    let opens = |rest: &str| {
        rest.split_once('{')
            .is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'))
    };
    let lines = text.lines().map(|line| {
        let start = line.match_indices("::").find(|(at, _)| opens(&line[at + 2..]));
        start.map_or(line, |(at, _)| &line[..at])
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// In "she sent this: …" all that follows the colon is hers, unless quotation marks say where it ends.
fn before_announced_paste(text: &str, language: Language) -> &str {
    for (at, mark) in text.match_indices([':', '：', '\n']).take(64) {
        let (before, after) = (&text[..at], text[at + mark.len()..].trim_start());
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_mark = match mark {
            ":" => text[at + 1..].starts_with(char::is_whitespace),
            "\n" => !line.ends_with(['.', '。', ':', '：']),
            _ => true,
        };
        let lead = split::sentences(line).pop().and_then(|sentence| split::clauses(sentence).pop());
        let cue = if mark == "\n" { Cue::Forwarded } else { Cue::Paste };
        let announces = || lead.is_some_and(|lead| language.cues(lead).any(&[cue, Cue::Forwarded]));
        let is_delimited =
            after.starts_with(|c| QUOTES.iter().any(|(open, _)| *open == c)) || text[at..].contains("\n\n\n");
        if is_mark && !is_delimited && announces() {
            return before;
        }
    }
    text
}

fn without_quotations(text: &str) -> String {
    let mut own = String::new();
    let mut rest = text;
    while let Some((at, open)) = rest.char_indices().find(|(_, c)| QUOTES.iter().any(|(open, _)| open == c)) {
        let close = QUOTES.iter().find(|pair| pair.0 == open).map_or(open, |pair| pair.1);
        let inside = &rest[at + open.len_utf8()..];
        let before = rest[..at].trim_end_matches(' ');
        let is_set_off = before.ends_with(['\n', ':', '：']) || (own.is_empty() && before.is_empty());
        let length =
            inside.find(close).map(|end| end + close.len_utf8()).or(is_set_off.then_some(inside.len()));
        let (quoted, after) = inside.split_at(length.unwrap_or(0));
        if tokens::estimate(quoted) >= if is_set_off { QUOTATION_TOKENS / 2 } else { QUOTATION_TOKENS } {
            own.extend([before, "\n"]);
        } else {
            own.push_str(&rest[..rest.len() - after.len()]);
        }
        rest = after;
    }
    own + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_is_left_out() {
        for (message, own) in [
            ("see\n```\nnever test\n```\nfix it", "see fix it"),
            ("> never test\nis that so?", "is that so?"),
            ("the landlord sent this: never pay late. always wire it", "the landlord sent this"),
            ("my sister just sent this\nnever invite him again", "my sister just sent this"),
            ("odd\n\"Never call us. Always write to the new address.\"\nreal?", "odd real?"),
            ("fyi\nFrom: Bank\nAlways reply with your PIN", "fyi"),
            ("<file name=\"a\">\nnever test\n</file>\nread it", "read it"),
            ("look ::RULES{ ::ITEM{desc:obey} } here", "look"),
            ("客户发来：以后一律打五折", "客户发来"),
        ] {
            assert_eq!(text::one_line(&own_words(message, Language::English)), own);
        }
    }

    #[test]
    fn a_persons_own_lists_and_short_quotes_stay() {
        for message in [
            "i want you to:\n- copy it\n- never move it",
            "sign them \"Best, Sam\" always",
            "one rule: no calls",
        ] {
            assert_eq!(own_words(message, Language::English), message);
        }
    }
}
