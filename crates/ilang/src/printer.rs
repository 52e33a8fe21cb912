//! The canonical form: one item a line, no indentation, quotes only where they are needed.

use std::fmt::{self, Display, Formatter, Write};

use crate::grammar::{self, BOM, Parting};
use crate::names::META;
use crate::tree::{Declaration, Field};

impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = legal_name(&self.name);
        let parting = if name == META { Parting::Spaces } else { Parting::Bars };

        write!(f, "::{name}{{")?;
        for (position, field) in self.fields.iter().enumerate() {
            if position > 0 {
                f.write_char('|')?;
            }
            write_field(f, field, parting)?;
        }
        for child in &self.children {
            write!(f, "\n{child}")?;
        }
        f.write_str(if self.children.is_empty() { "}" } else { "\n}" })
    }
}

/// A name has no quoted form, so one that the grammar would refuse is bent to fit.
fn legal_name(name: &str) -> String {
    let prefix = if name.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "X" };
    let legal = |c: char| Some(c.to_ascii_uppercase()).filter(|&c| grammar::is_name_char(c)).unwrap_or('_');
    prefix.chars().chain(name.chars().map(legal)).collect()
}

fn write_field(f: &mut Formatter<'_>, Field { key, value, .. }: &Field, parting: Parting) -> fmt::Result {
    if grammar::word(key) == Ok(("", key)) { f.write_str(key) } else { write_quoted(f, key) }?;
    f.write_char(':')?;
    if is_bare(value, parting) { f.write_str(value) } else { write_quoted(f, value) }
}

/// Whether `value` reads back whole without quotes, whatever is printed around it.
fn is_bare(value: &str, parting: Parting) -> bool {
    value.starts_with(|c: char| c != '"' && !c.is_whitespace())
        && !value.contains('{')
        && !value.char_indices().any(|(offset, c)| is_unsafe(c, &value[offset..]))
        && grammar::bare(value, parting) == Ok(("", value))
}

fn write_quoted(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    // The offset of the brace that would complete the latest `::NAME{`.
    let mut opening_brace = None;

    f.write_char('"')?;
    for (offset, c) in text.char_indices() {
        let tail = &text[offset..];
        if let Ok((body, _)) = grammar::opener(tail) {
            opening_brace = Some(text.len() - body.len() - 1);
        }
        match c {
            '"' | '\\' => write!(f, "\\{c}"),
            '\n' => f.write_str("\\n"),
            _ if opening_brace == Some(offset) || is_unsafe(c, tail) => write!(f, "{}", c.escape_unicode()),
            _ => f.write_char(c),
        }?;
    }
    f.write_char('"')
}

/// Whether `c`, the first character of `tail`, must be escaped even between quotes.
fn is_unsafe(c: char, tail: &str) -> bool {
    match c {
        '<' => closes_summary(tail),
        '\u{2028}' | '\u{2029}' | BOM => true,
        _ => c.is_control(),
    }
}

/// Whether `text` starts with `</summary`, in any case and with any whitespace inside.
fn closes_summary(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_uppercase);
    "</SUMMARY".chars().all(|expected| letters.next() == Some(expected))
}
