//! The lines of a reply, without their markup.
//!
//! Chat replies are Markdown only loosely: a line break matters, `A.` starts an option, and a bold line is a
//! heading. Their words are quoted, so they are copied from the source, where `__init__` and `C:\.config` are whole.

use std::mem;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::{has, head, is_unspaced, one_line, split, tail};

/// Of a longer reply only the two ends are read: that is where it reports and where it asks.
pub const END_BYTES: usize = 5000;

/// The longest line of code that counts as an item.
const CODE_BYTES: usize = 120;

/// A label and its mark stand within this much of a line.
const LABEL_BYTES: usize = 16;

/// A line that says something.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// A heading, or a bold line that stands for one.
    Heading(String),
    /// Any other line of words.
    Prose(String),
    /// A list item, a table row, or a code block of one short line.
    Item(ListItem),
}

/// An entry of a list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ListItem {
    /// The `2` or `B` by which it can be chosen.
    pub label: Option<char>,
    /// Its words.
    pub text: String,
}

/// The lines of a reply that say something.
pub fn lines(reply: &str) -> Vec<Line> {
    let lines = split::lines(reply).map(|line| line.trim_end_matches('\n'));
    let source = lines.flat_map(ends).map(tidied).collect::<Vec<_>>().join("\n").replace('\r', " ");
    let mut reader = LineReader { source: &source, ..LineReader::default() };
    each_event(&source, &mut |event, span| reader.take(event, span));
    reader.lines
}

/// Parses Markdown with tables. The parser is generic, so each crate that called it would add a copy to the module.
#[inline(never)]
pub fn each_event(source: &str, visit: &mut dyn FnMut(Event, Range<usize>)) {
    let events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter();
    events.for_each(|(event, span)| visit(event, span));
}

/// A line, or the two ends of an endless one.
fn ends(line: &str) -> impl Iterator<Item = &str> {
    let start = head(line, END_BYTES);
    let end = tail(&line[start.len()..], END_BYTES);
    [start].into_iter().chain(Some(end).filter(|end| !end.is_empty()))
}

/// Chats indent freely, and never to mark code. They also nest fences of one length, which CommonMark would leave
/// open to the end of the reply unless every fence can close a block.
fn tidied(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with("```") { "```" } else { line }
}

/// Gathers the parser's events into lines.
#[derive(Default)]
struct LineReader<'a> {
    source: &'a str,
    lines: Vec<Line>,
    /// The words of the line so far.
    words: String,
    /// The source that follows them, and is still to be copied.
    pending: Option<Range<usize>>,
    /// Where the line's words start, once they have.
    start: Option<usize>,
    /// The marker of the list item that the line opens, such as `-` or `2.`.
    marker: Option<&'a str>,
    /// The finished cells of a table's row.
    cells: Vec<String>,
    /// The content of the code block that is open.
    code: Option<String>,
    is_in_link: bool,
}

impl LineReader<'_> {
    fn take(&mut self, event: Event, span: Range<usize>) {
        match event {
            Event::Text(text) if let Some(code) = &mut self.code => code.push_str(&text),
            Event::Code(code) => {
                self.skip(span);
                self.words.push_str(&code);
            }
            Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. })
                if dest_url.starts_with("http") =>
            {
                self.is_in_link = true;
                self.skip(span.start..span.start + 1);
            }
            Event::End(TagEnd::Link) if mem::take(&mut self.is_in_link) => {
                self.copy();
                self.pending = Some(span.end..span.end);
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => {
                self.extend(span.start..span.start);
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {
                self.extend(span.end..span.end);
            }
            Event::Text(_) | Event::InlineHtml(_) => self.extend(span),
            Event::Html(_) => {
                self.extend(span);
                self.end_line();
            }
            Event::End(TagEnd::TableCell) => {
                let cell = self.take_words();
                self.cells.extend(Some(cell).filter(|cell| !cell.is_empty()));
            }
            Event::End(TagEnd::TableHead) => (self.cells, self.start) = Default::default(),
            Event::End(TagEnd::TableRow) => {
                self.words = mem::take(&mut self.cells).join(" - ");
                self.end_line();
            }
            Event::Start(Tag::Item) => {
                self.end_line();
                self.marker = self.source[span].split_whitespace().next();
            }
            Event::Start(Tag::CodeBlock(_)) => {
                self.end_line();
                self.code = Some(String::new());
            }
            Event::End(TagEnd::CodeBlock) => self.end_code(span.start),
            Event::Start(Tag::TableCell) => {}
            Event::Start(Tag::Paragraph) if self.start.is_none() => {}
            _ => self.end_line(),
        }
    }

    /// Takes in the source up to the end of `span`.
    fn extend(&mut self, span: Range<usize>) {
        self.start.get_or_insert(span.start);
        self.pending.get_or_insert(span.clone()).end = span.end;
    }

    /// Takes in the source up to `span`, and goes on after it.
    fn skip(&mut self, span: Range<usize>) {
        self.extend(span.start..span.start);
        self.copy();
        self.pending = Some(span.end..span.end);
    }

    /// Bold marks go wherever they stand, since CommonMark does not see those in `**注意：**请`.
    fn copy(&mut self) {
        let pending = self.pending.take().and_then(|span| self.source.get(span));
        match pending.unwrap_or_default() {
            marked if has(marked, "**") => self.words.extend(marked.split("**")),
            plain => self.words.push_str(plain),
        }
    }

    fn take_words(&mut self) -> String {
        self.copy();
        let words = one_line(&self.words);
        self.words.clear();
        words
    }

    fn end_line(&mut self) {
        let (words, marker) = (self.take_words(), self.marker.take());
        let Some(start) = self.start.take() else { return };
        self.lines.extend(own_line(self.source, start).and_then(|written| line(written, marker, words)));
    }

    fn end_code(&mut self, start: usize) {
        let code = self.code.take().unwrap_or_default();
        let is_short = code.lines().count() == 1 && code.trim_end().len() <= CODE_BYTES;
        if is_short && own_line(self.source, start).is_some() {
            self.lines.push(Line::Item(ListItem { label: None, text: code.trim_end().to_owned() }));
        }
    }
}

