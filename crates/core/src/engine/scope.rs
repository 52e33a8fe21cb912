//! Which session an event belongs to, and where that session's records are kept.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::audience::{self, Place};
use super::records;
use super::session::{Reading, Session};
use super::settings::Settings;
use crate::calendar;
use crate::journal::forgotten::{Forgotten, Tombstone};
use crate::ledger::Owners;
use crate::protocol::{Answer, ArchiveAnswer, ArchiveQuery, Flow, Halt, Host, Io, Query};
use crate::select::Brief;

/// The window to assume where the host names none.
pub(crate) const USUAL_WINDOW: u32 = 200_000;

/// A value of one session's that can be rebuilt.
pub(crate) trait Record: Serialize + DeserializeOwned + Default {
    /// Its file in the session's folder.
    const FILE: &str;
    /// Whether it is worth nothing after a restart, and so is kept in memory only.
    const VOLATILE: bool = false;
}

/// One session, as the host identifies it.
pub(crate) struct Scope<'a> {
    pub(crate) host: &'a Host,
    pub(crate) settings: Settings,
    pub(crate) owners: Owners,
    key: &'a str,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(host: &'a Host, key: &'a str) -> Flow<Self> {
        let settings = Settings::new(&host.settings).map_err(Halt::Fault)?;
        Ok(Self { host, settings, key, owners: audience::owners(&host.config) })
    }

    pub(crate) fn key(&self) -> &'a str {
        self.key
    }

    /// The hash of the key.
    pub(crate) fn id(&self) -> u64 {
        text::hash(self.key.as_bytes())
    }

    pub(crate) fn agent(&self) -> Option<&'a str> {
        self.key.strip_prefix("agent:")?.split(':').next()
    }

    /// The model's context window in tokens.
    pub(crate) fn window(&self) -> u32 {
        self.host.window.filter(|&window| window > 0).unwrap_or(USUAL_WINDOW)
    }

    /// The user's date, `YYYY-MM-DD`.
    pub(crate) fn today(&self) -> String {
        calendar::day(self.host.now + 60_000 * i64::from(self.host.utc_offset_minutes)).unwrap_or_default()
    }

    pub(crate) fn reading(&self) -> Reading<'_> {
        Reading { settings: &self.settings, owners: &self.owners }
    }

    pub(crate) fn brief<'b>(&'b self, focus: Option<&'b str>) -> Brief<'b> {
        Brief { session_key: Some(self.key), budget: self.settings.budget, focus }
    }

    /// Whether this is a scratch copy in which the host runs its memory flush.
    pub(crate) fn is_housekeeping(&self) -> bool {
        self.key.contains(":internal-session-effects:")
    }

    /// Whether the host has promised to keep this session off the disk.
    pub(crate) fn is_incognito(&self) -> bool {
        self.key.split(':').any(|segment| segment.starts_with("incognito-"))
    }

    pub(crate) fn is_owners_chat(&self, session: &Session) -> bool {
        audience::is_owners(self.key, &session.voices, &self.owners)
    }

    /// Whether the session reads and feeds the workspace's project.
    pub(crate) fn shares_project(&self, session: &Session) -> bool {
        self.is_owners_chat(session) || self.settings.project_chats.iter().any(|key| key == self.key)
    }

    fn root(&self) -> String {
        format!("{}/session-index", self.host.state_dir)
    }

    /// The session's folder: its key made safe for a file name, and a hash that keeps it unique.
    pub(crate) fn folder(&self) -> String {
        let safe: String =
            self.key.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("{}/sessions/{safe}-{:016x}", self.root(), self.id())
    }

    pub(crate) fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.folder())
    }

    /// The folder of our records about the session's workspace.
    pub(crate) fn workspace_folder(&self) -> String {
        format!(
            "{}/workspaces/{:016x}",
            self.root(),
            text::hash(self.host.workspace_dir.as_deref().unwrap_or_default().as_bytes())
        )
    }

    pub(crate) fn load<T: Record>(&self, io: &mut Io) -> Flow<T> {
        records::load(io, self.path(T::FILE), T::VOLATILE || self.is_incognito())
    }

    pub(crate) fn save<T: Record>(&self, io: &mut Io, record: &T) {
        records::save(io, self.path(T::FILE), T::VOLATILE || self.is_incognito(), record);
    }

    fn forgotten_path(&self) -> String {
        if self.is_incognito() {
            self.path("forgotten.json")
        } else {
            format!("{}/forgotten.json", self.root())
        }
    }

    /// Every session's tombstones. If they can't be read nothing may be, or the forgotten would come back.
    fn all_forgotten(&self, io: &mut Io) -> Flow<Forgotten> {
        records::load_precious(io, self.forgotten_path(), self.is_incognito())?.map_err(Halt::Fault)
    }

    /// The tombstones that hold for this session.
    pub(crate) fn forgotten(&self, io: &mut Io) -> Flow<Forgotten> {
        let mut forgotten = self.all_forgotten(io)?;
        forgotten
            .tombstones
            .retain(|tombstone| tombstone.session.map_or(is_owners_side(self.key), |only| only == self.id()));
        Ok(forgotten)
    }

    pub(crate) fn forget(&self, io: &mut Io, tombstones: impl IntoIterator<Item = Tombstone>) -> Flow<()> {
        let mut forgotten = self.all_forgotten(io)?;
        forgotten.tombstones.extend(tombstones);
        records::save_precious(io, self.forgotten_path(), self.is_incognito(), &forgotten);
        Ok(())
    }

    /// Asks the archive, which for an incognito session is one in memory.
    pub(crate) fn archive(&self, io: &mut Io, ask: ArchiveQuery) -> Flow<Result<ArchiveAnswer, String>> {
        self.archive_lazily(io, || ask)
    }

    pub(crate) fn archive_lazily(
        &self,
        io: &mut Io,
        ask: impl FnOnce() -> ArchiveQuery,
    ) -> Flow<Result<ArchiveAnswer, String>> {
        let path = (!self.is_incognito()).then(|| format!("{}/archive.sqlite", self.root()));
        let answer = io.attempt_lazily(|| Query::Archive { path, ask: ask() })?;
        Ok(answer.map(
            |answer| if let Answer::Archive(answer) = answer { answer } else { ArchiveAnswer::default() },
        ))
    }

    /// The size that the archive is held to.
    pub(crate) fn archive_bytes(&self) -> f64 {
        const IN_MEMORY: u32 = 32;
        f64::from(self.settings.archive_megabytes.min(if self.is_incognito() { IN_MEMORY } else { u32::MAX }))
            * 1e6
    }
}

/// Whether a key alone shows that nobody but the owner and their agents is in a session.
pub(crate) fn is_owners_side(key: &str) -> bool {
    matches!(Place::of(key), Place::Home | Place::Run)
}
