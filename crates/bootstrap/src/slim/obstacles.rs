//! Accounts for what is left when a target is missed.

use std::cmp::Reverse;

use serde::Serialize;
use text::grouped;

use super::sources::SlimmedFile;
use crate::outline::{Outline, Pin};
use crate::strings::length;

const SECTIONS_NAMED: usize = 3;

/// A target that cannot be met, and what takes the room. Sizes are in characters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Obstacle {
    /// The file's name, or `total`.
    pub subject: &'static str,
    /// The size reached.
    pub size: usize,
    /// The size aimed for.
    pub target: usize,
    /// Taken by hard rules and safety.
    pub rules: usize,
    /// Taken by identity.
    pub identity: usize,
    /// Taken by pointers.
    pub pointers: usize,
    /// The largest sections that stay, each with its file and size.
    pub largest: Vec<String>,
}

impl Obstacle {
    pub(super) fn render(&self) -> String {
        let rest = self.size.saturating_sub(self.rules + self.identity + self.pointers);
        let shares = [
            (self.rules, "rules and safety"),
            (self.identity, "identity"),
            (self.pointers, "pointers"),
            (rest, "headings and short notes"),
        ];
        let shares = shares
            .iter()
            .filter(|(size, _)| *size > 0)
            .map(|(size, what)| format!("{} of {what}", grouped(*size)));
        let largest: String = self.largest.iter().map(|section| format!("\n    {section}")).collect();
        let (size, target) = (grouped(self.size), grouped(self.target));
        format!(
            "{} stays at {size}, over {target}: {}{largest}",
            self.subject,
            shares.collect::<Vec<_>>().join(", ")
        )
    }
}

pub(super) fn find(sources: &[SlimmedFile], outlines: &[Outline], total: usize) -> Vec<Obstacle> {
    let each = sources.iter().zip(outlines).filter_map(|(SlimmedFile { plan, .. }, outline)| {
        obstacle(plan.name, plan.after, plan.target, std::slice::from_ref(outline))
    });
    each.chain(obstacle("total", sources.iter().map(|source| source.plan.after).sum(), total, outlines))
        .collect()
}

fn obstacle(subject: &'static str, size: usize, target: usize, outlines: &[Outline]) -> Option<Obstacle> {
    let pinned_as = |reasons: &[Pin]| {
        let blocks = outlines.iter().flat_map(|outline| outline.document.blocks.iter().zip(&outline.pins));
        blocks
            .filter(|(_, pin)| pin.is_some_and(|pin| reasons.contains(&pin)))
            .map(|(block, _)| length(block.text))
            .sum()
    };
    (size > target).then(|| Obstacle {
        subject,
        size,
        target,
        rules: pinned_as(&[Pin::Rule, Pin::UnderRule]),
        identity: pinned_as(&[Pin::Identity]),
        pointers: pinned_as(&[Pin::Pointer]),
        largest: largest(outlines),
    })
}

fn largest(outlines: &[Outline]) -> Vec<String> {
    let mut sections = Vec::new();
    for Outline { file, document, .. } in outlines {
        let mut index = document.next_section(0);
        while let Some(heading) = document.blocks.get(index) {
            sections.push((Reverse(document.length(index..heading.end)), file.name(), heading.title()));
            index = document.next_section(heading.end);
        }
    }
    text::order::by(&mut sections, Ord::cmp);
    let describe = |(Reverse(size), file, title)| format!("{file}: {title} ({})", grouped(size));
    sections.into_iter().take(SECTIONS_NAMED).map(describe).collect()
}
