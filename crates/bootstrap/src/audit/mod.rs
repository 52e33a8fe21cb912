//! Measures the bootstrap files against the host's limits.

mod not_injected;
mod render;
mod unseen;

use std::borrow::Cow;

use serde::Serialize;

pub use self::not_injected::NotInjected;
pub use self::unseen::Unseen;
use crate::bootstrap::Bootstrap;
use crate::flaw::{FileFlaw, sound_text};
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
    /// Their size together.
    pub size: usize,
    /// And their tokens.
    pub tokens: u32,
    /// Whether the host cuts or skips a bootstrap file.
    pub is_over: bool,
    /// The bootstrap files that it leaves out whatever its limits. `not_injected` says why.
    pub skipped: Vec<&'static str>,
    /// Files that one might expect in the prompt, and that are not in it.
    pub not_injected: Vec<NotInjected>,
    /// Passages that are said twice.
    pub repeats: Vec<Repeat>,
    /// Sections that belong in a file that is searched.
    pub misplaced: Vec<Misplaced>,
}

/// One injected file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FileAudit {
    /// Its name.
    pub name: &'static str,
    /// Its size.
    pub size: usize,
    /// Its tokens.
    pub tokens: u32,
    /// The limit on it alone.
    pub limit: usize,
    /// How much the host injects for it, the markers of a cut included.
    pub injected: usize,
    /// Whether the host cuts it, for its own limit or for the total.
    pub is_cut: bool,
    /// If it is not UTF-8, the host puts U+FFFD for the bad bytes, and so do these figures.
    pub is_utf8: bool,
    /// What is wrong with how it is stored, if anything. A slim leaves such a file alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flaw: Option<FileFlaw>,
    /// What the host's cut takes.
    pub unseen: Vec<Unseen>,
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
    let is_due = |file: Bootstrap| file != Bootstrap::Tools && !snapshot.standing.is_injection_off;
    let is_skipped = |file: &Bootstrap| is_due(*file) && snapshot.why_skipped(*file).is_some();
    let skipped: Vec<_> = Bootstrap::ALL.into_iter().filter(is_skipped).map(Bootstrap::name).collect();
    let is_injected = |file: Bootstrap| is_due(file) && !is_skipped(&file);
    let shown: Vec<&Outline> = outlines.iter().filter(|outline| is_injected(outline.file)).collect();
    let injected: Vec<_> =
        shown.iter().map(|outline| Injected::new(outline.file.name(), outline.document.text)).collect();
    let cuts = shown.iter().zip(host::cuts(&injected, limits));
    let files: Vec<_> = cuts.map(|(outline, cut)| measure(snapshot, outline, cut, limits, tokens)).collect();
    Audit {
        limits,
        size: files.iter().map(|file| file.size).sum(),
        tokens: files.iter().fold(0, |sum, file| sum.saturating_add(file.tokens)),
        is_over: !skipped.is_empty() || files.iter().any(|file| file.is_cut),
        skipped,
        files,
        not_injected: not_injected::find(snapshot),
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
        name,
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
