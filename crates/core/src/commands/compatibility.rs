//! Whether the host gives the plugin what it needs. Each check says why not, or that it does.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::protocol::{Answer, Flow, Io, Query};

pub(super) const ID: &str = "session-index";
/// The releases that the plugin is tested with, as year and month. `package.json` gives the host the same floor.
const TESTED: RangeInclusive<(u32, u32)> = (2026, 8)..=(2026, 9);

/// Whether we are the context engine. Nothing, if there is no config to say.
pub(super) fn slot(config: &Value) -> Option<Result<String, String>> {
    Some(match config.get("plugins")?["slots"]["contextEngine"].as_str().unwrap_or("legacy") {
        ID => Ok(format!("{ID} is the context engine.")),
        other => Err(format!("The context engine is {other}, so no session is slimmed.")),
    })
}

/// Nothing, if the host does not say which release it is.
pub(super) fn release(config: &Value) -> Option<Result<String, String>> {
    let version = config["version"].as_str()?;
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    let release = (numbers.next()??, numbers.next()??);
    let [first, last] = [TESTED.start(), TESTED.end()].map(|(year, month)| format!("{year}.{month}"));
    Some(if TESTED.contains(&release) {
        Ok(format!("OpenClaw {version} is in the tested range, {first} to {last}."))
    } else if release < *TESTED.start() {
        Err(format!(
            "OpenClaw {version} is too old for this plugin, which needs {first} or later. Upgrade OpenClaw."
        ))
    } else {
        Err(format!(
            "OpenClaw {version} is newer than this plugin was tested with ({first} to {last}). If anything fails, upgrade the plugin."
        ))
    })
}

/// Whether we write compaction boundaries, or have fallen back to the host's own compaction.
pub(super) fn boundaries(io: &mut Io) -> Flow<Result<String, String>> {
    Ok(match io.attempt(Query::Window { is_probe: true })? {
        Ok(Answer::Nothing) => Err(
            "This OpenClaw takes no compaction from a plugin, so it compacts by its own means, with a model, and nothing is cut unasked. Upgrade the plugin.".to_owned(),
        ),
        Ok(_) => Ok("The plugin writes it, with no model call.".to_owned()),
        Err(reason) => Err(format!("The history can't be opened for a compaction: {reason}")),
    })
}
