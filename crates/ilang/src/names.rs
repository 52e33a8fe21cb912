//! The names that the format defines.

pub(crate) const SESSION_INDEX: &str = "SESSION_INDEX";
pub(crate) const PROJECT_INDEX: &str = "PROJECT_INDEX";
pub(crate) const META: &str = "META";

/// The keys of `META` in either kind of index, and the reserved `format`.
pub(crate) const META_KEYS: [&str; 7] =
    ["session_key", "date", "topic", "status", "name", "updated", "format"];

/// The place that a name has in an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Index,
    /// A section that holds fields.
    Record,
    /// A section that holds items.
    List,
    Item,
    Unknown,
}

impl Role {
    pub(crate) fn of(name: &str) -> Self {
        match name {
            SESSION_INDEX | PROJECT_INDEX => Self::Index,
            META | "GOAL" | "OMITTED" | "SUMMARY" => Self::Record,
            "RULES" | "DECISIONS" | "STATE" | "FACTS" | "DONE" | "ARTIFACTS" | "TODO" | "NEXT" | "RISKS"
            | "ANCHORS" => Self::List,
            "ITEM" | "FILE" => Self::Item,
            _ => Self::Unknown,
        }
    }
}
