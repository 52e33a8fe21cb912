//! The session that an event belongs to, and where its records are kept.

use index::Owners;
use transcript::calendar;

use crate::fault::Result;
use crate::host::{self, Host, Settings, Voices};
use crate::ports::Durability;

/// The window to assume where the host names none.
const USUAL_WINDOW: u32 = 200_000;

/// One session, as the host identifies it, with the settings checked.
pub(crate) struct Chat<'a> {
    pub(crate) host: Host<'a>,
    pub(crate) key: &'a str,
    pub(crate) settings: Settings,
    pub(crate) owners: Owners,
}

impl<'a> Chat<'a> {
    /// The session of the host's call.
    pub(crate) fn of(host: Host<'a>) -> Result<Self> {
        let settings = Settings::new(&host.facts.settings)?;
        Ok(Self { host, settings, key: &host.facts.session_key, owners: host::owners(&host.facts.admitted) })
    }

    /// The same, unless it is a scratch copy in which the host runs its memory flush. Those we keep no track of.
    pub(crate) fn tracked(host: Host<'a>) -> Result<Option<Self>> {
        Ok(Some(Self::of(host)?).filter(|chat| !chat.key.contains(":internal-session-effects:")))
    }

    /// The hash of the key.
    pub(crate) fn id(&self) -> u64 {
        text::hash(self.key.as_bytes())
    }

    pub(crate) fn agent(&self) -> Option<&'a str> {
        self.key.strip_prefix("agent:")?.split(':').next()
    }

    pub(crate) fn workspace(&self) -> Option<&'a str> {
        self.host.facts.workspace_dir.as_deref()
    }

    /// The model's context window in tokens.
    pub(crate) fn window(&self) -> u32 {
        self.host.facts.window.filter(|&window| window > 0).unwrap_or(USUAL_WINDOW)
    }

    pub(crate) fn now(&self) -> i64 {
        self.host.facts.now
    }

    /// The user's date, `YYYY-MM-DD`.
    pub(crate) fn today(&self) -> String {
        calendar::day(self.now() + self.utc_offset_ms()).unwrap_or_default()
    }

    pub(crate) fn utc_offset_ms(&self) -> i64 {
        60_000 * i64::from(self.host.facts.utc_offset_minutes)
    }

    /// Whether the host has promised to keep this session off the disk.
    pub(crate) fn is_incognito(&self) -> bool {
        self.key.split(':').any(|segment| segment.starts_with("incognito-"))
    }

    /// How to keep a record of this session's that would usually be kept so.
    pub(crate) fn durability(&self, usual: Durability) -> Durability {
        if self.is_incognito() { Durability::Volatile } else { usual }
    }

    pub(crate) fn is_owners(&self, voices: &Voices) -> bool {
        voices.make_owners_chat(self.key, &self.owners)
    }

    /// Whether the session reads and feeds the workspace's project.
    pub(crate) fn shares_project(&self, voices: &Voices) -> bool {
        self.is_owners(voices) || self.settings.project_chats.iter().any(|key| key == self.key)
    }

    /// The result of work that may fail without stopping the rest. Its fault is reported.
    pub(crate) fn tolerate<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.host.log.fault(&fault.0)).ok()
    }

    /// Our folder in the host's state folder.
    pub(crate) fn root(&self) -> String {
        format!("{}/session-index", self.host.facts.state_dir)
    }

    /// The session's folder: its key made safe for a file name, and a hash that keeps it unique.
    pub(crate) fn folder(&self) -> String {
        let safe: String =
            self.key.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("{}/sessions/{safe}-{:016x}", self.root(), self.id())
    }

    /// The folder of our records about the session's workspace.
    pub(crate) fn workspace_folder(&self) -> String {
        format!(
            "{}/workspaces/{:016x}",
            self.root(),
            text::hash(self.workspace().unwrap_or_default().as_bytes())
        )
    }
}
