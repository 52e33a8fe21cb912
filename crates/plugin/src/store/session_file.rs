//! A session's state on the disk: all of it in one line of JSON, and its [`Progress`] in a second.
//!
//! Most events need only the second, whose size does not depend on the ledger's. It comes last, so that a file
//! that was cut short has none and is rebuilt.

use context::{Costs, Due, Meter};
use ports::{Durability, Result, fault};
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::{Background, SessionState, choices};
use crate::bookmark::Bookmark;
use crate::chat::Chat;
use crate::host::Voices;
use crate::memo;

const FILE: &str = "ledger.json";
/// Raise this when the state's shape or the extractors change: an older file is then rebuilt.
const VERSION: u32 = 9;

/// How far a session has been read, how big it is, and what is due.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    pub(crate) bookmark: Bookmark,
    pub(crate) tombstones: usize,
    /// The size of the context.
    pub meter: Meter,
    /// What it has cost.
    pub costs: Costs,
    pub(crate) due: Due,
    pub(crate) background: Background,
    /// Who has spoken.
    pub voices: Voices,
    pub(crate) stints: Vec<(u32, u64)>,
    pub(crate) shown: Option<u64>,
}

impl Progress {
    pub(crate) fn of(session: &SessionState) -> Self {
        Self {
            version: VERSION,
            bookmark: session.bookmark.clone(),
            tombstones: session.tombstones,
            meter: session.meter.clone(),
            costs: session.usage.costs(),
            due: session.watch.due.clone(),
            background: session.background.clone(),
            voices: session.voices.clone(),
            stints: session.stints.clone(),
            shown: session.shown,
        }
    }

    /// That of a session, without reading its ledger.
    pub fn load(chat: &Chat) -> Self {
        record(chat).last_line().and_then(|line| Self::parse(&line)).unwrap_or_default()
    }

    fn parse(line: &str) -> Option<Self> {
        memo::parse(line).ok().filter(|progress: &Self| progress.version == VERSION)
    }
}

impl SessionState {
    /// The session as far as it has been read, in the project in use now. An index made without a damaged ledger would lose it, so that is
    /// a fault, and the next sync mends it.
    pub fn load(chat: &Chat) -> Result<Self> {
        let mut session = Self::load_or_wipe(chat)
            .ok_or_else(|| fault!("the session's ledger was damaged, and will be rebuilt; try again"))?;
        if let Some(timeline) = choices::switches(chat)? {
            session.follow(chat, &timeline, i64::MAX);
        }
        Ok(session)
    }

    /// None if it is damaged. It is then wiped, so that the log is read anew.
    pub(crate) fn load_or_wipe(chat: &Chat) -> Option<Self> {
        let session = Self::try_load(chat);
        if session.is_none() {
            Self::default().save(chat);
        }
        session
    }

    /// `None` if the progress can be read, and so speaks for a session, but the session can't.
    pub fn try_load(chat: &Chat) -> Option<Self> {
        let text = record(chat).text().unwrap_or_default();
        let (session, progress) = text.rsplit_once('\n').unwrap_or(("", &text));
        Progress::parse(progress)
            .map_or_else(|| Some(Self::default()), |_| serde_json::from_str(session).ok())
    }

    /// Writes it back.
    pub fn save(&self, chat: &Chat) {
        record(chat).save_text(&[memo::print_once(self), memo::print(&Progress::of(self))].join("\n"));
    }
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::of_session(chat, FILE, Durability::Rebuildable)
}
