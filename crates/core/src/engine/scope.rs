//! Which session an event belongs to, and where that session's records are kept.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::settings::Settings;
use crate::ledger::Owners;
use crate::protocol::{Answer, Effect, Flow, Halt, Host, Io, Query};
use crate::select::Brief;
use crate::text;

/// A value that is kept between events.
pub(super) trait Record: Serialize + DeserializeOwned + Default {
    /// Its file in the session's folder.
    const FILE: &str;
    /// Whether it is worth nothing after a restart, and so is kept in memory only.
    const VOLATILE: bool = false;
}

/// One session, as the host identifies it.
pub(super) struct Scope<'a> {
    pub(super) host: &'a Host,
    pub(super) settings: Settings,
}

impl<'a> Scope<'a> {
    pub(super) fn new(host: &'a Host) -> Flow<Self> {
        Ok(Self { host, settings: Settings::new(&host.settings).map_err(Halt::Fault)? })
    }

    pub(super) fn key(&self) -> &'a str {
        &self.host.session_key
    }

    /// Whether this is a scratch copy in which the host runs its memory flush.
    pub(super) fn is_housekeeping(&self) -> bool {
        self.key().contains(":internal-session-effects:")
    }

    /// Whether the host has promised to keep this session off the disk.
    pub(super) fn is_incognito(&self) -> bool {
        self.key().split(':').any(|segment| segment.starts_with("incognito-"))
    }

    /// Where no owner is configured, a channel's sole allowed sender is the owner.
    pub(super) fn owners(&self) -> Owners {
        let config = &self.host.config;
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

    pub(super) fn brief<'b>(&'b self, focus: Option<&'b str>) -> Brief<'b> {
        Brief { session_key: Some(self.key()), budget: self.settings.budget, focus }
    }

    /// The session's folder: its key made safe for a file name, and a hash that keeps it unique.
    pub(super) fn folder(&self) -> String {
        let safe: String =
            self.key().chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!(
            "{}/session-index/sessions/{safe}-{:016x}",
            self.host.state_dir,
            text::hash(self.key().bytes())
        )
    }

    /// A record that can be rebuilt: one that is missing or unreadable is as good as new.
    pub(super) fn load<T: Record>(&self, io: &mut Io) -> Flow<T> {
        let query = Query::Load { path: self.path::<T>(), volatile: T::VOLATILE || self.is_incognito() };
        Ok(match io.attempt(query)? {
            Ok(Answer::Text(json)) => serde_json::from_str(&json).unwrap_or_default(),
            _ => T::default(),
        })
    }

    pub(super) fn save<T: Record>(&self, io: &mut Io, record: &T) {
        let text =
            serde_json::to_string(record).expect("records have string keys and no failing serializers");
        io.emit(Effect::Save { path: self.path::<T>(), text, volatile: T::VOLATILE || self.is_incognito() });
    }

    fn path<T: Record>(&self) -> String {
        format!("{}/{}", self.folder(), T::FILE)
    }
}
