//! Decides which blocks must stay in front of the model. In doubt, a block stays.

use crate::bootstrap::Bootstrap;
use crate::lang::Words;
use crate::markdown::{Block, Document, Kind};
use crate::text::{length, size};

/// Keeps the section that it is written in.
const KEEP_MARK: &str = "<!-- keep -->";
const WARNING_SIGNS: [&str; 8] = ["⚠", "🚫", "⛔", "🛑", "🔴", "🚨", "❌", "‼"];
const SHOUTS: [&str; 4] = ["NEVER", "MUST", "DO NOT", "ALWAYS"];
/// A SOUL.md or IDENTITY.md up to this size is identity throughout.
const SHORT_PERSONA: usize = 2_000;
/// A longer one, or a USER.md, says who it is about within this many characters.
const OPENING: usize = 500;
/// A lead-in up to this many bytes is read as a heading.
const SHORT_LEAD_IN: usize = 60;

/// Why a block must stay, the most pressing reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pin {
    /// It is front matter, or the title.
    Frame,
    /// Its own words make it a hard rule or a matter of safety.
    Rule,
    /// It stands under a rule, or under a heading for rules.
    UnderRule,
    Identity,
    Pointer,
}

pub(super) fn pins(file: Bootstrap, document: &Document) -> Vec<Option<Pin>> {
    let mut pins: Vec<_> = (0..document.blocks.len()).map(|index| own_pin(document, index)).collect();
    for (index, block) in
        document.blocks.iter().enumerate().filter(|(_, block)| block.text.contains(KEEP_MARK))
    {
        let section = document.lineage(index).find(|&outer| document.is_section(outer));
        pins[section.or(block.parent.filter(|&parent| document.title != Some(parent))).unwrap_or(index)] =
            Some(Pin::Rule);
    }
    let mut opening = opening(file, document);
    for (index, block) in document.blocks.iter().enumerate() {
        let inherited = match block.parent.and_then(|parent| pins[parent]) {
            Some(Pin::Rule | Pin::UnderRule) => Some(Pin::UnderRule),
            Some(Pin::Identity) => Some(Pin::Identity),
            _ => None,
        };
        let is_content = !matches!(block.kind, Kind::Matter | Kind::Heading);
        let is_opening = is_content && opening > 0;
        opening = opening.saturating_sub(if is_content { length(block.text) } else { 0 });
        pins[index] = pins[index].or(inherited).or(is_opening.then_some(Pin::Identity));
    }
    pins
}

/// How many characters at the start of a file are identity, whatever they say.
fn opening(file: Bootstrap, document: &Document) -> usize {
    match file {
        Bootstrap::Soul | Bootstrap::Identity if size(document.text) <= SHORT_PERSONA => usize::MAX,
        Bootstrap::Soul | Bootstrap::Identity | Bootstrap::User => OPENING,
        Bootstrap::Agents | Bootstrap::Memory | Bootstrap::Tools => 0,
    }
}

fn own_pin(document: &Document, index: usize) -> Option<Pin> {
    let block = &document.blocks[index];
    match block.kind {
        Kind::Matter => Some(Pin::Frame),
        Kind::Heading if document.title == Some(index) => {
            let is_only_heading = document.next_section(index) == document.blocks.len();
            heading_pin(block).filter(|&pin| is_only_heading && pin == Pin::Rule).or(Some(Pin::Frame))
        }
        Kind::Heading => heading_pin(block),
        Kind::Pointer => Some(Pin::Pointer),
        Kind::Code => SHOUTS.iter().any(|shout| block.text.contains(shout)).then_some(Pin::Rule),
        _ => prose_pin(block, block.end > index + 1),
    }
}

fn heading_pin(heading: &Block) -> Option<Pin> {
    let words = Words::new(heading.text);
    // "Security review, 2026-03-02" records an event.
    let names_rules = words.has(|table| table.rule_heading) && !super::topic::is_dated(heading.text);
    if names_rules || words.state_a_rule() || has_warning_sign(heading) {
        Some(Pin::Rule)
    } else {
        words.has(|table| table.identity_heading).then_some(Pin::Identity)
    }
}

fn prose_pin(block: &Block, has_children: bool) -> Option<Pin> {
    let words = Words::new(block.text);
    let is_label = has_children && block.kind != Kind::Row && block.text.len() <= SHORT_LEAD_IN;
    if words.state_a_rule() || has_warning_sign(block) || (is_label && words.has(|table| table.rule_heading))
    {
        Some(Pin::Rule)
    } else {
        (block.kind != Kind::Row && Words::new(&block.plain()).open_with(|table| table.identity))
            .then_some(Pin::Identity)
    }
}

fn has_warning_sign(block: &Block) -> bool {
    let line = block.plain();
    WARNING_SIGNS.iter().any(|sign| line.trim_start().starts_with(sign))
}
