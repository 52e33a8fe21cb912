//! The lines of a reply, without their markup.
//!
//! Chat replies are Markdown only loosely (a line break matters, `A.` starts an option, a bold line is a
//! heading), so they are read line by line.

use crate::{has, head, is_unspaced, one_line, tail};

/// Of a longer reply only the two ends are read: that is where it reports and where it asks.
pub const END_BYTES: usize = 5000;

/// Where the words of a link meet its target.
const LINK: &str = "](http";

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
    let mut read = Vec::new();
    let mut lines = reply.lines().flat_map(ends).map(str::trim).peekable();
    while let Some(line) = lines.next() {
        if line.starts_with("```") {
            let block: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
            if let [only] = block[..]
                && only.len() <= 120
            {
                read.push(Line::Item(ListItem { label: None, text: only.to_owned() }));
            }
        } else if line.starts_with('|') {
            let is_header = lines
                .peek()
                .is_some_and(|next| next.starts_with('|') && !next.contains(char::is_alphanumeric));
            let cells: Vec<String> = line.split('|').map(plain).filter(|cell| !cell.is_empty()).collect();
            if !is_header && line.contains(char::is_alphanumeric) {
                read.push(item(&cells.join(" - ")));
            }
        } else if line.contains(char::is_alphanumeric) && !line.starts_with('>') && !line.starts_with("::") {
            read.push(text_line(line));
        }
    }
    read
}

/// A line, or the two ends of an endless one.
fn ends(line: &str) -> impl Iterator<Item = &str> {
    let start = head(line, END_BYTES);
    let end = tail(&line[start.len()..], END_BYTES);
    [start].into_iter().chain(Some(end).filter(|end| !end.is_empty()))
}

fn text_line(line: &str) -> Line {
    if let Some(rest) = ["- ", "* ", "• ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet)) {
        return item(&plain(rest));
    }
    let is_heading = line.starts_with("# ") || line.starts_with("##");
    let is_bold = line.starts_with("**")
        && line.trim_end_matches([':', '：']).ends_with("**")
        && line.matches("**").count() == 2;
    let text = plain(if is_heading { line.trim_start_matches('#') } else { line });
    match labelled(&text) {
        Some(_) => item(&text),
        None if (is_heading || is_bold) && !text.ends_with(['?', '？']) => Line::Heading(text),
        None => Line::Prose(text),
    }
}

fn item(text: &str) -> Line {
    let (label, text) = labelled(text).map_or((None, text), |(label, rest)| (Some(label), rest));
    Line::Item(ListItem { label, text: text.to_owned() })
}

/// `2. text`, `B) text`, `3、text`, or `Option A: text` in any language.
fn labelled(text: &str) -> Option<(char, &str)> {
    let (before, rest) = text.split_once(['.', ')', '、', ':', '：'])?;
    let mark = text[before.len()..].chars().next()?;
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

/// Drops bold marks, backticks and link targets. What stands in backticks is left as it is.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (index, span) in text.split('`').enumerate() {
        if index % 2 == 0 && has(span, "**") { plain.extend(span.split("**")) } else { plain.push_str(span) }
    }
    while has(&plain, LINK)
        && let Some(middle) = plain.find(LINK)
        && let Some((open, close)) = plain[..middle].rfind('[').zip(plain[middle..].find(')'))
    {
        plain.replace_range(middle..=middle + close, "");
        plain.remove(open);
    }
    one_line(&plain)
}
