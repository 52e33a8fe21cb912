//! Names the sections that fall into the host's cut.

use serde::Serialize;

use crate::host::Truncation;
use crate::markdown::BlockKind;
use crate::outline::{Outline, Pin};
use crate::strings::trimmed;

/// A section, up to its first subsection, of which the model is not shown everything.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Unseen {
    /// Its heading, or its first words.
    pub section: String,
    /// The first line that is lost, wholly or in part.
    pub first_line: usize,
    /// And the last.
    pub last_line: usize,
    /// Whether all under the heading is lost.
    pub is_whole: bool,
    /// How many rules are among the lost.
    pub rules: usize,
}

pub(super) fn find(outline: &Outline, cut: &Truncation) -> Vec<Unseen> {
    let mut sections = Vec::new();
    let mut start = 0;
    while start < outline.document.blocks.len() {
        let end = if start == 0 { 1 } else { outline.document.next_section(start + 1) };
        sections.extend(section(outline, cut, start, end));
        start = end;
    }
    sections
}

fn section(outline: &Outline, cut: &Truncation, start: usize, end: usize) -> Option<Unseen> {
    let blocks = &outline.document.blocks;
    let (mut lost, mut is_whole, mut rules) = (Vec::new(), true, 0);
    for (block, pin) in blocks[start..end].iter().zip(&outline.pins[start..end]) {
        let (mut at, lost_before) = (block.start, lost.len());
        for (number, line) in (block.line.max(1)..).zip(block.text.split_inclusive('\n')) {
            let (first, last) = (at, at + trimmed(line).len());
            at += line.len();
            if first == last || block.kind == BlockKind::Heading {
                continue;
            }
            let is_quoted = cut.quoted.binary_search(&number).is_ok();
            is_whole &= !is_quoted && cut.gap.start <= first && last <= cut.gap.end;
            lost.extend((!is_quoted && cut.gap.start < last && first < cut.gap.end).then_some(number));
        }
        rules += usize::from(lost.len() > lost_before && matches!(pin, Some(Pin::Rule | Pin::UnderRule)));
    }
    Some(Unseen {
        section: if start == 0 { "Front matter".to_owned() } else { blocks[start].title() },
        first_line: *lost.first()?,
        last_line: *lost.last()?,
        is_whole,
        rules,
    })
}