/// The line around an offset, unless it is a quotation or belongs to an index.
fn own_line(source: &str, at: usize) -> Option<&str> {
    let start = memchr::memrchr(b'\n', &source.as_bytes()[..at]).map_or(0, |end| end + 1);
    let line = split::lines(&source[start..]).next()?.trim_end();
    (!line.starts_with('>') && !line.starts_with("::")).then_some(line)
}

/// What a line is, from how it was written, its list marker and its words.
fn line(written: &str, marker: Option<&str>, words: String) -> Option<Line> {
    if !written.contains(char::is_alphanumeric) {
        return None;
    }
    let is_bold = written.starts_with("**")
        && written.trim_end_matches([':', '：']).ends_with("**")
        && written.matches("**").count() == 2;
    let is_heading = is_bold || written.starts_with("# ") || written.starts_with("##");
    Some(match marker {
        Some("-" | "*" | "+") => item(&words),
        Some(number) => item(&[number, " ", &words].concat()),
        None if written.starts_with('|') || labelled(&words).is_some() => item(&words),
        None if let Some(rest) = words.strip_prefix("• ") => item(rest),
        None if is_heading && !words.ends_with(['?', '？']) => Line::Heading(words),
        None => Line::Prose(words),
    })
}

fn item(text: &str) -> Line {
    let (label, text) = labelled(text).map_or((None, text), |(label, rest)| (Some(label), rest));
    Line::Item(ListItem { label, text: text.to_owned() })
}

/// `2. text`, `B) text`, `3、text`, or `Option A: text` in any language.
fn labelled(text: &str) -> Option<(char, &str)> {
    let (before, _) = head(text, LABEL_BYTES).split_once(['.', ')', '、', ':', '：'])?;
    let mark = text[before.len()..].chars().next()?;
    let rest = &text[before.len() + mark.len_utf8()..];
    let label = before.chars().next_back().filter(|c| matches!(c, '1'..='9' | 'A'..='F'))?;
    let lead = &before[..before.len() - 1];
    let is_named = matches!(mark, ':' | '：')
        && matches!(lead.trim_end().to_lowercase().as_str(), "option" | "opção" | "方案" | "选项");
    let is_spaced = rest.starts_with(' ') || !mark.is_ascii() || rest.starts_with(is_unspaced);
    ((lead.is_empty() || is_named) && is_spaced).then(|| (label, rest.trim()))
}

/// Whether a `[x] text` or `[ ] text` item is ticked, and its text.
pub fn checkbox(item: &str) -> Option<(bool, &str)> {
    let item = item.trim_start_matches(['-', '*', ' ']);
    let boxes = [("[ ] ", false), ("☐", false), ("⬜", false), ("[x] ", true), ("[X] ", true), ("☑", true)];
    boxes.iter().find_map(|(mark, ticked)| Some((*ticked, item.strip_prefix(mark)?.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(reply: &str) -> Vec<String> {
        let describe = |line| match line {
            Line::Heading(text) => format!("# {text}"),
            Line::Prose(text) => text,
            Line::Item(ListItem { label, text }) => format!("({}) {text}", label.unwrap_or('-')),
        };
        lines(reply).into_iter().map(describe).collect()
    }

    #[test]
    fn markup_goes_and_words_stay_as_written() {
        assert_eq!(
            read("**Run** `a ** b`, see [the *log*](https://x.test/1)."),
            ["Run a ** b, see the *log*."]
        );
        assert_eq!(read("**注意：**请先备份"), ["注意：请先备份"]);
        let literal = r"__init__.py is in C:\.config &amp; <dir>, see [a](b.md)";
        assert_eq!(read(literal), [literal]);
    }

    #[test]
    fn each_line_has_its_own_kind() {
        let reply =
            "## Plan\n**Steps:**\n1. copy\n    - twice\n\n2. check\nB) wait\n• rest\n> theirs\nGo on?\n---";
        assert_eq!(
            read(reply),
            ["# Plan", "# Steps:", "(1) copy", "(-) twice", "(2) check", "(B) wait", "(-) rest", "Go on?"]
        );
    }

    #[test]
    fn rows_and_single_lines_of_code_are_items() {
        let reply = "| Job | State |\n|---|---|\n| `sync` | done |\n\n```sh\nmake\n```\n```\na\nb\n```";
        assert_eq!(read(reply), ["(-) sync - done", "(-) make"]);
    }

    #[test]
    fn nested_fences_do_not_swallow_the_rest() {
        assert_eq!(read("```md\na\nb\n```sh\n```\n```\nShall I?"), ["Shall I?"]);
    }
}
