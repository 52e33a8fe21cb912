//! The rules of the grammar, one function each, up to the size of a field.
//!
//! The printer asks these same rules what it may leave unquoted.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of, satisfy};
use nom::combinator::{cond, eof, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::names::META_KEYS;

pub(crate) const BOM: char = '\u{feff}';

type Matched<'a, T> = IResult<&'a str, T, ()>;

/// What parts one field from the next, beside a line break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parting {
    Bars,
    /// Spaces as well as bars. Only `META` may be written so.
    Spaces,
}

/// A key or a value as it was written, without its quotes but with its escapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Text<'a> {
    Bare(&'a str),
    Quoted(&'a str),
    /// What follows a quote that is never closed, as far as a bare value would reach.
    Unclosed(&'a str),
}

pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '｜')
}

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_'
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_line_break(c)
}

fn is_delimiter(c: char) -> bool {
    c == '}' || is_bar(c) || is_line_break(c)
}

/// `spaces = space*`
fn spaces(input: &str) -> Matched<'_, &str> {
    take_while(is_space).parse(input)
}

/// `gap = (space | line-break | bar | BOM)*`
pub(crate) fn gap(input: &str) -> Matched<'_, &str> {
    take_while(|c: char| c.is_whitespace() || is_bar(c) || c == BOM).parse(input)
}

/// `name = [A-Z] [A-Z0-9_]*`
fn name(input: &str) -> Matched<'_, &str> {
    recognize((satisfy(|c| c.is_ascii_uppercase()), take_while(is_name_char))).parse(input)
}

/// `opener = "::" name spaces "{"`
pub(crate) fn opener(input: &str) -> Matched<'_, &str> {
    delimited(tag("::"), name, (spaces, char('{'))).parse(input)
}

/// The offset and the name of the first opener in `input`.
pub(crate) fn find_opener(input: &str) -> Option<(usize, &str)> {
    input.match_indices(':').find_map(|(offset, _)| Some((offset, opener(&input[offset..]).ok()?.1)))
}

/// `field = key spaces colon value`
pub(crate) fn field(input: &str, parting: Parting) -> Matched<'_, (Text<'_>, Text<'_>)> {
    (terminated(key, (spaces, colon)), |input| field_value(input, parting)).parse(input)
}

/// `key = word | quoted`
fn key(input: &str) -> Matched<'_, Text<'_>> {
    alt((word.map(Text::Bare), quoted.map(Text::Quoted))).parse(input)
}

/// `word = (alphanumeric | "_") (alphanumeric | "_" | "-" | ".")*`
pub(crate) fn word(input: &str) -> Matched<'_, &str> {
    let first = satisfy(|c| c.is_alphanumeric() || c == '_');
    recognize((first, take_while(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.')))).parse(input)
}

/// `colon = !opener (":" | "：")`
fn colon(input: &str) -> Matched<'_, char> {
    preceded(not(opener), one_of(":：")).parse(input)
}

/// `value = spaces (quoted &(spaces value-end) | bare)`
fn field_value(input: &str, parting: Parting) -> Matched<'_, Text<'_>> {
    let is_empty = parting == Parting::Spaces && (take_while1(is_space), meta_key).parse(input).is_ok();
    if is_empty {
        return Ok((input, Text::Bare("")));
    }
    let next_field = verify(cond(parting == Parting::Spaces, (spaces, word, colon)), Option::is_some);
    let end = alt((value((), (spaces, value_end)), value((), next_field)));
    let in_quotes = terminated(quoted, peek(end)).map(Text::Quoted);
    let without_quotes = (|input| bare(input, parting)).map(bare_or_unclosed);
    preceded(spaces, alt((in_quotes, without_quotes))).parse(input)
}

/// Tells `"this" and more`, which merely starts with a quotation, from `"this`.
fn bare_or_unclosed(text: &str) -> Text<'_> {
    match text.strip_prefix('"') {
        Some(inner) if quoted(text).is_err() => Text::Unclosed(inner),
        _ => Text::Bare(text),
    }
}

/// `value-end = "}" | bar | line-break | opener | end-of-text`
fn value_end(input: &str) -> Matched<'_, &str> {
    alt((recognize(satisfy(is_delimiter)), opener, eof)).parse(input)
}

/// `bare = (group | !value-end any)*`, less its trailing spaces
pub(crate) fn bare(input: &str, parting: Parting) -> Matched<'_, &str> {
    let next_field = cond(parting == Parting::Spaces, not((satisfy(is_space), spaced_key)));
    let character = recognize((not(value_end), next_field, anychar));
    // A short cut over the characters that can start nothing else.
    let is_plain =
        |c: char| !is_delimiter(c) && !matches!(c, ':' | '{') && (parting == Parting::Bars || !is_space(c));
    recognize(many0_count(alt((take_while1(is_plain), group, character)))).map(str::trim_end).parse(input)
}

/// `group = "{" (!"{" !value-end any)* "}" !(spaces (line-break | opener | end-of-text))`
///
/// It lets a person write `${HOME}` without quotes. A last `}` belongs to the item.
fn group(input: &str) -> Matched<'_, &str> {
    let inside = many0_count((not(value_end), none_of("{")));
    let item_end = (spaces, alt((recognize(satisfy(is_line_break)), opener, eof)));
    recognize((char('{'), inside, char('}'), not(item_end))).parse(input)
}

/// `spaced-key = meta-key | other-key`: what starts a field after a mere space
fn spaced_key(input: &str) -> Matched<'_, &str> {
    alt((meta_key, other_key)).parse(input)
}

/// `meta-key = ("session_key" | "date" | …) colon`
fn meta_key(input: &str) -> Matched<'_, &str> {
    terminated(verify(word, |key: &str| META_KEYS.contains(&key)), colon).parse(input)
}

/// `other-key = [a-z] [a-z0-9_]* colon !(space | ":" | "/" | "\" | value-end)`
///
/// It is narrow enough to leave `note: this`, `10:30`, `std::fs` and `http://x` in their value.
fn other_key(input: &str) -> Matched<'_, &str> {
    let tail = take_while(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
    let key = recognize((satisfy(|c| c.is_ascii_lowercase()), tail));
    let value_start = satisfy(|c| !is_space(c) && !is_delimiter(c) && !":/\\".contains(c));
    terminated(key, (colon, value_start)).parse(input)
}

/// `quoted = '"' ("\" any | !'"' any)* '"'`, within one line
fn quoted(input: &str) -> Matched<'_, &str> {
    let plain = || take_till(|c| c == '"' || c == '\\' || is_line_break(c));
    let escaped = (char('\\'), opt(satisfy(|c| !is_line_break(c))));
    delimited(char('"'), recognize((plain(), many0_count((escaped, plain())))), char('"')).parse(input)
}

/// `escape = "\" ('"' | "\" | "n" | code-point)`
pub(crate) fn escape(input: &str) -> Matched<'_, char> {
    preceded(char('\\'), alt((one_of("\"\\"), value('\n', char('n')), code_point))).parse(input)
}

/// `code-point = "u{" hex-digit{1,6} "}"`
fn code_point(input: &str) -> Matched<'_, char> {
    let digits = delimited(tag("u{"), take_while_m_n(1, 6, |c: char| c.is_ascii_hexdigit()), char('}'));
    map_opt(digits, |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?)).parse(input)
}
