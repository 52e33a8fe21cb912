//! What a part is about, and whether it is the kind of text that is looked up rather than lived by.

use std::ops::Range;

use serde::Serialize;

use crate::bootstrap::Bootstrap;
use crate::lang::{Sign, Signs};
use crate::markdown::{BlockKind, Document, MarkdownBlock};
use crate::strings::head;
use crate::topic::Topic;

/// How the host heads the diary entries that it copies into MEMORY.md, and how it marks each.
const PROMOTED: &str = "## Promoted From Short-Term Memory";
const PROMOTION_MARK: &str = "<!-- openclaw-memory-promotion:";

/// Text that has no need to be in every request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Bulk {
    /// Commands or code.
    Commands,
    /// A table.
    Table,
    /// Dated entries.
    Log,
    /// The detail of a project.
    Project,
}

/// The topic that a heading names. If it names several, the first of these counts.
fn of_heading(heading: &MarkdownBlock) -> Option<Topic> {
    let topics = [Topic::Lessons, Topic::Projects, Topic::Log, Topic::People, Topic::Tools, Topic::Voice];
    let signs = Signs::of(&heading.title());
    let named = topics.into_iter().find(|&topic| signs.have(Sign::About(topic)));
    if heading.text.starts_with(PROMOTED) {
        Some(Topic::Log)
    } else {
        named.or(is_dated(heading.text).then_some(Topic::Log))
    }
}

/// The topic of the outermost heading over a block that names one.
pub(super) fn named(document: &Document, block: usize) -> Option<Topic> {
    let headings = document.lineage(block).filter(|&index| document.is_section(index));
    headings.filter_map(|index| of_heading(&document.blocks[index])).last()
}

/// Whether a block is a diary entry that the host has copied in, or the heading of some. What is written below them
/// has no mark.
pub(super) fn is_promoted(document: &Document, index: usize) -> bool {
    let neighbour = if document.is_section(index) { index + 1 } else { index.saturating_sub(1) };
    document.blocks.get(neighbour).is_some_and(|block| block.text.starts_with(PROMOTION_MARK))
        && document.lineage(index).any(|outer| document.blocks[outer].text.starts_with(PROMOTED))
}

/// The outermost heading that names a topic decides. Failing that, the shape of the text does.
pub(super) fn classify(file: Bootstrap, document: &Document, blocks: Range<usize>) -> (Topic, Option<Bulk>) {
    let named = named(document, blocks.start);
    let shape = shape(&document.blocks[blocks]);
    let topic = match (file, named, shape) {
        (_, None, Some(Bulk::Log)) => Topic::Log,
        (Bootstrap::Tools, ..) | (_, None, Some(Bulk::Commands)) => Topic::Tools,
        _ => named.unwrap_or(Topic::Notes),
    };
    let bulk = match topic {
        Topic::Log => Some(Bulk::Log),
        Topic::Projects => Some(Bulk::Project),
        _ => shape,
    };
    (topic, bulk)
}

/// The kind of bulk that makes up two fifths of the blocks, if one does.
fn shape(blocks: &[MarkdownBlock]) -> Option<Bulk> {
    let kind = |block: &MarkdownBlock| match block.kind {
        BlockKind::Code => Some(Bulk::Commands),
        _ if is_dated(block.text) => Some(Bulk::Log),
        BlockKind::Row => Some(Bulk::Table),
        BlockKind::Item if block.text.trim_start_matches([' ', '-', '*']).starts_with('`') => {
            Some(Bulk::Commands)
        }
        _ => None,
    };
    let whole: usize = blocks.iter().map(|block| block.text.len()).sum();
    let bytes = |bulk| {
        blocks.iter().filter(|block| kind(block) == Some(bulk)).map(|block| block.text.len()).sum::<usize>()
    };
    [Bulk::Log, Bulk::Commands, Bulk::Table].into_iter().find(|&bulk| bytes(bulk) >= whole / 5 * 2)
}

/// Whether a year and a month, such as `2026-03` or `2026年3`, stand near the start.
pub(super) fn is_dated(text: &str) -> bool {
    let start = head(text, 32);
    start.match_indices("20").any(|(at, _)| {
        let rest = &start[at..];
        let after_year = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let month = after_year.strip_prefix(['-', '/', '年']);
        rest.len() - after_year.len() == 4
            && month.is_some_and(|month| month.starts_with(|c: char| c.is_ascii_digit()))
    })
}
