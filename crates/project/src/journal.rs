//! What we remember of a project beside its file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A project's journal, format 1. It holds no text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectJournal {
    /// Where each line that we wrote came from, by its fingerprint.
    pub(crate) origins: BTreeMap<u64, Provenance>,
    /// The fingerprints of the lines that the owner deleted or struck.
    pub struck: BTreeSet<u64>,
    /// When each of them was.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub struck_at: BTreeMap<u64, i64>,
    /// The revision that the file had when it was last read or written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) revision: Option<String>,
    /// Lines of ours that another copy of the file lacks. A rule among them comes back from its session.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) absent: BTreeMap<u64, Provenance>,
    /// The latest lines that we removed, which an older copy must not bring back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) ended: Vec<u64>,
    /// When each session's transcript began. A key that is used again has another.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) began: BTreeMap<u64, i64>,
    /// The last message that was promoted from each of the latest sessions, by the hash of its key.
    pub(crate) promoted: Vec<(u64, u32)>,
    /// The latest time in each of those.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) latest: BTreeMap<u64, i64>,
    /// The last edition that was promoted from each of those that have one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) editions: BTreeMap<u64, u32>,
    /// For those that came here with the ledger of another project, the last message that belongs there.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) joined: BTreeMap<u64, u32>,
    /// How many promotions there have been, and how many ids have been given out.
    pub(crate) promotions: u32,
    pub(crate) issued: u32,
    /// The fingerprints of the lines that are in the daily notes, and the days that have any.
    pub(crate) flushed: BTreeSet<u64>,
    pub(crate) flushed_days: BTreeSet<String>,
    /// The lines that a write in progress adds or removes. One of them that is missing was not deleted by hand.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) unsettled: BTreeSet<u64>,
}

impl ProjectJournal {
    /// How many of a project's lines it knows as ours.
    pub fn recognises(&self, lines: &[crate::ProjectLine]) -> usize {
        lines.iter().filter(|line| self.origins.contains_key(&line.fingerprint())).count()
    }

    /// Frees lines from the session that brought them, which can no longer say whether they stand.
    pub fn orphan(&mut self, session: u64, test: impl Fn(u64) -> bool) {
        let own = self.origins.iter_mut().filter(|(line, origin)| origin.session == session && test(**line));
        own.for_each(|(_, origin)| origin.session = 0);
    }

    /// A journal that is true of the file both before and after the write that leads to `next`.
    pub(crate) fn bridge(&self, next: &Self) -> Self {
        let [before, after] =
            [self, next].map(|journal| journal.origins.keys().copied().collect::<BTreeSet<u64>>());
        let mut origins = next.origins.clone();
        origins.extend(&self.origins);
        Self {
            origins,
            unsettled: &before ^ &after,
            promoted: self.promoted.clone(),
            latest: self.latest.clone(),
            editions: self.editions.clone(),
            revision: self.revision.clone(),
            absent: self.absent.clone(),
            ..next.clone()
        }
    }
}

/// The session and the message that a line came from, its weight there, and the promotion that last brought it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    pub(crate) session: u64,
    pub(crate) at: u32,
    pub(crate) weight: u32,
    pub(crate) promotion: u32,
    #[serde(default)]
    pub(crate) basis: Basis,
}

/// What a line's label rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Basis {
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
