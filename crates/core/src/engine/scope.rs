//! Which session an event belongs to, and where that session's records are kept.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::session::Reading;
use super::settings::Settings;
use crate::ledger::Owners;
use crate::protocol::{Answer, ArchiveAnswer, ArchiveQuery, Effect, Flow, Halt, Host, Io, Query};
use crate::select::Brief;
use crate::text;

/// The window to assume where the host names none.
pub(crate) const USUAL_WINDOW: u32 = 200_000;

/// A value that is kept between events.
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
    key: &'a str,
    owners: Owners,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(host: &'a Host, key: &'a str) -> Flow<Self> {
        let settings = Settings::new(&host.settings).map_err(Halt::Fault)?;
        Ok(Self { host, settings, key, owners: owners(&host.config) })
    }

    pub(crate) fn key(&self) -> &'a str {
        self.key
    }

    /// The model's context window in tokens.
    pub(crate) fn window(&self) -> u32 {
        self.host.window.filter(|&window| window > 0).unwrap_or(USUAL_WINDOW)
    }

    pub(crate) fn reading(&self) -> Reading<'_> {
        Reading { key: self.key, settings: &self.settings, owners: &self.owners }
    }

    /// Whether this is a scratch copy in which the host runs its memory flush.
    pub(crate) fn is_housekeeping(&self) -> bool {
        self.key().contains(":internal-session-effects:")
    }

    /// Whether the host has promised to keep this session off the disk.
    pub(crate) fn is_incognito(&self) -> bool {
        self.key().split(':').any(|segment| segment.starts_with("incognito-"))
    }

    pub(crate) fn brief<'b>(&'b self, focus: Option<&'b str>) -> Brief<'b> {
        Brief { session_key: Some(self.key()), budget: self.settings.budget, focus }
    }

    /// The session's folder: its key made safe for a file name, and a hash that keeps it unique.
    pub(crate) fn folder(&self) -> String {
        let safe: String =
            self.key().chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!(
            "{}/session-index/sessions/{safe}-{:016x}",
            self.host.state_dir,
            text::hash(self.key().bytes())
        )
    }

    /// A record that can be rebuilt: one that is missing or unreadable is as good as new.
    pub(crate) fn load<T: Record>(&self, io: &mut Io) -> Flow<T> {
        let query = Query::Load { path: self.path::<T>(), volatile: T::VOLATILE || self.is_incognito() };
        Ok(match io.attempt(query)? {
            Ok(Answer::Text(json)) => serde_json::from_str(&json).unwrap_or_default(),
            _ => T::default(),
        })
    }

    pub(crate) fn save<T: Record>(&self, io: &mut Io, record: &T) {
        let text =
            serde_json::to_string(record).expect("records have string keys and no failing serializers");
        io.emit(Effect::Save { path: self.path::<T>(), text, volatile: T::VOLATILE || self.is_incognito() });
    }

    /// Writes a file for people to read into the session's folder.
    pub(crate) fn save_text(&self, io: &mut Io, name: &str, text: String) {
        io.emit(Effect::Save {
            path: format!("{}/{name}", self.folder()),
            text,
            volatile: self.is_incognito(),
        });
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
        let path =
            (!self.is_incognito()).then(|| format!("{}/session-index/archive.sqlite", self.host.state_dir));
        let answer = io.attempt_lazily(|| Query::Archive { path, ask: ask() })?;
        Ok(answer.map(
            |answer| if let Answer::Archive(answer) = answer { answer } else { ArchiveAnswer::default() },
        ))
    }

    /// The size that the archive is held to.
    pub(crate) fn archive_bytes(&self) -> f64 {
        let megabytes = if self.is_incognito() {
            self.settings.archive_megabytes.min(32)
        } else {
            self.settings.archive_megabytes
        };
        f64::from(megabytes) * 1e6
    }

    fn path<T: Record>(&self) -> String {
        format!("{}/{}", self.folder(), T::FILE)
    }
}

/// Where no owner is configured, a channel's sole allowed sender is the owner.
fn owners(config: &Value) -> Owners {
    let is_configured = config["ownerAllowFrom"].as_array().is_some_and(|owners| !owners.is_empty());
    let sole = |(channel, allowed): (&String, &Value)| {
        let [sender] = allowed.as_array()?.as_slice() else { return None };
        let id = sender.as_str().map_or_else(|| sender.to_string(), str::to_owned);
        let id = id.strip_prefix(&format!("{channel}:")).or(id.strip_prefix("tg:")).unwrap_or(&id);
        (id != "*").then(|| (channel.clone(), id.to_owned()))
    };
    Owners(
        config["allowFrom"]
            .as_object()
            .filter(|_| !is_configured)
            .into_iter()
            .flatten()
            .filter_map(sole)
            .collect(),
    )
}
