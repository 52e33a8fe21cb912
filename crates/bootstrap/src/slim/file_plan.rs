//! The share of a plan that concerns one file.

use serde::Serialize;

/// What a slim does to one file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FilePlan {
    /// Its name.
    pub name: &'static str,
    /// Its size before.
    pub before: usize,
    /// And after.
    pub after: usize,
    /// The size aimed for.
    pub target: usize,
    /// The sections that move.
    pub moves: Vec<SectionMove>,
    /// The first words of each exact repeat that is dropped.
    pub collapsed: Vec<String>,
}

/// A section that moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SectionMove {
    /// Its heading, or its first words.
    pub section: String,
    /// Its size.
    pub size: usize,
    /// The topic file.
    pub to: String,
    /// How many of its passages stay behind as well, being rules or identity.
    pub passages_kept: usize,
}
