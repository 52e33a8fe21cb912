//! What the host does with bootstrap files, as of OpenClaw 2026.9.6.

mod cut;
mod digest;

use serde::Deserialize;

pub(crate) use self::cut::Truncation;
use crate::limits::Limits;
use crate::strings::{length, size, trimmed};

/// With less than this left of the total, the host skips every further file.
pub(crate) const LEAST_BUDGET: usize = 64;

/// A file that the host is about to inject.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Injected {
    /// Its name, such as `MEMORY.md`.
    pub name: String,
    /// Where the host looked for it.
    #[serde(default)]
    pub path: String,
    /// Its whole content. Absent if the file is missing.
    #[serde(default)]
    pub content: Option<String>,
}

impl Injected {
    /// A file that exists, at the top of the workspace.
    pub fn new(name: &str, content: &str) -> Self {
        Self { name: name.to_owned(), path: name.to_owned(), content: Some(content.to_owned()) }
    }

    /// What it takes of the total if it is not cut. The host puts a notice in place of a missing file.
    pub(crate) fn size(&self) -> usize {
        self.content.as_deref().map_or_else(|| length("[MISSING] Expected at: ") + length(&self.path), size)
    }
}

/// How the host cuts each file, if it does. Earlier files have the first claim on the total.
pub(crate) fn cuts(files: &[Injected], limits: Limits) -> Vec<Option<Truncation>> {
    let mut left = limits.total;
    let inject = |file: &Injected| {
        let budget = if left < LEAST_BUDGET { 0 } else { left.min(limits.of(&file.name)) };
        let too_long = file.content.as_deref().filter(|content| size(content) > budget);
        let cut = too_long.map(|content| Truncation::new(&file.name, trimmed(content), budget));
        left = left.saturating_sub(cut.as_ref().map_or_else(|| file.size(), |cut| cut.injected));
        cut
    };
    files.iter().map(inject).collect()
}
