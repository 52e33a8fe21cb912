//! A session's record on the disk: the session in one line of JSON, and a glance at it in a second.
//!
//! Most events need only the glance, whose size does not depend on the ledger's. It comes last, so that a file
//! that was cut short has none and is rebuilt.

use serde::{Deserialize, Serialize};

use super::bookmark::Bookmark;
use super::meter::Meter;
use super::records;
use super::scope::Scope;
use super::session::{Background, Session};
use super::triggers::Due;
use crate::protocol::{Answer, Flow, Halt, Io, Query};

const FILE: &str = "ledger.json";
/// Raise this when the record's shape or the extractors change: an older record is then rebuilt.
const VERSION: u32 = 2;

/// The parts of a [`Session`] that an ordinary turn starts and ends with.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Glance {
    version: u32,
    pub(super) bookmark: Bookmark,
    pub(super) tombstones: usize,
    pub(super) meter: Meter,
    pub(super) due: Due,
    pub(super) background: Background,
}

impl Glance {
    pub(super) fn of(session: &Session) -> Self {
        Self {
            version: VERSION,
            bookmark: session.bookmark.clone(),
            tombstones: session.tombstones,
            meter: session.meter.clone(),
            due: session.watch.due.clone(),
            background: session.background.clone(),
        }
    }

    pub(super) fn load(io: &mut Io, scope: &Scope) -> Flow<Self> {
        let query = Query::LoadLastLine { path: scope.path(FILE), volatile: scope.is_incognito() };
        let glance = if let Ok(Answer::Text(line)) = io.attempt(query)? { Self::parse(&line) } else { None };
        Ok(glance.unwrap_or_default())
    }

    fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok().filter(|glance: &Self| glance.version == VERSION)
    }
}

impl Session {
    /// The session as far as it has been read. An index made without a damaged ledger would lose it, so that is
    /// a fault, and the next sync mends it.
    pub(crate) fn load(io: &mut Io, scope: &Scope) -> Flow<Self> {
        Self::try_load(io, scope)?.ok_or_else(|| {
            Self::default().save(io, scope);
            Halt::Fault("the session's ledger was damaged, and will be rebuilt; try again".to_owned())
        })
    }

    /// `None` if the glance can be read, and so speaks for a session, but the session can't.
    pub(super) fn try_load(io: &mut Io, scope: &Scope) -> Flow<Option<Self>> {
        let text = records::load_text(io, scope.path(FILE), scope.is_incognito())?;
        let text = text.ok().flatten().unwrap_or_default();
        let (session, glance) = text.rsplit_once('\n').unwrap_or(("", &text));
        Ok(Glance::parse(glance)
            .map_or_else(|| Some(Self::default()), |_| serde_json::from_str(session).ok()))
    }

    pub(crate) fn save(&self, io: &mut Io, scope: &Scope) {
        let text = format!("{}\n{}", records::json(self), records::json(&Glance::of(self)));
        records::save_text(io, scope.path(FILE), scope.is_incognito(), text);
    }
}
