//! A session, as a project reads it.

use std::collections::BTreeSet;

use talk::Retraction;
use text::terms::Terms;

use crate::ProjectLine;
use crate::journal::Provenance;

/// What a session has to say of one project. Lines are named by their fingerprints.
#[derive(Default)]
pub struct Source {
    /// The hash of its key.
    pub id: u64,
    /// When its transcript began.
    pub began: Option<i64>,
    /// How many messages it has.
    pub messages: u32,
    /// The last whose exchange is over.
    pub settled: u32,
    /// The last before its latest reset, or 0.
    pub reset_at: u32,
    /// The first after its latest fresh start, or 0.
    pub wiped_before: u32,
    /// The editor's last edition.
    pub edition: u32,
    /// The message and the time of each thing that it has learned.
    pub times: Vec<(u32, i64)>,
    /// Its goal, while that is open.
    pub goal: Option<Finding>,
    /// All else that it knows.
    pub findings: Vec<Finding>,
    /// The lines that stand in it, but for finished work.
    pub standing: BTreeSet<u64>,
    /// Its finished work.
    pub finished: BTreeSet<u64>,
    /// What the owner has struck there.
    pub struck: BTreeSet<u64>,
    /// The rules that it has had no room for.
    pub evicted_rules: BTreeSet<u64>,
    /// What the owner has taken back there.
    pub retractions: Vec<Retraction>,
}

impl Source {
    /// Whether a line came from it, and not before a fresh start.
    pub(crate) fn brought(&self, origin: Provenance) -> bool {
        origin.session == self.id && (origin.at > self.wiped_before || origin.at == 0)
    }
}

/// One thing that a session knows.
pub struct Finding {
    /// Its line, if it lasts beyond the session.
    pub line: Option<ProjectLine>,
    /// What it shows to be over.
    pub ends: Option<Ending>,
    /// Its message, or 0 if the owner added it.
    pub at: u32,
    /// How much it matters.
    pub weight: u32,
    /// The edition that wrote it, if the editor did.
    pub edition: Option<u32>,
}

/// Something that is over, whichever session had brought it.
pub enum Ending {
    /// Work on this matter is done.
    Work(Terms),
    /// The file with this fingerprint is deleted.
    File(u64),
    /// The check with this key passes.
    Failure(String),
}
