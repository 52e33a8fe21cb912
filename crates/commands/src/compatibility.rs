//! Whether the host gives the plugin what it needs. Each check says why not, or that it does.

use locale::{Locale, say};
use plugin::store::Runtime;
use serde_json::Value;

use super::Awaited;

pub(super) const ID: &str = "session-index";
/// The latest releases that the plugin is tested with, as year and month. The host itself refuses to load it under
/// one that is older than `package.json` admits.
const TESTED: (u32, u32) = (2026, 9);

/// Whether we are the context engine. Nothing, if there is no config to say.
pub(super) fn slot(config: &Value, locale: Locale) -> Option<Result<String, String>> {
    Some(match config.get("plugins")?["slots"]["contextEngine"].as_str().unwrap_or("legacy") {
        ID => Ok(format!("{ID} is the context engine.")),
        other => Err(say!(locale, "The context engine is {other}, so no session is slimmed.", other)),
    })
}

/// Nothing, if the host does not say which release it is.
pub(super) fn release(config: &Value, locale: Locale) -> Option<Result<String, String>> {
    let version = config["version"].as_str()?;
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    let release = (numbers.next()??, numbers.next()??);
    let (year, month) = TESTED;
    Some(if release <= TESTED {
        Ok(format!("OpenClaw {version} is in the tested range, up to {year}.{month}."))
    } else {
        Err(say!(
            locale,
            "OpenClaw {version} is newer than this plugin was tested with ({year}.{month}). If anything fails, upgrade the plugin.",
            version,
            year,
            month
        ))
    })
}

/// Whether we write compaction boundaries, or have fallen back to the host's own compaction.
pub(super) fn boundaries(awaited: &Awaited, locale: Locale) -> Result<String, String> {
    if awaited.takes_boundaries {
        return Ok("The plugin writes it, with no model call.".to_owned());
    }
    Err(say!(
        locale,
        "This OpenClaw takes no compaction from a plugin, so it compacts by its own means, with a model, and nothing is cut unasked. Upgrade the plugin."
    ))
}

/// What keeps a session's runtime from being slimmed, if anything does.
pub(super) fn runtime(runtime: &Runtime, locale: Locale) -> Option<String> {
    match &runtime.command_line {
        Some(backend) => Some(say!(
            locale,
            "{backend} keeps this chat's history itself, so nothing is cut or saved. The restore after /new still reaches it.",
            backend
        )),
        None => runtime.lacks_recall.then(|| say!(
            locale,
            "The agent is not offered index_recall here, so nothing is cut unasked. Run openclaw index doctor to see why."
        )),
    }
}
