//! Keys that older guides recommend and that the host now rejects.

use serde_json::Value;

use super::config::lookup;
use super::finding::Finding;

const SUBJECT: &str = "retired keys";
const OWN_PROMPT: &str = "the flush uses the host's own prompts";
const MOVED: &str = "its settings now go under memory.search";

/// Each key, and what became of it.
const RETIRED: [(&str, &str); 5] = [
    ("agents.defaults.compaction.reserveTokensFloor", "the host sets the reserve itself"),
    ("agents.defaults.compaction.memoryFlush.prompt", OWN_PROMPT),
    ("agents.defaults.compaction.memoryFlush.systemPrompt", OWN_PROMPT),
    ("agents.defaults.memorySearch", MOVED),
    ("memorySearch", MOVED),
];

/// The finding has no commands: `openclaw config` refuses to edit a config that holds one of these keys.
pub(super) fn check(config: &Value) -> Finding {
    let present = RETIRED.into_iter().filter(|(key, _)| !lookup(config, key).is_null());
    let fates: Vec<String> = present.map(|(key, fate)| format!("{key} is rejected: {fate}.")).collect();
    if fates.is_empty() {
        let explanation = "None is set. Older guides recommend reserveTokensFloor and the flush's prompt and \
            systemPrompt, which the host rejects and has no successor for, and memorySearch, which is now memory.search.";
        return Finding::ok(SUBJECT, explanation);
    }
    Finding::advice(
        SUBJECT,
        format!("{} Run `openclaw doctor --fix` before any other command.", fates.join(" ")),
    )
}
