//! The canonical form: one item a line, no indentation, quotes only where they are needed.

use std::fmt::{self, Display, Formatter, Write};

use crate::grammar::{self, BOM, Parting};
use crate::names::META;
use crate::tree::{Declaration, Field};

impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_opening(f, &legal_name(&self.name), &mut self.fields.iter().map(Field::pair))?;
        for child in &self.children {
            write!(f, "\n{child}")?;
        }
        f.write_str(if self.children.is_empty() { "}" } else { "\n}" })
    }
}

/// A declaration as far as its last field.
pub(crate) fn write_opening(
    f: &mut Formatter<'_>,
    name: &str,
    fields: &mut dyn Iterator<Item = (&str, &str)>,
) -> fmt::Result {
    let parting = if name == META { Parting::Spaces } else { Parting::Bars };
    ["::", name, "{"].into_iter().try_for_each(|piece| f.write_str(piece))?;
    for (position, (key, value)) in fields.enumerate() {
        if position > 0 {
            f.write_char('|')?;
        }
        write_field(f, key, value, parting)?;
    }
    Ok(())
}

/// A name has no quoted form, so one that the grammar would refuse is bent to fit.
fn legal_name(name: &str) -> String {
    let prefix = if name.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "X" };
    let legal = |c: char| Some(c.to_ascii_uppercase()).filter(|&c| grammar::is_name_char(c)).unwrap_or('_');
    prefix.chars().chain(name.chars().map(legal)).collect()
}

fn write_field(f: &mut Formatter<'_>, key: &str, value: &str, parting: Parting) -> fmt::Result {
    if grammar::word(key) == Ok(("", key)) { f.write_str(key) } else { write_quoted(f, key) }?;
    f.write_char(':')?;
    if is_bare(value, parting) { f.write_str(value) } else { write_quoted(f, value) }
}

/// Whether `value` reads back whole without quotes, whatever is printed around it.
fn is_bare(value: &str, parting: Parting) -> bool {
    // Most values hold nothing that the grammar has a rule for.
    let is_plain = |byte: u8| (b' '..=b'z').contains(&byte) & (byte != b'<');
    let is_safe = || !value.char_indices().any(|(offset, c)| c == '{' || is_unsafe(c, &value[offset..]));
    value.starts_with(|c: char| c != '"' && !c.is_whitespace())
        && match parting == Parting::Bars && value.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            true => !value.ends_with(' '),
            false => is_safe() && grammar::bare(value, parting) == Ok(("", value)),
        }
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
