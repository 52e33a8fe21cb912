//! The syntax tree.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A stretch of the parsed text, in UTF-8 bytes. It is empty on a node that was not parsed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset just past the last byte.
    pub end: usize,
}

impl Span {
    /// The span as a range, for slicing the text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Where `part`, a slice of `source`, lies in it.
    pub(crate) fn of(part: &str, source: &str) -> Self {
        let start = nom::Offset::offset(source, part);
        Self { start, end: start + part.len() }
    }
}

/// `::NAME{…}`: an index, a section or an item. Equality and serialization ignore the span.
#[derive(Debug, Clone, Default, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Declaration {
    /// Capital letters, digits and `_`, starting with a letter. Any other name is coerced to that
    /// shape when printed.
    pub name: String,
    /// The fields in the order written. A key may repeat.
    pub fields: Vec<Field>,
    /// The nested declarations in the order written.
    pub children: Vec<Declaration>,
    /// From the `::` to the closing brace, or to the last thing read if there is none.
    #[serde(skip)]
    pub span: Span,
}

impl Declaration {
    /// A declaration with no fields and no children.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether it has neither fields nor children.
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.children.is_empty()
    }
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.fields == other.fields && self.children == other.children
    }
}

/// `key:value`. Equality and serialization ignore the span.
#[derive(Debug, Clone, Default, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Field {
    /// The key, without quotes or escapes.
    pub key: String,
    /// The value, without quotes or escapes.
    pub value: String,
    /// From the start of the key to the end of the value.
    #[serde(skip)]
    pub span: Span,
}

impl Field {
    /// A field with any key and any value.
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { key: key.into(), value: value.into(), span: Span::default() }
    }

    pub(crate) fn pair(&self) -> (&str, &str) {
        (&self.key, &self.value)
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value == other.value
    }
}
