//! What is wrong with a text, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grammar::{BOM, is_line_break};
use crate::tree::Span;

/// One piece of damage in an index. Displays as `LINE:COLUMN: message`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Diagnostic {
    /// The line on which the damage starts, from 1.
    pub line: usize,
    /// The column at which it starts, from 1, in characters.
    pub column: usize,
    /// What is wrong. It quotes nothing from the text but the name of a declaration.
    pub message: String,
    /// The damaged text.
    pub span: Span,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// Collects damage in any order, so that lines and columns cost one pass over the text.
#[derive(Default)]
pub(crate) struct DamageLog(Vec<(Span, String)>);

impl DamageLog {
    pub(crate) fn add(&mut self, span: Span, message: impl Into<String>) {
        // Most damage comes in order, and a sort would add 5 kB to the module.
        let place = self.0.partition_point(|(earlier, _)| earlier.start <= span.start);
        self.0.insert(place, (span, message.into()));
    }

    /// The diagnostics in the order of the text.
    pub(crate) fn locate(self, source: &str) -> Vec<Diagnostic> {
        let mut chars = source.char_indices().peekable();
        chars.next_if_eq(&(0, BOM));

        let (mut line, mut column) = (1, 1);
        let locate = |(span, message): (Span, String)| {
            while let Some((offset, c)) = chars.next_if(|&(offset, _)| offset < span.start) {
                let ends_line = is_line_break(c) && !source[offset..].starts_with("\r\n");
                (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
            }
            Diagnostic { line, column, message, span }
        };
        self.0.into_iter().map(locate).collect()
    }
}
