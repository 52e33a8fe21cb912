//! The share of an audit that concerns one file.

use serde::Serialize;

use super::unseen::Unseen;
use crate::flaw::FileFlaw;

/// One injected file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FileAudit {
    /// Its name.
    pub name: String,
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
