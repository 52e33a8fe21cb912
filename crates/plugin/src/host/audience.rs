//! Who is in a session, which decides what it may see.

use index::Owners;
use locale::Leaning;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use transcript::User;

/// What a session's key says of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChatKind<'a> {
    /// An agent's main session, or one that the operator opened.
    Home,
    /// A direct chat with this peer.
    Direct(&'a str),
    /// A group, a channel, or a topic of one.
    Group,
    /// A cron run, a subagent, a hook or an isolated heartbeat.
    Run,
    /// One of a kind that we don't know, such as a phone call.
    Unknown,
}

impl<'a> ChatKind<'a> {
    /// Reads a session's key.
    pub fn of(key: &'a str) -> Self {
        let Some((_, rest)) = key.strip_prefix("agent:").and_then(|key| key.split_once(':')) else {
            return if key == super::GLOBAL_KEY { Self::Home } else { Self::Unknown };
        };
        let segments: Vec<&str> = rest.split(':').collect();
        let peer = segments.windows(2).find(|pair| matches!(pair[0], "direct" | "dm")).map(|pair| pair[1]);
        match segments[..] {
            ["cron" | "subagent" | "hook" | "acp", _, ..] | [_, .., "heartbeat"] => Self::Run,
            _ if segments.iter().any(|segment| matches!(*segment, "group" | "channel")) => Self::Group,
            [_] | ["main" | "dashboard" | "explicit", ..] => Self::Home,
            _ => peer.map_or(Self::Unknown, Self::Direct),
        }
    }

    /// Whether the key alone shows that nobody but the owner and their agents is in the session.
    pub fn is_owners_side(self) -> bool {
        matches!(self, Self::Home | Self::Run)
    }
}

/// The agent that a session belongs to.
pub fn agent_of(key: &str) -> Option<&str> {
    if key == super::GLOBAL_KEY {
        Some(super::DEFAULT_AGENT)
    } else {
        key.strip_prefix("agent:")?.split(':').next()
    }
}

/// The key of the scheduled job that a session is a run of. Each run adds `:run:` and an id to that.
pub fn job_of(key: &str) -> Option<&str> {
    (key.split(':').nth(2) == Some("cron")).then(|| key.split_once(":run:").map_or(key, |(job, _)| job))
}

/// Whether a session is the listed one, a run of the listed job, or a topic or thread of the listed chat.
pub fn is_within(key: &str, listed: &str) -> bool {
    let is_part = |rest: &str| rest.is_empty() || rest.starts_with(":topic:") || rest.starts_with(":thread:");
    key.strip_prefix(listed).is_some_and(is_part)
        || job_of(key).is_some_and(|job| job_of(listed) == Some(job))
}

/// Who has spoken in a session.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voices {
    /// Whether the owner has.
    pub owner: bool,
    /// Whether anybody else has.
    pub guests: bool,
    /// When the owner last did.
    pub(crate) owner_spoke: Option<i64>,
    /// In what language they do.
    pub leaning: Leaning,
}

impl Voices {
    pub(crate) fn hear(&mut self, user: &User, is_owner: bool, time: Option<i64>) {
        self.guests |= !is_owner;
        if is_owner {
            (self.owner, self.owner_spoke) = (true, time);
            self.leaning.hear(&user.contents().own);
        }
    }

    /// Whether a session with this key and these voices is the owner's own chat.
    pub(crate) fn make_owners_chat(&self, key: &str, owners: &Owners) -> bool {
        let is_alone = self.owner && !self.guests;
        let is_owner = |peer: &str| owners.0.iter().any(|(_, id)| id.to_lowercase() == peer.to_lowercase());
        match ChatKind::of(key) {
            ChatKind::Home => key.ends_with(":main") || !self.guests,
            ChatKind::Direct(peer) => is_alone || (!self.guests && is_owner(peer)),
            ChatKind::Unknown => is_alone,
            ChatKind::Group | ChatKind::Run => false,
        }
    }
}

/// The configured owners, whom the host does not flag for a plugin's command. Where there are none, a channel's
/// sole allowed sender is the owner.
pub fn owners(admitted: &Value) -> Owners {
    let sole = |(channel, allowed): (&String, &Value)| {
        let [sender] = allowed.as_array()?.as_slice() else { return None };
        Some((Some(channel.clone()), channel_and_id(sender).1))
    };
    let mut owners: Vec<_> = match admitted["ownerAllowFrom"].as_array() {
        Some(entries) if !entries.is_empty() => entries.iter().map(channel_and_id).collect(),
        _ => admitted["allowFrom"].as_object().into_iter().flatten().filter_map(sole).collect(),
    };
    owners.retain(|(_, id)| id != "*");
    Owners(owners)
}

/// Whether the config sends a group's messages to the main session.
pub fn groups_join_main(admitted: &Value) -> bool {
    admitted["groupScopes"].as_array().is_some_and(|scopes| scopes.contains(&"main".into()))
}

/// Reads `telegram:42`, `"42"` or `42`.
fn channel_and_id(entry: &Value) -> (Option<String>, String) {
    let entry = entry.as_str().map_or_else(|| entry.to_string(), str::to_owned);
    match entry.split_once(':') {
        Some((channel, id)) => (Some(channel.to_lowercase()), id.to_owned()),
        None => (None, entry),
    }
}
