//! Cuts one index into tokens, and decides where it ends.

use crate::diagnostic::DamageLog;
use crate::grammar::{self, Parting, Text};
use crate::names::{META, Role};
use crate::tree::{Field, Span};

pub(crate) enum Token<'a> {
    Open(&'a str),
    Field(Field),
    Close,
    /// A run of text that no rule accepts.
    Garbage,
}

/// The tokens of one index, starting with its opener.
pub(crate) struct Lexed<'a> {
    pub(crate) tokens: Vec<(Token<'a>, Span)>,
    /// Whether it holds garbage or its braces do not pair up, so that they cannot be trusted.
    pub(crate) damaged: bool,
    /// The text after the index.
    pub(crate) rest: &'a str,
}

/// Reads the index that opens `input`, which is a tail of `source`.
pub(crate) fn lex<'a>(source: &'a str, input: &'a str, report: &mut DamageLog) -> Lexed<'a> {
    let lexed = Lexed { tokens: Vec::new(), damaged: false, rest: input };
    let mut lexer = Lexer { source, report, lexed, depth: 0, parting: Parting::Bars };
    loop {
        lexer.token();
        if lexer.depth == 0 && !lexer.resume() {
            return lexer.lexed;
        }
        if !lexer.skip_gap() {
            return Lexed { damaged: true, ..lexer.lexed };
        }
    }
}

struct Lexer<'a, 'r> {
    source: &'a str,
    report: &'r mut DamageLog,
    lexed: Lexed<'a>,
    depth: usize,
    parting: Parting,
}

impl<'a> Lexer<'a, '_> {
    fn token(&mut self) {
        let input = self.lexed.rest;
        if let Ok((rest, name)) = grammar::opener(input) {
            self.depth += 1;
            self.parting = if name == META { parting_of(rest) } else { Parting::Bars };
            self.push(Token::Open(name), rest);
        } else if let Some(rest) = input.strip_prefix('}') {
            self.depth -= 1;
            self.parting = Parting::Bars;
            self.push(Token::Close, rest);
        } else if let Ok((rest, (key, value))) = grammar::field(input, self.parting) {
            self.field(key, value, rest);
        } else {
            self.garbage(grammar::bare(input, Parting::Bars).map_or(&input[input.len()..], |(rest, _)| rest));
        }
    }

    fn field(&mut self, key: Text<'_>, value: Text<'_>, rest: &'a str) {
        if self.has_zeros_before(rest) {
            // They may stand for many lines, so what follows them need not be the rest of this value.
            return self.garbage(rest);
        }
        if rest.is_empty() && !matches!(value, Text::Quoted(_)) {
            // The text was torn somewhere in this value, and half a sentence can mislead.
            self.lexed.rest = rest;
            return;
        }
        let field = Field { key: self.decode(key), value: self.decode(value), span: self.span_to(rest) };
        self.push(Token::Field(field), rest);
    }

    fn garbage(&mut self, rest: &'a str) {
        if self.has_zeros_before(rest) {
            self.report
                .add(self.span_to(rest), "zero bytes, as a crash leaves them: what stood here is lost");
        }
        self.lexed.damaged = true;
        let end = self.span_to(rest).end;
        if let Some((Token::Garbage, span)) = self.lexed.tokens.last_mut() {
            span.end = end;
            self.lexed.rest = rest;
        } else {
            self.push(Token::Garbage, rest);
        }
    }

    fn has_zeros_before(&self, rest: &str) -> bool {
        self.source[self.span_to(rest).range()].contains('\0')
    }

    fn push(&mut self, token: Token<'a>, rest: &'a str) {
        self.lexed.tokens.push((token, self.span_to(rest)));
        self.lexed.rest = rest;
    }

    fn span_to(&self, rest: &str) -> Span {
        let input = self.lexed.rest;
        Span::of(input[..input.len() - rest.len()].trim_end(), self.source)
    }

    /// Moves to the next token. Returns false if the index breaks off instead: at the end of the
    /// text, at the end of its wrapper, or where another index starts.
    fn skip_gap(&mut self) -> bool {
        let Ok((rest, gap)) = grammar::gap(self.lexed.rest) else { return false };
        self.lexed.rest = rest;
        let leaves_wrapper = gap.contains(grammar::is_line_break) && ends_wrapper(rest);
        let starts_index = grammar::opener(rest).is_ok_and(|(_, name)| Role::of(name) == Role::Index);
        !(rest.is_empty() || leaves_wrapper || starts_index)
    }

    /// Carries on after the brace that closed the index, if that was one brace too many.
    fn resume(&mut self) -> bool {
        let Some((offset, name)) = grammar::find_opener(self.lexed.rest) else { return false };
        let (between, rest) = self.lexed.rest.split_at(offset);
        let continues = match Role::of(name) {
            Role::Index => false,
            _ if self.lexed.damaged => {
                !between.split(grammar::is_line_break).any(|line| ends_wrapper(line.trim_start()))
            }
            Role::Unknown => false,
            _ => between.chars().all(|c| c.is_whitespace() || c == '}'),
        };
        if continues {
            self.lexed.damaged = true;
            self.depth = 1;
            self.lexed.rest = self.lexed.rest.trim_start();
            if !between.trim().is_empty() {
                self.garbage(rest);
            }
        }
        continues
    }

    fn decode(&mut self, text: Text<'_>) -> String {
        match text {
            Text::Bare(text) => text.to_owned(),
            Text::Quoted(text) => self.unescape(text),
            Text::Unclosed(text) => {
                let Span { start, end } = Span::of(text, self.source);
                self.report.add(Span { start: start - 1, end }, "this quote is never closed");
                self.unescape(text)
            }
        }
    }

    fn unescape(&mut self, mut text: &str) -> String {
        let mut decoded = String::with_capacity(text.len());
        while let Some(offset) = text.find('\\') {
            let (plain, escape) = text.split_at(offset);
            let (rest, c) = grammar::escape(escape).unwrap_or_else(|_| {
                let (backslash, rest) = escape.split_at(1);
                let message = r#"unknown escape, kept as written: expected \", \\, \n or \u{…}"#;
                self.report.add(Span::of(backslash, self.source), message);
                (rest, '\\')
            });
            decoded.push_str(plain);
            decoded.push(c);
            text = rest;
        }
        decoded + text
    }
}

/// Spaces part the fields of a `META` unless a bar does so anywhere in it.
fn parting_of(body: &str) -> Parting {
    let mut rest = grammar::find_opener(body).map_or(body, |(offset, _)| &body[..offset]);
    while let Ok((after, _)) = grammar::field(rest.trim_start(), Parting::Spaces) {
        rest = after;
    }
    if rest.trim_start().starts_with(grammar::is_bar) { Parting::Bars } else { Parting::Spaces }
}

/// Whether a line starts with a code fence or with the host's closing tag.
fn ends_wrapper(line: &str) -> bool {
    ["```", "~~~", "</summary"].iter().any(|end| line.starts_with(end))
}
