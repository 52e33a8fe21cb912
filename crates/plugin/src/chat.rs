//! The session that an event belongs to, and where its records are kept.

use std::cell::OnceCell;
use std::rc::Rc;

use archive::Archive;
use context::{Meter, Policy, Prices};
use index::Owners;
use locale::Locale;
use ports::{Durability, Result};
use serde_json::Value;
use transcript::{Sender, calendar};

use crate::host::{self, ChatKind, DEFAULT_AGENT, GLOBAL_KEY, Host, Profile, Settings, Voices, agent_of};
use crate::lock::Lock;

/// The window to assume where the host names none.
const USUAL_WINDOW: u32 = 200_000;

/// One session, as the host identifies it, with the settings checked.
#[derive(Clone)]
pub struct Chat<'a> {
    /// What the handler was given.
    pub host: Host<'a>,
    /// The session's key.
    pub key: &'a str,
    /// The plugin's settings.
    pub settings: Settings,
    /// The language of what is said to a person. For the agent and in a terminal it is English.
    pub locale: Locale,
    pub(crate) owners: Owners,
    /// Keeps other processes from changing our records meanwhile.
    pub lock: Rc<Lock<'a>>,
    config: Rc<OnceCell<Value>>,
}

impl<'a> Chat<'a> {
    /// The session of the host's call.
    pub fn of(host: Host<'a>) -> Result<Self> {
        Ok(Self::new(host, Settings::new(&host.facts.settings)?))
    }

    /// The same with the default settings, for what must hold even if the user's are invalid.
    pub fn with_defaults(host: Host<'a>) -> Self {
        Self::new(host, Profile::default().into())
    }

    fn new(host: Host<'a>, settings: Settings) -> Self {
        let facts = host.facts;
        Self {
            host,
            settings,
            locale: Locale::English,
            key: &facts.session_key,
            owners: host::owners(&facts.admitted),
            lock: Rc::new(Lock::new(host.sqlite, format!("{}/session-index/lock", facts.state_dir))),
            config: Rc::default(),
        }
    }

    /// Another session of the same gateway's.
    pub fn beside(&self, key: &'a str) -> Self {
        Self { key, ..self.clone() }
    }

    /// The same, unless it is a scratch copy in which the host runs its memory flush. Those we keep no track of.
    pub fn tracked(host: Host<'a>) -> Result<Option<Self>> {
        Ok(Some(Self::of(host)?).filter(|chat| !chat.is_scratch_copy()))
    }

    pub(crate) fn is_scratch_copy(&self) -> bool {
        self.key.contains(":internal-session-effects:")
    }

    /// The hash of the key.
    pub fn id(&self) -> u64 {
        text::hash(self.key.as_bytes())
    }

