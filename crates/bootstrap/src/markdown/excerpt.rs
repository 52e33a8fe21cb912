//! Puts chosen blocks together again, so that each still reads as what it was.

use super::{BlockKind, Document};
use crate::strings::BOM;

pub(crate) struct Excerpt<'a> {
    document: &'a Document<'a>,
    text: String,
    /// The block that the text ends with, unless it ends with a line of ours.
    last: Option<usize>,
}

impl<'a> Excerpt<'a> {
    pub(crate) fn new(document: &'a Document<'a>) -> Self {
        Self { document, text: String::new(), last: None }
    }

    /// Adds one of the document's blocks.
    pub(crate) fn block(&mut self, index: usize) {
        if !self.last.is_some_and(|last| self.may_touch(last, index)) {
            self.blank_line();
        }
        self.text.push_str(self.document.blocks[index].text);
        self.last = Some(index);
    }

    /// Adds a line of ours as a paragraph.
    pub(crate) fn line(&mut self, line: &str) {
        let is_under_heading =
            self.last.is_some_and(|last| self.document.blocks[last].kind == BlockKind::Heading);
        if !(is_under_heading && self.text.ends_with('\n')) {
            self.blank_line();
        }
        self.text.extend([line, self.document.newline]);
        self.last = None;
    }

    pub(crate) fn blank_line(&mut self) {
        let is_empty = self.text.trim_start_matches(BOM).is_empty();
        while !(is_empty || self.text.ends_with("\n\n") || self.text.ends_with("\n\r\n")) {
            self.text.push_str(self.document.newline);
        }
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }

    fn may_touch(&self, last: usize, next: usize) -> bool {
        let (before, after) = (&self.document.blocks[last], &self.document.blocks[next]);
        let is_related = after.parent == Some(last) || after.parent == before.parent;
        let is_header = after.end > next + 1;
        last + 1 == next
            || match (before.kind, after.kind) {
                (BlockKind::Item, BlockKind::Item) => true,
                (BlockKind::Row, BlockKind::Row) => is_related && !is_header,
                _ => false,
            }
    }
}

impl Document<'_> {
    /// The source of the blocks that are kept.
    pub(crate) fn filtered(&self, kept: &[bool]) -> String {
        let mut excerpt = Excerpt::new(self);
        (0..self.blocks.len()).filter(|&index| kept[index]).for_each(|index| excerpt.block(index));
        excerpt.finish()
    }
}
