//! All that is derived from one session's transcript, and how far that has been read.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Tip};

use super::meter::Meter;
use super::scope::{Record, Scope};
use super::{restore, size};
use crate::ledger::{Ledger, Owners};
use crate::protocol::{Flow, Io};

/// Raise this when the record's shape or the extractors change: an older record is then rebuilt.
const VERSION: u32 = 1;

/// A session's record. It can always be rebuilt from the transcript.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Session {
    version: u32,
    /// The host's cursor after the last entry that was read.
    pub(super) cursor: Option<String>,
    pub(super) tip: Tip,
    pub(super) ledger: Ledger,
    pub(super) meter: Meter,
    /// The background from before the last reset, until a boundary replaces it.
    pub(super) restored: Option<Restored>,
}

/// What a conversation is told of the one before it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Restored {
    pub(super) text: String,
    pub(super) time: i64,
}

impl Record for Session {
    const FILE: &str = "ledger.json";
}

impl Session {
    pub(super) fn new() -> Self {
        Self { version: VERSION, ..Self::default() }
    }

    pub(super) fn load(io: &mut Io, scope: &Scope) -> Flow<Self> {
        Ok(Some(scope.load::<Self>(io)?)
            .filter(|session| session.version == VERSION)
            .unwrap_or_else(Self::new))
    }

    /// Takes in the next entry of the live branch.
    pub(super) fn fold(&mut self, entry: &Entry, scope: &Scope, owners: &Owners) {
        self.ledger.fold(entry, owners);
        self.meter.fold(entry);
        match entry.kind {
            Kind::Reset(_) => {
                let time = entry.time.unwrap_or_default();
                self.restored = restore::background(&self.ledger, scope).map(|text| Restored { text, time });
                self.meter
                    .restart(self.restored.as_ref().map_or(0, |restored| size::of_summary(&restored.text)));
            }
            Kind::Compaction(_) => self.restored = None,
            _ => {}
        }
    }
}
