//! Workspaces and text for the tests.

use session_index_bootstrap::Targets;

use crate::disk::Disk;

/// Small enough that everything that can move does.
pub const TIGHT: Targets = Targets { file: 1, memory: 1, total: 1 };

pub fn lifelike() -> Disk {
    Disk::with(&[
        ("AGENTS.md", include_str!("../fixtures/lifelike/AGENTS.md")),
        ("SOUL.md", include_str!("../fixtures/lifelike/SOUL.md")),
        ("IDENTITY.md", include_str!("../fixtures/lifelike/IDENTITY.md")),
        ("USER.md", include_str!("../fixtures/lifelike/USER.md")),
        ("MEMORY.md", include_str!("../fixtures/lifelike/MEMORY.md")),
        ("TOOLS.md", include_str!("../fixtures/lifelike/TOOLS.md")),
    ])
}

/// A paragraph of exactly `size` characters with its blank line, which states no rule.
pub fn prose(subject: &str, size: usize) -> String {
    let sentences = (1..).flat_map(|n| format!("Crate {n} of {subject} went to shelf {n}. ").into_bytes());
    sentences.take(size - 3).map(char::from).collect::<String>() + ".\n\n"
}

/// Sections of 500 characters each, headed `Topic 1` and so on.
pub fn sections(numbers: std::ops::RangeInclusive<usize>) -> String {
    let section = |number| {
        let heading = format!("## Topic {number}\n\n");
        format!("{heading}{}", prose(&format!("lot {number}"), 500 - heading.len()))
    };
    numbers.map(section).collect()
}

pub const BURIED_RULE: &str = "Never restart the kiln controller.";

/// An AGENTS.md of 26,000 characters with a rule at 16,000.
pub fn long_agents() -> String {
    format!("{}{BURIED_RULE}\n\n{}", sections(1..=32), sections(33..=52))
}

/// A size as the host counts it.
pub fn size(text: &str) -> usize {
    text.trim_end().encode_utf16().count()
}
