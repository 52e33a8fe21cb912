//! A line that stands when a brief is written.

use super::line::Line;

/// A line, and who has the say over it.
#[derive(Debug, Clone)]
pub(crate) struct Standing {
    pub(crate) line: Line,
    pub(crate) holder: Holder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    Editor,
    /// It is a rule that the extractors found.
    Extractor,
    /// Another session brought it into the project.
    Project,
    /// It is a pin, or was written by hand. The editor can't end it.
    Owner,
}
