//! Divides a document into the pieces that move whole.

use std::ops::Range;

use super::pins::Pin;
use super::topic::{self, Bulk};
use crate::bootstrap::Bootstrap;
use crate::markdown::{BlockKind, Document};
use crate::strings::length;
use crate::topic::Topic;

/// A section longer than this moves by its subsections, and text under no heading in runs of about this size.
const LONGEST: usize = 2_000;
/// The longest terse part, and the longest passage in one.
const TERSE: (usize, usize) = (1_000, 200);

/// A section with its subsections, a section up to its first subsection, or a run of text under no heading.
#[derive(Debug)]
pub(crate) struct MovablePart {
    pub(crate) blocks: Range<usize>,
    pub(crate) topic: Topic,
    pub(crate) bulk: Option<Bulk>,
    /// Whether it is a few short passages, which in any language is how preferences and rules are written.
    pub(crate) is_terse: bool,
}

impl MovablePart {
    /// Its heading, or else its first words.
    pub(crate) fn title(&self, document: &Document) -> String {
        document.blocks[self.blocks.start].title()
    }
}

pub(super) fn parts(
    file: Bootstrap,
    document: &Document,
    pins: &[Option<Pin>],
    stays: &[bool],
) -> Vec<MovablePart> {
    let is_loose = |index: usize| {
        let block = &document.blocks[index];
        !stays[index] && block.kind != BlockKind::Heading && block.text.contains(char::is_alphanumeric)
    };
    let mut parts = Vec::new();
    let mut start = 0;
    while start < document.blocks.len() {
        let end = if document.is_section(start) {
            section_end(document, pins, start)
        } else {
            run_end(document, start)
        };
        if (start..end).any(is_loose) {
            let (topic, bulk) = topic::classify(file, document, start..end);
            let is_short = |index: usize| length(document.blocks[index].text) <= TERSE.1;
            let is_terse = bulk.is_none()
                && file != Bootstrap::Tools
                && document.length(start..end) <= TERSE.0
                && (start..end).all(is_short);
            parts.push(MovablePart { blocks: start..end, topic, bulk, is_terse });
        }
        start = end;
    }
    parts
}

fn section_end(document: &Document, pins: &[Option<Pin>], heading: usize) -> usize {
    let end = document.blocks[heading].end;
    let is_fixed =
        |index: usize| pins[index].is_some_and(|pin| pin == Pin::Pointer || document.is_section(index));
    if document.length(heading..end) > LONGEST || (heading..end).any(is_fixed) {
        document.next_section(heading + 1)
    } else {
        end
    }
}

fn run_end(document: &Document, start: usize) -> usize {
    let blocks = &document.blocks;
    let is_heading = |index: usize| matches!(blocks[index].kind, BlockKind::Matter | BlockKind::Heading);
    if is_heading(start) {
        return start + 1;
    }
    let (mut end, mut size) = (start, 0);
    while end < blocks.len() && !is_heading(end) && size < LONGEST {
        size += blocks[end..blocks[end].end].iter().map(|block| length(block.text)).sum::<usize>();
        end = blocks[end].end;
    }
    end
}
