//! Decides which blocks must stay in front of the model. In doubt, a block stays.

use super::topic::{self, is_dated};
use crate::bootstrap::Bootstrap;
use crate::lang::{Sign, Signs};
use crate::markdown::{BlockKind, Document, MarkdownBlock};
use crate::strings::length;
use crate::topic::Topic;

/// Keeps the section that it is written in.
const KEEP_MARK: &str = "<!-- keep -->";
const WARNING_SIGNS: [&str; 8] = ["⚠", "🚫", "⛔", "🛑", "🔴", "🚨", "❌", "‼"];
const SHOUTS: [&str; 4] = ["NEVER", "MUST", "DO NOT", "ALWAYS"];
/// A lead-in up to this many bytes is read as a heading.
const SHORT_LEAD_IN: usize = 60;
/// A longer passage in which somebody prefers something is an account of it.
const SHORT_PREFERENCE: usize = 240;

/// Why a block must stay, the most pressing reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pin {
    /// It is front matter, or the title.
    Frame,
    /// Its own words make it a hard rule, a matter of safety or a preference of the owner's.
    Rule,
    /// It stands under a rule, or under a heading for rules.
    UnderRule,
    Identity,
    Pointer,
}

pub(super) fn pins(file: Bootstrap, document: &Document) -> Vec<Option<Pin>> {
    let mut pins: Vec<_> = (0..document.blocks.len()).map(|index| own_pin(document, index)).collect();
    pin_marked(document, &mut pins);
    let mut opening = opening(file);
    for (index, block) in document.blocks.iter().enumerate() {
        let inherited = match block.parent.and_then(|parent| pins[parent]) {
            Some(Pin::Rule | Pin::UnderRule) => Some(Pin::UnderRule),
            Some(Pin::Identity) => Some(Pin::Identity),
            _ => None,
        };
        let is_content = !matches!(block.kind, BlockKind::Matter | BlockKind::Heading | BlockKind::Pointer);
        let is_opening = is_content && opening > 0;
        opening = opening.saturating_sub(if is_content { length(block.text.trim()) } else { 0 });
        pins[index] = pins[index].or(inherited).or(is_opening.then_some(Pin::Identity));
    }
    pins
}

/// How many characters at the start of a file are identity, whatever they say.
fn opening(file: Bootstrap) -> usize {
    match file {
        Bootstrap::Soul | Bootstrap::Identity => 2_000,
        Bootstrap::User => 500,
        Bootstrap::Agents | Bootstrap::Memory | Bootstrap::Tools => 0,
    }
}

/// Pins the section around each keep mark, or under no heading the passage that holds it.
fn pin_marked(document: &Document, pins: &mut [Option<Pin>]) {
    for index in (0..pins.len()).filter(|&index| document.blocks[index].text.contains(KEEP_MARK)) {
        let section = document.lineage(index).find(|&outer| document.is_section(outer));
        pins[section.unwrap_or(index)] = Some(Pin::Rule);
    }
}

fn own_pin(document: &Document, index: usize) -> Option<Pin> {
    let block = &document.blocks[index];
    match block.kind {
        BlockKind::Matter => Some(Pin::Frame),
        _ if topic::is_promoted(document, index) => None,
        BlockKind::Heading if document.title == Some(index) => {
            let is_only_heading = document.next_section(index) == document.blocks.len();
            heading_pin(block).filter(|&pin| is_only_heading && pin == Pin::Rule).or(Some(Pin::Frame))
        }
        BlockKind::Heading => heading_pin(block),
        BlockKind::Pointer => Some(Pin::Pointer),
        BlockKind::Code => SHOUTS.iter().any(|shout| block.text.contains(shout)).then_some(Pin::Rule),
        _ => prose_pin(document, index),
    }
}

fn heading_pin(heading: &MarkdownBlock) -> Option<Pin> {
    let signs = Signs::of(heading.text);
    // "Security review, 2026-03-02" records an event.
    let names_rules = signs.have(Sign::RuleHeading) && !is_dated(heading.text);
    if names_rules || signs.state_a_rule() || has_warning_sign(heading) {
        Some(Pin::Rule)
    } else {
        signs.have(Sign::IdentityHeading).then_some(Pin::Identity)
    }
}

fn prose_pin(document: &Document, index: usize) -> Option<Pin> {
    let block = &document.blocks[index];
    let signs = Signs::of(block.text);
    let is_label = block.end > index + 1 && block.kind != BlockKind::Row && block.text.len() <= SHORT_LEAD_IN;
    let is_about_others =
        || matches!(topic::named(document, index), Some(Topic::People | Topic::Projects | Topic::Log));
    let is_preference = signs.have(Sign::OwnPreference)
        || (signs.have(Sign::Preference)
            && length(block.text) <= SHORT_PREFERENCE
            && !is_dated(block.text)
            && !is_about_others());
    if signs.state_a_rule()
        || is_preference
        || has_warning_sign(block)
        || (is_label && signs.have(Sign::RuleHeading))
    {
        Some(Pin::Rule)
    } else {
        (block.kind != BlockKind::Row && signs.open_with(Sign::Identity)).then_some(Pin::Identity)
    }
}

fn has_warning_sign(block: &MarkdownBlock) -> bool {
    let line = block.plain();
    WARNING_SIGNS.iter().any(|sign| line.trim_start().starts_with(sign))
}
