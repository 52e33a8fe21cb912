//! The order of the host's calls.

use ports::{Notice, Result, Sqlite, Window};
use serde_json::Value;
use transcript::Entry;

use super::memory::{Discard, Disk, Told};
use super::transcript::MemoryTranscript;
use crate::handlers::{self, Assembled, CompactReason, PendingCut, PlannedCut, Verdict};
use crate::host::{Facts, Host};

/// One session in a gateway whose files, records and transcript are in memory.
pub struct Simulation<'a> {
    /// What each handler is told. They may be changed at any time.
    pub facts: Facts,
    /// Its clock, in milliseconds since the epoch.
    pub now: i64,
    sqlite: Option<&'a dyn Sqlite>,
    disk: Disk,
    told: Told,
    transcript: MemoryTranscript,
}

impl<'a> Simulation<'a> {
    /// The main session of a new gateway. Without SQLite, whatever is archived is thrown away.
    pub fn new(settings: Value, sqlite: Option<&'a dyn Sqlite>) -> Self {
        let facts = Facts {
            session_key: "agent:main:main".to_owned(),
            state_dir: "state".to_owned(),
            workspace_dir: Some("workspace".to_owned()),
            settings,
            ..Facts::default()
        };
        Self {
            facts,
            now: 0,
            sqlite,
            disk: Disk::default(),
            told: Told::default(),
            transcript: MemoryTranscript::default(),
        }
    }

    /// What to give a handler.
    pub fn host(&self) -> Host<'_> {
        let (facts, sqlite) = (&self.facts, self.sqlite.unwrap_or(&Discard));
        Host {
            facts,
            now: self.now,
            config: &Value::default,
            files: &self.disk,
            records: &self.disk,
            sqlite,
            log: &self.told,
        }
    }

    /// The end of the transcript.
    pub fn window(&self) -> &dyn Window {
        &self.transcript
    }

    /// The entry of the message with a number.
    pub fn message(&self, number: u32) -> Option<Entry> {
        self.transcript.message(number)
    }

    /// Stores an entry in the transcript, and tells no handler.
    pub fn append(&self, entry: Entry) {
        self.transcript.append(entry);
    }

    /// What was logged since this was last asked.
    pub fn take_notices(&self) -> Vec<Notice> {
        self.told.notices.take()
    }

    /// What went wrong, and stopped nothing, since this was last asked.
    pub fn take_faults(&self) -> Vec<String> {
        self.told.faults.take()
    }

    /// Reads what is new in the transcript.
    pub fn sync(&self) -> Result<()> {
        let mut next = handlers::first_page(self.host())?;
        // An archive that keeps nothing would never catch up.
        while let Some(request) =
            next.filter(|request| self.sqlite.is_some() || !request.is_for_archive_alone())
        {
            let page = self.transcript.page(&request);
            next = handlers::take_page(self.host(), request, Some(page))?;
        }
        Ok(())
    }

    /// Starts a turn whose prompt is yet to be appended, and returns the history that stands before it.
    pub fn start_turn(&self, is_heartbeat: bool) -> Result<Assembled> {
        let loaded = self.transcript.load();
        self.sync()?;
        self.cut(handlers::turn_started(self.host())?)?;
        if is_heartbeat {
            handlers::heartbeat(self.host())?;
        }
        handlers::assemble(self.host(), &loaded, "")
    }

    /// Commits the turn.
    pub fn end_turn(&self) -> Result<()> {
        self.sync()?;
        self.cut(handlers::turn_ended(self.host())?)
    }

    /// Asks for a compaction.
    pub fn compact(&self, reason: CompactReason, focus: Option<&str>) -> Result<Verdict> {
        let tombstones = handlers::tombstones(self.host())?;
        self.sync()?;
        let verdict = handlers::compact(self.host(), reason, focus, tombstones, Some(&self.transcript))?
            .expect("no other chat runs between these calls");
        if let Verdict::Compacted { cut, .. } = &verdict {
            self.write(*cut.clone())?;
        }
        Ok(verdict)
    }

    fn cut(&self, pending: Option<PendingCut>) -> Result<()> {
        let planned =
            pending.map_or(Ok(None), |pending| handlers::cut(self.host(), pending, &self.transcript))?;
        planned.map_or(Ok(()), |cut| self.write(cut))
    }

    fn write(&self, cut: PlannedCut) -> Result<()> {
        handlers::write_cut(self.host(), cut, &self.transcript)?;
        handlers::after_cut(self.host())
    }
}
