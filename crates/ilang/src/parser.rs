//! Finds the indexes in a text.

use crate::diagnostic::{DamageLog, Diagnostic};
use crate::names::Role;
use crate::tree::Declaration;
use crate::{grammar, lexer, nesting};

/// The result of [`parse`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ParseTree {
    /// One `SESSION_INDEX` or `PROJECT_INDEX` for each index, in the order of the text.
    pub declarations: Vec<Declaration>,
    /// The damage inside them, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses every index in `source` and ignores the text around them.
///
/// It never fails: a damaged index yields what is readable, and diagnostics for the rest.
///
/// ```
/// let parsed = session_index_ilang::parse("::SESSION_INDEX{\n::GOAL{primary:ship|oops}\n}");
///
/// assert_eq!(parsed.declarations[0].children[0].to_string(), "::GOAL{primary:ship}");
/// assert_eq!(parsed.diagnostics[0].to_string(), "2:21: skipped text: expected `key:value` or `}`");
/// ```
pub fn parse(source: &str) -> ParseTree {
    let mut report = DamageLog::default();
    let mut declarations = Vec::new();
    let mut rest = source;
    while let Some(index) = find_index(rest) {
        let lexed = lexer::lex(source, index, &mut report);
        rest = lexed.rest;
        declarations.extend(nesting::nest(lexed, &mut report));
    }
    ParseTree { declarations, diagnostics: report.locate(source) }
}

/// The tail of `text` that starts with the first index in it.
fn find_index(text: &str) -> Option<&str> {
    text.match_indices(':').find_map(|(offset, _)| {
        let (before, candidate) = text.split_at(offset);
        let (body, name) = grammar::opener(candidate).ok()?;
        (Role::of(name) == Role::Index && !is_mention(before, body)).then_some(candidate)
    })
}

/// Whether an opener is only talked about: as part of a path, as inline code or with an ellipsis.
fn is_mention(before: &str, body: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        || body.starts_with('`')
        || ["...}", "…}"].iter().any(|elided| body.starts_with(elided))
}
