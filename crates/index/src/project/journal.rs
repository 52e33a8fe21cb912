//! What we remember of a project beside its file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A project's journal, format 1. It holds no text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectJournal {
    /// Where each line that we wrote came from, by its fingerprint.
    pub(super) origins: BTreeMap<u64, Provenance>,
    /// The fingerprints of the lines that the owner deleted or struck.
    pub(crate) struck: BTreeSet<u64>,
    /// The last message that was promoted from each of the latest sessions, by the hash of its key.
    pub(super) promoted: Vec<(u64, u32)>,
    /// The last edition that was promoted from each of those that have one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) editions: BTreeMap<u64, u32>,
    /// For those that came here from another project, the last message that belongs there.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) joined: BTreeMap<u64, u32>,
    /// How many promotions there have been, and how many ids have been given out.
    pub(super) promotions: u32,
    pub(super) issued: u32,
    /// The fingerprints of the lines that are in the daily notes, and the days that have any.
    pub(super) flushed: BTreeSet<u64>,
    pub(super) flushed_days: BTreeSet<String>,
    /// The lines that a write in progress adds or removes. One of them that is missing was not deleted by hand.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) unsettled: BTreeSet<u64>,
}

impl ProjectJournal {
    /// A journal that is true of the file both before and after the write that leads to `next`.
    pub(super) fn bridge(&self, next: &Self) -> Self {
        let [before, after] =
            [self, next].map(|journal| journal.origins.keys().copied().collect::<BTreeSet<u64>>());
        let mut origins = next.origins.clone();
        origins.extend(&self.origins);
        Self {
            origins,
            unsettled: &before ^ &after,
            promoted: self.promoted.clone(),
            editions: self.editions.clone(),
            ..next.clone()
        }
    }
}

/// The session and the message that a line came from, its weight there, and the promotion that last brought it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Provenance {
    pub(super) session: u64,
    pub(super) at: u32,
    pub(super) weight: u32,
    pub(super) promotion: u32,
    #[serde(default)]
    pub(super) basis: Basis,
}

/// What a line's label rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Basis {
    /// The guess of a release that labelled on weak evidence, and that recorded no basis.
    #[default]
    Guess,
    /// The line has lost that label, until its session is read again.
    Doubted,
    /// Its session no longer holds the source.
    Lost,
    /// The evidence that the extractors ask for.
    Evidence,
}
