//! All that is derived from one session's transcript, and how far that has been read.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Tip};

use super::meter::Meter;
use super::scope::{Record, Scope};
use super::settings::{Keep, Settings};
use super::triggers::{Trigger, Watch};
use super::{restore, size};
use crate::ledger::{Ledger, Owners, Section};
use crate::protocol::{Flow, Io};

/// Raise this when the record's shape or the extractors change: an older record is then rebuilt.
const VERSION: u32 = 1;

/// A session's record. It can always be rebuilt from the transcript.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    version: u32,
    /// The host's cursor after the last entry that was read.
    pub(crate) cursor: Option<String>,
    pub(crate) tip: Tip,
    pub(crate) ledger: Ledger,
    pub(crate) meter: Meter,
    pub(crate) watch: Watch,
    /// The latest trigger that was acted on, and when.
    pub(crate) last_trigger: Option<(Trigger, i64)>,
    /// The background from before the last reset, until a boundary replaces it.
    pub(crate) restored: Option<Restored>,
}

/// What a conversation is told of the one before it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Restored {
    pub(crate) text: String,
}

/// What reading a transcript depends on, beside the transcript.
pub(crate) struct Reading<'a> {
    pub(crate) key: &'a str,
    pub(crate) settings: &'a Settings,
    pub(crate) owners: &'a Owners,
}

impl Record for Session {
    const FILE: &str = "ledger.json";
}

impl Session {
    pub(crate) fn new() -> Self {
        Self { version: VERSION, ..Self::default() }
    }

    pub(crate) fn load(io: &mut Io, scope: &Scope) -> Flow<Self> {
        Ok(Some(scope.load::<Self>(io)?)
            .filter(|session| session.version == VERSION)
            .unwrap_or_else(Self::new))
    }

    /// Takes in the next entry of the live branch.
    pub(crate) fn fold(&mut self, entry: &Entry, reading: &Reading) {
        self.ledger.fold(entry, reading.owners);
        self.watch.fold(entry, self.meter.history, self.ledger.language, reading.settings);
        self.meter.fold(entry);
        match entry.kind {
            Kind::Reset(_) => {
                self.restored = restore::background(&self.ledger, reading).map(|text| Restored { text });
                self.meter.history =
                    self.restored.as_ref().map_or(0, |restored| size::of_summary(&restored.text));
            }
            Kind::Compaction(_) => self.restored = None,
            _ => {}
        }
    }

    /// What an unasked cut keeps: files only while a task is open.
    pub(crate) fn keep(&self, settings: &Settings) -> Keep {
        let is_open = self.ledger.goals.current().is_some()
            || self.ledger.items.iter().any(|item| item.section() == Section::Todo);
        if is_open { settings.keep } else { settings.keep.without_files() }
    }
}
