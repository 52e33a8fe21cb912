//! Which setting of the host's keeps our tools from an agent.

use bootstrap::ConfigCommand;
use context::RECALL_TOOL;
use index::NOTE_TOOL;
use serde_json::Value;

use crate::compatibility::ID;

/// The first such setting, and the command that mends it. A denial is the owner's to take back.
pub(super) fn obstacle(config: &Value, agent: &str) -> Option<(String, Option<ConfigCommand>)> {
    let entry = &config["agents"]["entries"][agent];
    let scopes =
        [(format!("agents.entries.{agent}.tools"), &entry["tools"]), ("tools".to_owned(), &config["tools"])];
    let mend = |reason: String, key: String, list: &Value| {
        let names =
            list.as_array().into_iter().flatten().cloned().chain([RECALL_TOOL.into(), NOTE_TOOL.into()]);
        Some((reason, Some(ConfigCommand::set(&key, names.collect()))))
    };
    // The host takes `alsoAllow` only where there is no `allow`.
    let extend = |reason: &str, key: &str, policy: &Value| {
        let list = if policy["allow"].is_array() { "allow" } else { "alsoAllow" };
        let is_named = names_recall(&policy["allow"]) || names_recall(&policy["alsoAllow"]);
        mend(reason.to_owned(), format!("{key}.{list}"), &policy[list]).filter(|_| !is_named)
    };

    for (key, policy) in &scopes {
        if names_recall(&policy["deny"]) {
            return Some((format!("{key}.deny takes {RECALL_TOOL} away"), None));
        }
        if policy["allow"].as_array().is_some_and(|names| !names.is_empty())
            && !names_recall(&policy["allow"])
        {
            return mend(
                format!("{key}.allow lacks {RECALL_TOOL}"),
                format!("{key}.allow"),
                &policy["allow"],
            );
        }
    }
    let first_with = |field: &str| scopes.iter().find(|(_, policy)| !policy[field].is_null());
    let is_minimal = first_with("profile").is_some_and(|(_, policy)| policy["profile"] == "minimal");
    let profile = first_with("alsoAllow").or(first_with("profile")).filter(|_| is_minimal);
    let mode = entry["sandbox"]["mode"].as_str().or(config["agents"]["defaults"]["sandbox"]["mode"].as_str());
    let sandbox = mode.is_some_and(|mode| mode != "off").then(|| first_with("sandbox").unwrap_or(&scopes[1]));

    profile
        .and_then(|(key, policy)| extend("the tool profile minimal has no plugin's tools", key, policy))
        .or_else(|| {
            let (key, policy) = sandbox?;
            extend(
                "a sandboxed chat has no plugin's tools",
                &format!("{key}.sandbox.tools"),
                &policy["sandbox"]["tools"],
            )
        })
}

/// Whether a list names the tool: by itself, by its plugin, by a group or by a pattern.
fn names_recall(list: &Value) -> bool {
    let is_ours = |name: String| match name.split_once('*') {
        Some((start, _)) => {
            RECALL_TOOL.starts_with(start) && name.split('*').all(|piece| RECALL_TOOL.contains(piece))
        }
        None => [RECALL_TOOL, ID, "group:plugins"].contains(&name.as_str()),
    };
    list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_lowercase).any(is_ours)
}
