//! A Markdown file as a tree of blocks, which laid end to end are the file byte for byte.

mod excerpt;
mod parse;

use std::ops::Range;

pub(crate) use self::excerpt::Excerpt;
use crate::strings::{clip, head, length};

/// How a line that `slim` left in place of a section begins.
pub(crate) const POINTER: &str = "→ `memory/";

const LONGEST_TITLE: usize = 60;
const LONGEST_OPENING: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlockKind {
    /// What precedes the content: a byte order mark, front matter, or nothing. Always the first block.
    Matter,
    Heading,
    Paragraph,
    /// A piece of a long paragraph.
    Line,
    /// A list item, up to the first item nested in it.
    Item,
    /// A table's row. The header is the parent of the others.
    Row,
    Code,
    Pointer,
    /// A quotation, HTML or a thematic break.
    Other,
}

/// Whole lines that stay or go together, with the blank lines after them.
#[derive(Debug)]
pub(crate) struct MarkdownBlock<'a> {
    pub(crate) kind: BlockKind,
    pub(crate) text: &'a str,
    /// Its offset in bytes.
    pub(crate) start: usize,
    /// The number of its first line.
    pub(crate) line: usize,
    /// What it makes no sense without: a lead-in, an outer item, a table's header or a heading.
    pub(crate) parent: Option<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
}

impl MarkdownBlock<'_> {
    /// The start of its first line, without markup.
    pub(crate) fn plain(&self) -> String {
        let line = head(self.text.trim_start(), LONGEST_OPENING).lines().next().unwrap_or_default();
        let line = match self.kind {
            BlockKind::Item => line.split_once([' ', '\t']).map_or(line, |(_marker, rest)| rest),
            _ => line.trim_start_matches(['#', '>', '|', ' ']),
        };
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
        words.chars().filter(|&c| !matches!(c, '*' | '`') && !c.is_control()).collect()
    }

    /// Its first words.
    pub(crate) fn title(&self) -> String {
        clip(&self.plain(), LONGEST_TITLE)
    }
}

#[derive(Debug)]
pub(crate) struct Document<'a> {
    pub(crate) text: &'a str,
    pub(crate) blocks: Vec<MarkdownBlock<'a>>,
    /// The heading that names the whole file, if one does.
    pub(crate) title: Option<usize>,
    /// The line end that the file uses.
    pub(crate) newline: &'static str,
}

impl<'a> Document<'a> {
    /// Whether a block opens a section. The title does not.
    pub(crate) fn is_section(&self, index: usize) -> bool {
        self.blocks[index].kind == BlockKind::Heading && self.title != Some(index)
    }

    /// The first section from `index` on, or the end of the file.
    pub(crate) fn next_section(&self, index: usize) -> usize {
        (index..self.blocks.len()).find(|&next| self.is_section(next)).unwrap_or(self.blocks.len())
    }

    /// A block and its ancestors, innermost first.
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.blocks[index].parent)
    }

    /// Extends a choice of blocks to all that they depend on.
    pub(crate) fn keep_ancestors(&self, kept: &mut [bool]) {
        for (index, block) in self.blocks.iter().enumerate().rev() {
            if let Some(parent) = block.parent {
                kept[parent] |= kept[index];
            }
        }
    }

    /// The source of a run of blocks.
    pub(crate) fn source(&self, blocks: Range<usize>) -> &'a str {
        let offset = |index: usize| self.blocks.get(index).map_or(self.text.len(), |block| block.start);
        &self.text[offset(blocks.start)..offset(blocks.end)]
    }

    pub(crate) fn length(&self, blocks: Range<usize>) -> usize {
        length(self.source(blocks))
    }
}
