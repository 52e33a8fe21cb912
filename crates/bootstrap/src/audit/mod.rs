//! Measures the bootstrap files against the host's limits.

mod file;
mod not_injected;
mod personal;
mod render;
mod unseen;

use std::borrow::Cow;

use serde::Serialize;

pub use self::file::FileAudit;
pub use self::not_injected::NotInjected;
pub use self::unseen::Unseen;
use crate::bootstrap::Bootstrap;
use crate::flaw::sound_text;
use crate::host::{self, Injected, Truncation};
use crate::limits::Limits;
use crate::outline::{Bulk, MovablePart, Outline};
use crate::repeats::{Repeat, repeats};
use crate::snapshot::Snapshot;
use crate::strings::{size, trimmed};

/// Bulk of fewer characters than this is not worth a mention.
const LEAST_BULK: usize = 300;

/// What the host makes of a workspace. Sizes are in characters as the host counts them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    /// The limits in force.
    pub limits: Limits,
    /// The files that the host injects, in its order.
    pub files: Vec<FileAudit>,
    /// Their size together. A session gets one person's own USER.md at most, so only the largest of those counts.
    pub size: usize,
    /// And their tokens.
    pub tokens: u32,
    /// Whether the host cuts or skips a bootstrap file.
    pub is_over: bool,
    /// The bootstrap files that it leaves out whatever its limits. `not_injected` says why.
    pub skipped: Vec<String>,
    /// Files that one might expect in the prompt, and that are not in it.
    pub not_injected: Vec<NotInjected>,
    /// Passages that are said twice.
    pub repeats: Vec<Repeat>,
    /// Sections that belong in a file that is searched.
    pub misplaced: Vec<Misplaced>,
}

/// A section that is looked up rather than lived by.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Misplaced {
    /// Its file.
    pub file: &'static str,
    /// Its first line.
    pub line: usize,
    /// Its heading, or its first words.
    pub section: String,
    /// Its size.
    pub size: usize,
    /// What it is.
    pub kind: Bulk,
}

/// Audits a workspace. `tokens` counts or estimates the tokens of a text.
pub fn audit(snapshot: &Snapshot, limits: Limits, tokens: fn(&str) -> u32) -> Audit {
    let read = |file: Bootstrap| Some((file, String::from_utf8_lossy(snapshot.bytes(file.name())?)));
    let texts: Vec<(Bootstrap, Cow<str>)> = Bootstrap::ALL.into_iter().filter_map(read).collect();
    let outlines: Vec<Outline> = texts.iter().map(|(file, text)| Outline::new(*file, text)).collect();
    let is_on = !snapshot.standing.is_injection_off;
    let (personal, left_out) = personal::files(snapshot, limits, tokens);
    let due =
        Bootstrap::ALL.into_iter().filter(|&file| is_on && file != Bootstrap::Tools).map(Bootstrap::name);
    let (skipped, injected): (Vec<&str>, Vec<&str>) =
        due.partition(|name| snapshot.why_skipped(name).is_some());
    let shown: Vec<&Outline> =
        outlines.iter().filter(|outline| injected.contains(&outline.file.name())).collect();

    // A person's own file comes just before MEMORY.md, and so takes from what that may have of the total.
    let largest = personal.iter().max_by_key(|file| file.size);
    let position = shown.iter().take_while(|outline| outline.file != Bootstrap::Memory).count();
    let own = largest.and_then(|file| snapshot.bytes(&file.name)).unwrap_or_default();
    let mut sent: Vec<_> =
        shown.iter().map(|outline| Injected::new(outline.file.name(), outline.document.text)).collect();
    sent.insert(position, Injected::new(Bootstrap::User.name(), &String::from_utf8_lossy(own)));
    let mut cuts = host::cuts(&sent, limits);
    cuts.remove(position);

    let mut files: Vec<_> = shown
        .iter()
        .zip(cuts)
        .map(|(outline, cut)| measure(snapshot, outline, cut, limits, tokens))
        .collect();
    let size = files.iter().chain(largest).map(|file| file.size).sum();
    let tokens = files.iter().chain(largest).fold(0, |sum: u32, file| sum.saturating_add(file.tokens));
    files.splice(position..position, personal);
    let skipped: Vec<String> =
        skipped.into_iter().map(str::to_owned).chain(left_out.iter().map(|file| file.name.clone())).collect();
    Audit {
        limits,
        size,
        tokens,
        is_over: !skipped.is_empty() || files.iter().any(|file| file.is_cut),
        skipped,
        files,
        not_injected: not_injected::find(snapshot).into_iter().chain(left_out).collect(),
        repeats: repeats(&outlines),
        misplaced: outlines.iter().flat_map(misplaced).collect(),
    }
}

fn measure(
    snapshot: &Snapshot,
    outline: &Outline,
    cut: Option<Truncation>,
    limits: Limits,
    tokens: fn(&str) -> u32,
) -> FileAudit {
    let (name, text) = (outline.file.name(), outline.document.text);
    FileAudit {
        name: name.to_owned(),
        size: size(text),
        tokens: tokens(trimmed(text)),
        limit: limits.of(name),
        injected: cut.as_ref().map_or(size(text), |cut| cut.injected),
        is_cut: cut.is_some(),
        is_utf8: snapshot.bytes(name) == Some(text.as_bytes()),
        flaw: snapshot.bytes(name).and_then(|bytes| sound_text(bytes).err()),
        unseen: cut.map(|cut| unseen::find(outline, &cut)).unwrap_or_default(),
    }
}

fn misplaced(outline: &Outline) -> Vec<Misplaced> {
    let document = &outline.document;
    let describe = |part: &MovablePart| {
        Some(Misplaced {
            file: outline.file.name(),
            line: document.blocks[part.blocks.start].line,
            section: part.title(document),
            size: document.length(part.blocks.clone()),
            kind: part.bulk?,
        })
    };
    outline.parts.iter().filter_map(describe).filter(|section| section.size >= LEAST_BULK).collect()
}
