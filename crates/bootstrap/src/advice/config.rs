//! Looks settings up in the host's config.

use serde_json::Value;

/// The value at a dotted key, or null.
pub(super) fn lookup<'a>(config: &'a Value, key: &str) -> &'a Value {
    key.split('.').fold(config, |value, name| &value[name])
}

/// The key of an agent's own setting, if it has one.
pub(super) fn agent_key(config: &Value, agent: Option<&str>, setting: &str) -> Option<String> {
    Some(format!("agents.entries.{}.{setting}", agent?)).filter(|key| !lookup(config, key).is_null())
}
