//! The parts of a session's history that the host has at hand.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;
use transcript::Entry;

use crate::Result;

/// The end of a session's live branch, which the host has opened for a cut.
pub trait Window {
    /// The last boundary, what it keeps, and all that follows it.
    fn entries(&self) -> Result<Vec<Entry>>;
    /// Appends a boundary, and returns once it is durable.
    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()>;
}

/// A compaction boundary, in the host's own terms.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct NewBoundary {
    /// The text that stands for the history.
    pub summary: String,
    /// The oldest entry that stays.
    pub first_kept_entry_id: String,
    /// The size of a request before.
    pub tokens_before: u32,
    /// What we store with it.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub details: Value,
}

/// The messages that the host is about to send. Converting one is not free, so they are taken as needed.
pub trait Messages {
    /// How many there are.
    fn count(&self) -> usize;
    /// Those at some positions, as far as there are any.
    fn slice(&self, positions: Range<usize>) -> Result<Vec<Entry>>;
    /// Whether the first is a summary that an earlier request of this turn has put there.
    fn are_slimmed(&self) -> Result<bool> {
        Ok(context::is_slimmed(&self.slice(0..1)?))
    }
    /// Something by which the first so many can be known again, if that is quicker than reading them.
    fn likeness(&self, _count: usize) -> Option<Rc<dyn Any>> {
        None
    }
    /// Whether the first so many are exactly those of a [likeness](Self::likeness).
    fn start_as(&self, _count: usize, _likeness: &dyn Any) -> bool {
        false
    }
    /// A position from which all are later than a time and lack some words, and not before `start`. It is found
    /// without reading them.
    fn all_later_and_without(&self, _start: usize, _time: i64, _words: &str) -> usize {
        self.count()
    }
}