    /// The agent that it belongs to.
    pub fn agent(&self) -> Option<&'a str> {
        agent_of(self.key)
    }

    /// The host's version and the parts of its config that bear on context.
    pub fn config(&self) -> &Value {
        self.config.get_or_init(self.host.config)
    }

    /// The configured agents.
    pub fn agents(&self) -> Vec<&str> {
        self.config()["workspaces"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(agent, _)| agent.as_str())
            .collect()
    }

    /// The agent that is meant where none is named, if the host has one.
    pub fn default_agent(&self) -> Option<&str> {
        let agents = self.agents();
        let usual = (agents.is_empty() || agents.contains(&DEFAULT_AGENT)).then_some(DEFAULT_AGENT);
        self.config()["defaultAgent"].as_str().or(usual)
    }

    /// The key of an agent's main session.
    pub fn main_key(&self, agent: &str) -> String {
        match self.config()["session"]["scope"].as_str() {
            Some(GLOBAL_KEY) if agent == DEFAULT_AGENT => GLOBAL_KEY.to_owned(),
            Some(GLOBAL_KEY) => format!("agent:{agent}:{GLOBAL_KEY}"),
            _ => format!("agent:{agent}:main"),
        }
    }

    /// Its agent's workspace.
    pub fn workspace(&self) -> Option<&str> {
        self.workspace_of(self.agent())
    }

    /// The workspace of any of the gateway's agents.
    pub fn workspace_of(&self, agent: Option<&str>) -> Option<&str> {
        let facts = self.host.facts;
        let told = facts.workspace_dir.as_deref().filter(|_| agent == agent_of(&facts.session_key));
        told.or_else(|| self.config()["workspaces"][agent?].as_str())
    }

    /// The model's context window in tokens.
    pub fn window(&self) -> u32 {
        self.host.facts.window.filter(|&window| window > 0).unwrap_or(USUAL_WINDOW)
    }

    /// The policy at the prices of the session's model.
    pub fn policy(&self, Meter { tariff, .. }: &Meter) -> Policy {
        let learned = || {
            let agent = self.agent().unwrap_or_default();
            Prices::of(tariff, host::retention(&self.config()["agents"], agent, &tariff.model))
        };
        Policy { prices: self.settings.cache.unwrap_or_else(learned), ..self.settings.policy.clone() }
    }

    /// Milliseconds since the epoch.
    pub fn now(&self) -> i64 {
        self.host.now
    }

    /// The user's date, `YYYY-MM-DD`.
    pub(crate) fn today(&self) -> String {
        calendar::day(self.now() + self.utc_offset_ms()).unwrap_or_default()
    }

    pub(crate) fn utc_offset_ms(&self) -> i64 {
        60_000 * i64::from(self.host.facts.utc_offset_minutes)
    }

    /// Whether the host has promised to keep this session off the disk.
    pub fn is_incognito(&self) -> bool {
        let segments: Vec<&str> = self.key.split(':').collect();
        matches!(segments[..], ["agent", _, "dashboard" | "subagent" | "internal-session-effects", name] if name.starts_with("incognito-"))
    }

    /// How to keep a record of this session's that would usually be kept so.
    pub(crate) fn durability(&self, usual: Durability) -> Durability {
        match usual {
            _ if !self.is_incognito() => usual,
            Durability::Precious | Durability::Resident => Durability::Resident,
            Durability::Rebuildable | Durability::Volatile => Durability::Volatile,
        }
    }

    /// Whether the session is the owner's own chat.
    pub fn is_owners(&self, voices: &Voices) -> bool {
        voices.make_owners_chat(self.key, &self.owners)
            && !(voices.guests && host::groups_join_main(&self.host.facts.admitted))
    }

    /// Whether the session is the owner's own chat, and no guest has ever spoken in it.
    pub(crate) fn is_owners_alone(&self, voices: &Voices) -> bool {
        self.is_owners(voices) && !voices.guests
    }

    /// Who typed the command, or began the turn in which a tool is called.
    pub fn sender(&self) -> Sender {
        self.host.facts.sender.clone().unwrap_or_default().into()
    }

    /// Whether a sender counts as the owner here. In a session of a kind that we don't know, such as a phone call,
    /// the host must say so.
    pub fn is_owner(&self, sender: &Sender) -> bool {
        match ChatKind::of(self.key) {
            ChatKind::Unknown => self.owners.vouch_for(sender),
            ChatKind::Run if sender.id.is_none() => true,
            _ => self.owners.include(sender),
        }
    }

    /// Whether the session reads and feeds a project.
    pub fn shares_project(&self, voices: &Voices) -> bool {
        self.is_owners(voices)
            || self.settings.project_chats.iter().any(|listed| host::is_within(self.key, listed))
    }

    /// Whether it may hold what the owner said in private, so that no guest may read it back.
    pub fn keeps_owners_words(&self, voices: &Voices) -> bool {
        self.shares_project(voices) || ChatKind::of(self.key).is_owners_side()
    }

    /// The result of work that may fail without stopping the rest. Its fault is reported.
    pub fn tolerate<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.host.log.fault(&fault.0)).ok()
    }

    /// The gateway's archive or, for an incognito session, one in memory.
    pub fn archive(&self) -> Result<Archive<'a>> {
        let folder = (!self.is_incognito()).then(|| self.root());
        Archive::open(self.host.sqlite, folder.as_deref(), self.settings.archive_megabytes, self.key)
    }

    /// Our folder in the host's state folder.
    pub fn root(&self) -> String {
        format!("{}/session-index", self.host.facts.state_dir)
    }

    /// The session's folder: its key made safe for a file name, and a hash that keeps it unique.
    pub fn folder(&self) -> String {
        let safe: String =
            self.key.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        format!("{}/sessions/{safe}-{:016x}", self.root(), self.id())
    }

    /// The folder of our records about a workspace.
    pub(crate) fn folder_about(&self, workspace: &str) -> String {
        format!("{}/workspaces/{:016x}", self.root(), text::hash(workspace.as_bytes()))
    }
}
