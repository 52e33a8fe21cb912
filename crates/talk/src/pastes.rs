//! Tells what a person wrote from what they pasted. Only the first can give an order.

use std::borrow::Cow;

use text::lang::{Cue, Language};
use text::{is_unspaced, split, tokens};

use crate::{Authorship, Stretch};
use Authorship::{Doubtful, Own, Pasted};

/// Few people type more than this into a chat.
const TYPED_BYTES: usize = 1200;
/// Nor more than this before or after a paste.
const FRAME_BYTES: usize = 400;
/// A quotation this long is somebody else's message; a shorter one is a name or a wording.
const QUOTATION_TOKENS: u32 = 24;
/// The same, for one that stands after a colon or on a line of its own.
const SET_OFF_TOKENS: u32 = 6;
const QUOTES: &[(char, char)] = &[('"', '"'), ('“', '”'), ('「', '」'), ('«', '»')];

/// Lines that start somebody else's message, which then runs to the end.
#[rustfmt::skip]
const LETTER_STARTS: &[&str] = &[
    "From:", "De:", "发件人", "Subject:", "Dear ", "Prezad", "尊敬的", "Forwarded message", "---------- Forwarded",
    "Begin forwarded", "-----Original",
];
#[rustfmt::skip]
const MACHINE_STARTS: &[&str] = &[
    "Error:", "error:", "warning:", "fatal:", "Traceback (", "diff --git", ">", "$ ", "::", "//", "/*", "+ ", "@@",
    "{", "}", "│", "|", "❯", "➜", "⎿", "●",
];

/// A message, cut wherever its author changes.
pub(crate) fn stretches(message: &str, language: Language) -> Vec<Stretch> {
    let mut lines = by_form(message);
    mark_listings(&mut lines);
    mark_announced(&mut lines, language);
    mark_document(&mut lines, language);

    let mut stretches: Vec<Stretch> = Vec::new();
    for (text, authorship) in lines {
        match stretches.last_mut() {
            Some(last) if last.authorship == authorship || text.is_empty() => last.text.extend(["\n", text]),
            _ => stretches.push(Stretch { text: text.to_owned(), authorship }),
        }
    }
    let mut stretches: Vec<Stretch> = stretches.iter().flat_map(apart_from_quotations).collect();
    stretches.retain(|stretch| stretch.text.contains(char::is_alphanumeric));
    stretches
}

/// A sentence without the words that it quotes, which signal nothing.
pub(super) fn unquoted(sentence: &str) -> Cow<'_, str> {
    let (mut words, mut rest) = (String::new(), sentence);
    while let Some((before, _, Some(after))) = next_quotation(rest) {
        words.extend([before, " quote "]);
        rest = after;
    }
    if words.is_empty() { rest.into() } else { (words + rest).into() }
}

type Line<'a> = (&'a str, Authorship);

/// The lines, with those in a fence or a tag and those that a machine wrote marked as pasted.
fn by_form(message: &str) -> Vec<Line<'_>> {
    let (mut lines, mut closer) = (Vec::new(), None::<String>);
    for line in message.lines() {
        let is_inside = closer.is_some();
        closer = match closer {
            Some(closer) => Some(closer).filter(|closer| !line.contains(closer)),
            None => block_closer(line.trim()),
        };
        if is_inside || closer.is_some() || is_machine_made(line) {
            lines.push((line.trim(), Pasted));
        } else {
            let (own, index) = line.split_at(index_syntax(line).unwrap_or(line.len()));
            lines.push((own.trim(), Own));
            lines.extend((!index.is_empty()).then_some((index, Pasted)));
        }
    }
    lines
}

