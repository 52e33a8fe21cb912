//! Who started a cron run or a subagent, and where its words go.

use index::Owners;
use serde::Deserialize;
use serde_json::Value;

/// What the host has on record about a run, as it has it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RunOrigin {
    /// The session that spawned a subagent.
    pub spawned_by: Option<String>,
    /// A subagent's label.
    pub label: Option<String>,
    /// The `channel` and `to` that a subagent reports to, or that a job's session last wrote to.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub route: Value,
    /// The job that a cron run is of.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub job: Value,
}

impl RunOrigin {
    /// Whether the run's words go to nobody but the owner. `admitted` has each channel's allowed senders.
    pub(crate) fn stays_with_owner(&self, owners: &Owners, admitted: &Value) -> bool {
        let delivery = &self.job["delivery"];
        let is_owners = |route: &Value| {
            route["to"].as_str().map(|to| is_owners_address(route["channel"].as_str(), to, owners))
        };
        // With nowhere else to go, the host announces to an allowed sender.
        let admits_owner_alone = || {
            let mut channels = admitted["allowFrom"].as_object().into_iter().flatten();
            channels.all(|(channel, senders)| {
                let mut senders = senders.as_array().into_iter().flatten();
                senders.all(|sender| {
                    is_owners_address(Some(channel), sender.to_string().trim_matches('"'), owners)
                })
            })
        };
        match delivery["mode"].as_str() {
            _ if self.job.is_null() => is_owners(&self.route).unwrap_or(true),
            _ if !delivery["completionDestination"].is_null() => false,
            Some("none") => is_owners(delivery).unwrap_or(true),
            Some("announce") | None => {
                is_owners(delivery).or(is_owners(&self.route)).unwrap_or_else(admits_owner_alone)
            }
            Some(_) => false,
        }
    }

    /// The chat in which a job was made, and when. One that the operator made has none.
    pub(crate) fn jobs_chat(&self) -> Option<(&str, i64)> {
        Some((
            self.job["owner"]["sessionKey"].as_str()?,
            self.job["createdAtMs"].as_i64().unwrap_or(i64::MAX),
        ))
    }

    /// Whether it was the owner who made the job, if it was somebody on a channel.
    pub(crate) fn is_owners_job(&self, owners: &Owners) -> Option<bool> {
        let actor = Some(&self.job["createdActor"]).filter(|actor| actor["source"] == "channel")?;
        let channel = self.job["toolsAllowProvenance"]["callerOrigin"]["channel"].as_str();
        Some(is_owners_address(channel, actor["id"].as_str()?, owners))
    }
}

/// Reads `42`, `telegram:42`, `user:42` or `42:topic:7`.
fn is_owners_address(channel: Option<&str>, address: &str, owners: &Owners) -> bool {
    owners.0.iter().any(|(home, id)| {
        let prefixed =
            home.as_deref().or(channel).and_then(|channel| address.strip_prefix(channel)?.strip_prefix(':'));
        let is_there = prefixed.is_some()
            || home.is_none()
            || channel.is_none_or(|channel| channel == "last" || home.as_deref() == Some(channel));
        let peer = prefixed.unwrap_or(address);
        let peer = peer.strip_prefix("user:").unwrap_or(peer);
        is_there && peer.split_once(":topic:").map_or(peer, |(peer, _)| peer).eq_ignore_ascii_case(id)
    })
}
