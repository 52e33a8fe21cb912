//! Whether memory search reaches the text that is not injected.

use serde_json::Value;

use super::config::{agent_key, lookup};
use super::finding::{ConfigCommand, Finding};
use crate::audit::Audit;

const SUBJECT: &str = "memory search";
const SLOT: &str = "plugins.slots.memory";
const ENABLED: &str = "memory.search.enabled";
const EXTRA_PATHS: &str = "memory.search.extraPaths";

pub(super) fn check(config: &Value, agent: Option<&str>, audit: &Audit) -> Finding {
    let effect = "so text moved to memory/ is reached only through its pointers";
    if *lookup(config, SLOT) == "none" {
        return Finding::advice(SUBJECT, format!("No memory plugin is active, {effect}."))
            .with(ConfigCommand::unset(SLOT));
    }
    let switch = agent_key(config, agent, ENABLED).unwrap_or_else(|| ENABLED.to_owned());
    if *lookup(config, &switch) == false {
        return Finding::advice(SUBJECT, format!("Off, {effect}."))
            .with(ConfigCommand::set(&switch, true.into()));
    }
    coverage(config, agent, audit)
}

fn coverage(config: &Value, agent: Option<&str>, audit: &Audit) -> Finding {
    let paths = |key: &str| lookup(config, key).as_array().cloned().unwrap_or_default();
    let shared = paths(EXTRA_PATHS);
    let own = agent_key(config, agent, EXTRA_PATHS).map(|key| paths(&key)).unwrap_or_default();
    let notes = audit.not_injected.iter().filter(|file| file.is_notes).map(|file| file.name.as_str());
    let missed: Vec<&str> =
        notes.filter(|name| !shared.iter().chain(&own).any(|entry| covers(entry, name))).collect();
    if missed.is_empty() {
        return Finding::ok(
            SUBJECT,
            "It covers memory/, where slim moves text, and misses no file of notes beside it.",
        );
    }
    let explanation = format!("It covers memory/, where slim moves text, and misses {}.", missed.join(", "));
    let all = shared.into_iter().chain(missed.into_iter().map(Value::from)).collect();
    Finding::advice(SUBJECT, explanation).with(ConfigCommand::set(EXTRA_PATHS, all))
}

/// Whether an entry of `extraPaths` takes in a file at the top of the workspace.
fn covers(entry: &Value, name: &str) -> bool {
    let path = entry.as_str().or(entry["path"].as_str()).unwrap_or_default();
    let matches_pattern =
        entry["pattern"].as_str().is_none_or(|pattern| ["*.md", "**/*.md", name].contains(&pattern));
    let is_absolute = path.starts_with(['/', '~']);
    path.trim_start_matches("./") == name
        || (is_absolute && path.rsplit('/').next() == Some(name))
        || (matches!(path, "." | "./") && matches_pattern)
}
