//! What a cut leaves in the transcript, beside the index.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use transcript::{Boundary, Entry, Kind};

use crate::scripts::ScriptedAccess;

/// How much of a kept history is shown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    /// The time of the oldest kept entry. In the turn of the cut, the host still hands over older ones.
    pub(crate) from: Option<i64>,
    /// The time of the last response before the kept talk. Up to it, only the working set is shown.
    pub(crate) after: Option<i64>,
    /// Tokens of calls, small results and stubs.
    pub(crate) tools: u32,
    /// Tokens of the working set.
    pub(crate) files: u32,
    /// What scripts did to the files in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) scripted: Vec<ScriptedAccess>,
    /// Whether the agent has no tool to get back what went, so that no stub may offer one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_final: bool,
}

/// What we store with a boundary, so that its effect can be told from the transcript alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CutMark {
    pub(crate) version: u32,
    /// The time of the last response before the cut. Kept messages up to it are shown slimmed.
    pub(crate) until: Option<i64>,
    pub(crate) allowance: Allowance,
    /// The history's tokens just after the cut.
    pub history: u32,
    /// The bytes that the host stores for the kept entries.
    pub(crate) stored: u64,
    /// The words after `/compact`.
    pub focus: Option<String>,
}

impl CutMark {
    pub(crate) const VERSION: u32 = 1;

    /// The mark of a boundary that we wrote.
    pub fn of(boundary: &Boundary) -> Option<Self> {
        Self::deserialize(&boundary.details).ok().filter(|mark| mark.version == Self::VERSION)
    }

    /// The `details` of the host's entry for the boundary.
    pub fn details(&self) -> Value {
        json!({ "sessionIndex": self })
    }

    /// The time of the oldest talk that the cut kept, or a moment before.
    pub(crate) fn kept_since(&self) -> Option<i64> {
        self.allowance.after.map(|time| time + 1).max(self.allowance.from)
    }

    /// Whether the cut left nothing of what went before it.
    pub fn is_clean(&self) -> bool {
        self.allowance.tools == 0
    }

    /// Whether the cut kept room for the skill and the files in use.
    pub fn keeps_files(&self) -> bool {
        self.allowance.files > 0
    }
}

/// The time from which the model is shown all the talk of a window's entries.
pub fn shown_since(window: &[Entry]) -> i64 {
    let first = |entries: &[Entry]| entries.iter().find_map(|entry| entry.message().and(entry.time));
    let since = window.iter().enumerate().rev().find_map(|(place, entry)| match &entry.kind {
        Kind::Reset(_) => Some(first(&window[place..])),
        Kind::Compaction(boundary) => {
            Some(CutMark::of(boundary).and_then(|mark| mark.kept_since()).or_else(|| {
                first(
                    &window[window.iter().position(|kept| kept.id == boundary.first_kept).unwrap_or(place)..],
                )
            }))
        }
        _ => None,
    });
    since.unwrap_or_else(|| first(window)).unwrap_or(i64::MAX)
}
