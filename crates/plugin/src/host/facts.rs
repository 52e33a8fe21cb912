//! What the shim tells the core about the host, with every event.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;
use transcript::Sender;

use crate::memo;

/// The one session of an agent's under `session.scope: "global"`.
pub const GLOBAL_KEY: &str = "global";
/// The agent that a host has if none is configured.
pub const DEFAULT_AGENT: &str = "main";

/// Facts from the host. A model's arguments never supply any of them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Facts {
    /// The session that the event belongs to.
    pub session_key: String,
    /// Its agent, where the host says.
    #[serde(default)]
    pub agent_id: Option<String>,
    /// The host's state folder.
    pub state_dir: String,
    /// The agent's workspace.
    #[serde(default)]
    pub workspace_dir: Option<String>,
    /// How far the user's time zone is ahead of UTC.
    #[serde(default)]
    pub utc_offset_minutes: i32,
    /// Who typed the command, or began the turn in which a tool is called.
    #[serde(default)]
    pub sender: Option<CommandSender>,
    /// The model's context window in tokens, where the host says.
    #[serde(default)]
    pub window: Option<u32>,
    /// What runs the turn, where the host says.
    #[serde(default)]
    pub runtime: Option<String>,
    /// The tools that the model is offered, where the host says.
    #[serde(default)]
    pub tools: Option<Vec<String>>,
    /// The plugin's settings, unchecked.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub settings: Value,
    /// Who the host's config admits: `ownerAllowFrom`, each channel's `allowFrom`, and every `groupScope`.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub admitted: Value,
    /// The latest thing that went wrong in this session and has not been reported to the user.
    #[serde(default)]
    pub fault: Option<String>,
}

impl Facts {
    /// Reads them as the shim has written them, which is mostly as it did in the turn before.
    ///
    /// # Errors
    ///
    /// Fails if the text is not JSON of this shape.
    pub fn read(json: &str) -> serde_json::Result<Rc<Self>> {
        memo::of(json, || Self::read_anew(json))
    }

    #[inline(never)]
    fn read_anew(json: &str) -> serde_json::Result<Rc<Self>> {
        transcript::from_script(json).map(Self::with_own_key).map(Rc::new)
    }

    /// The same with a key that is one agent's alone. The host gives every agent the same global key.
    fn with_own_key(mut self) -> Self {
        if let Some(agent) =
            self.agent_id.as_ref().filter(|agent| self.session_key == GLOBAL_KEY && *agent != DEFAULT_AGENT)
        {
            self.session_key = format!("agent:{agent}:{GLOBAL_KEY}");
        }
        self
    }
}

/// What the host knows of whoever typed a command.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CommandSender {
    /// Whether the host flags them as the owner.
    pub is_owner: Option<bool>,
    /// Their id on the channel.
    pub id: Option<String>,
    /// The channel.
    pub channel: Option<String>,
    /// What they may do, if they are a client of the gateway.
    pub scopes: Option<Vec<String>>,
}

impl From<CommandSender> for Sender {
    /// A plugin's command is not given the owner flag, which for a client the host derives from its scopes.
    fn from(CommandSender { is_owner, id, channel, scopes }: CommandSender) -> Self {
        let is_admin = scopes.map(|scopes| scopes.iter().any(|scope| scope == "operator.admin"));
        Self { is_owner: is_owner.or(is_admin), id, channel, name: None }
    }
}