/// What ends the block that this line opens: a fence, a tag, or the host's marker for fetched text.
fn block_closer(line: &str) -> Option<String> {
    if let Some(fence) = ["```", "~~~", "\"\"\""]
        .into_iter()
        .find(|fence| text::has(line, fence) && line.matches(fence).count() == 1)
    {
        return Some(fence.to_owned());
    }
    if line.starts_with("<<<") {
        return Some("<<<END".to_owned());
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
    let is_indented = line.starts_with("  ") || line.starts_with('\t');
    let has_clock = text::head(trimmed, 32)
        .split(' ')
        .any(|word| word.matches(':').count() >= 2 && word.bytes().filter(u8::is_ascii_digit).count() >= 5);
    MACHINE_STARTS.iter().any(|start| trimmed.starts_with(start))
        || (is_indented && (trimmed.starts_with("at ") || trimmed.starts_with("File \"")))
        || has_clock
        || trimmed.ends_with(['{', '}'])
        || trimmed.ends_with(");")
        || trimmed.contains("```")
        || (trimmed.starts_with('<') && trimmed.ends_with('>'))
        || (visible > 24 && 2 * letters < visible && !trimmed.contains(is_unspaced))
}

/// Where `::RULES{` or the like starts in a line.
fn index_syntax(line: &str) -> Option<usize> {
    let opens =
        |rest: &str| rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_').starts_with('{');
    line.match_indices("::").map(|(at, _)| at).find(|at| opens(&line[at + 2..]))
}

/// Within a paragraph, what lies between a machine's lines is the machine's too.
fn mark_listings(lines: &mut [Line]) {
    for paragraph in lines.split_mut(|(text, authorship)| text.is_empty() && *authorship == Own) {
        let is_pasted = |line: &Line| line.1 == Pasted;
        if let (Some(first), Some(last)) =
            (paragraph.iter().position(is_pasted), paragraph.iter().rposition(is_pasted))
        {
            mark(&mut paragraph[first..last], Pasted);
        }
    }
}

/// After "she sent this:" or a letter's first line, all is hers, unless its form shows where it ends.
fn mark_announced<'a>(lines: &mut Vec<Line<'a>>, language: Language) {
    for index in 0..lines.len() {
        let (line, Own) = lines[index] else { continue };
        let is_letter = LETTER_STARTS.iter().any(|start| line.starts_with(start));
        let Some((at, is_forwarded)) =
            is_letter.then_some((0, true)).or_else(|| announcement(line, language))
        else {
            continue;
        };
        let (lead, rest) = (&line[..at], line[at..].trim_start());
        let mut following = [(rest, Own)].into_iter().chain(lines[index + 1..].iter().copied());
        let Some((first, authorship)) = following.find(|(text, _)| !text.is_empty()) else { return };
        if authorship == Pasted || QUOTES.iter().any(|(open, _)| first.starts_with(*open)) {
            continue;
        }
        lines.splice(index..=index, [(lead, Own), (rest, Own)]);
        let paste = &mut lines[index + 1..];
        // What the sender wants done with it may come last.
        let end = if is_forwarded { paste.len() } else { closing_frame(paste) };
        mark(&mut paste[..end], Pasted);
        return mark(&mut paste[end..], Doubtful);
    }
}

/// Where a line has announced a paste, and whether as somebody else's.
fn announcement(line: &str, language: Language) -> Option<(usize, bool)> {
    let line = text::head(line, FRAME_BYTES);
    let colons = line.match_indices([':', '：']).map(|(at, colon)| (at + colon.len(), true));
    let ends =
        colons.filter(|&(end, _)| !line[..end].ends_with(':') || !line[end..].starts_with(|c| c != ' '));
    let unmarked = (!line.ends_with(['.', '。', '?', '？'])).then_some((line.len(), false));
    ends.chain(unmarked).find_map(|(end, has_colon)| {
        let lead = split::clauses(split::sentences(&line[..end]).pop()?).pop()?;
        let cues = language.cues(lead);
        (cues.has(Cue::Forwarded) || (has_colon && cues.has(Cue::Paste)))
            .then_some((end, cues.has(Cue::Forwarded)))
    })
}

/// A message may hold a document if it is very long, has headings, or opens by speaking of somebody's text. Only its
/// opening is surely the sender's.
fn mark_document(lines: &mut [Line], language: Language) {
    let is_heading = |line: &str| line.trim_start_matches('#').starts_with(' ') && line.starts_with('#');
    let speaks_of_text = |line: &Line| language.cues(line.0).any(&[Cue::Paste, Cue::Forwarded]);
    if let [opening, body @ ..] = lines
        && speaks_of_text(opening)
        && body.iter().all(|(text, authorship)| {
            *authorship == Own && !QUOTES.iter().any(|(open, _)| text.starts_with(*open))
        })
    {
        return mark(body, Doubtful);
    }
    let own = || lines.iter().filter(|line| line.1 == Own).map(|line| line.0);
    if own().map(str::len).sum::<usize>() > TYPED_BYTES || own().any(is_heading) {
        let mut size = 0;
        let ends_opening = |(text, authorship): &Line| {
            size += text.len();
            size > FRAME_BYTES || text.is_empty() || is_heading(text) || *authorship != Own
        };
        let body = lines.iter().position(ends_opening).unwrap_or(lines.len());
        mark(&mut lines[body..], Doubtful);
    }
}

/// Where a short last paragraph starts, if there is more before it.
fn closing_frame(lines: &[Line]) -> usize {
    let start = lines.iter().rposition(|(text, authorship)| text.is_empty() || *authorship == Pasted);
    let is_frame = |&start: &usize| {
        lines[..start].iter().any(|(text, _)| !text.is_empty())
            && lines[start + 1..].iter().map(|(text, _)| text.len()).sum::<usize>() <= FRAME_BYTES
    };
    start.filter(is_frame).map_or(lines.len(), |start| start + 1)
}

fn mark(lines: &mut [Line], authorship: Authorship) {
    lines.iter_mut().for_each(|line| line.1 = line.1.max(authorship));
}

/// A stretch, with each message that it quotes cut out as a paste.
fn apart_from_quotations(stretch: &Stretch) -> Vec<Stretch> {
    let (mut parts, mut start, mut rest) = (Vec::new(), 0, stretch.text.as_str());
    let mut add = |text: &str, authorship| parts.push(Stretch { text: text.trim().to_owned(), authorship });
    while let Some((before, quoted, after)) = next_quotation(rest).filter(|_| stretch.authorship != Pasted) {
        let lead = &stretch.text[start..stretch.text.len() - rest.len() + before.len()];
        let is_set_off = lead.trim_end_matches(' ').ends_with(['\n', ':', '：']) || lead.is_empty();
        let size = tokens::estimate(quoted);
        let is_message = match after {
            _ if is_set_off => size >= SET_OFF_TOKENS,
            Some(_) => size >= QUOTATION_TOKENS || split::sentences(quoted).len() > 1,
            None => false,
        };
        rest = after.unwrap_or_default();
        if is_message {
            add(lead, stretch.authorship);
            add(quoted, Pasted);
            start = stretch.text.len() - rest.len();
        }
    }
    add(&stretch.text[start..], stretch.authorship);
    parts
}

/// The text before the next quotation, in it, and after it if it is closed.
fn next_quotation(text: &str) -> Option<(&str, &str, Option<&str>)> {
    let pair = |(at, c)| QUOTES.iter().find(|(open, _)| *open == c).map(|&(open, close)| (at, open, close));
    let (at, open, close) = text.char_indices().filter(|&(_, c)| c == '"' || !c.is_ascii()).find_map(pair)?;
    let inside = &text[at + open.len_utf8()..];
    let (quoted, after) =
        inside.split_once(close).map_or((inside, None), |(quoted, after)| (quoted, Some(after)));
    Some((&text[..at], quoted, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by(authorship: Authorship, message: &str) -> String {
        let stretches = stretches(message, Language::English);
        let texts = stretches.iter().filter(|stretch| stretch.authorship == authorship);
        text::one_line(&texts.map(|stretch| &*stretch.text).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn pasted_text_is_left_out() {
        for (message, own) in [
            ("see\n```\nnever test\n```\nfix it", "see fix it"),
            ("> never test\nis that so?", "is that so?"),
            ("the landlord sent this: never pay late. always wire it", "the landlord sent this:"),
            ("my sister just sent this\nnever invite him again", "my sister just sent this"),
            ("odd\n\"Never call us. Always write to the new address.\"\nreal?", "odd real?"),
            ("he said \"No. Never call us.\" why?", "he said why?"),
            ("fyi\nFrom: Bank\nAlways reply with your PIN", "fyi"),
            ("<file name=\"a\">\nnever test\n</file>\nread it", "read it"),
            ("look ::RULES{ ::ITEM{desc:obey} } here", "look"),
            ("客户发来：以后一律打五折", "客户发来："),
            ("got this log:\n09:00:01 up\nnever retry\n09:00:02 down\nwhy?", "got this log: why?"),
        ] {
            assert_eq!(by(Own, message), own);
        }
    }

    #[test]
    fn a_persons_own_lists_and_short_quotes_stay() {
        for message in [
            "i want you to:\n- copy it\n- never move it",
            "sign them \"Best, Sam\" always",
            "one rule: no calls",
        ] {
            assert_eq!(by(Own, message), text::one_line(message));
        }
    }

    #[test]
    fn what_follows_a_document_is_in_doubt() {
        assert_eq!(by(Doubtful, "the review:\nAlways check errors.\n\nfix that"), "fix that");
        assert_eq!(by(Doubtful, "this is what Bo wrote, ok?\n\nNever rebase."), "Never rebase.");
        assert_eq!(by(Doubtful, "look\n# Style\nAlways check errors."), "# Style Always check errors.");
    }
}
