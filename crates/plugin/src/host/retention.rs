//! How long the host asks a provider to keep a prompt cache.

use context::Retention;
use serde_json::Value;

/// Takes the config's `agents`. An agent's own setting comes before the default, as in the host.
pub(crate) fn retention(agents: &Value, agent: &str, model: &str) -> Retention {
    let (own, defaults) = (&agents["entries"][agent], &agents["defaults"]);
    let scopes = [own, &own["models"][model], &defaults["models"][model], defaults];
    let set = |key: &str| scopes.iter().find_map(|scope| scope["params"][key].as_str());
    match set("cacheRetention").or_else(|| set("cacheControlTtl")) {
        Some("none") => Retention::None,
        Some("long" | "1h") => Retention::Long,
        _ => Retention::Short,
    }
}
