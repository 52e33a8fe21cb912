//! The plugin's settings, checked.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::triggers::Trigger;
use crate::select::{BUDGETS, DEFAULT_BUDGET};

/// How slim a session is kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Profile {
    /// A history of 2,000 to 4,000 tokens
    Lean,
    /// Slim, with the recent talk and the work in hand kept whole
    #[default]
    Balanced,
    /// For long coding tasks
    Roomy,
}

impl Profile {
    pub(crate) const NAMES: [&str; 3] = ["lean", "balanced", "roomy"];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Some([Self::Lean, Self::Balanced, Self::Roomy][Self::NAMES.iter().position(|known| *known == name)?])
    }
}

/// What a cut keeps beside the index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Keep {
    pub(crate) exchanges: u32,
    /// Tokens of talk in those exchanges. The last is kept whatever its size.
    pub(crate) talk: u32,
    /// Tokens of their tool calls, small results and stubs.
    pub(crate) tools: u32,
    /// Tokens of the loaded skill and of the files being edited.
    pub(crate) files: u32,
    /// Bytes of stored entries, where the host will show them unslimmed.
    pub(crate) stored: u64,
}

impl Keep {
    /// After an overflow, when only getting through matters. The host retries with what is kept of the turn in
    /// progress as it is, without stubs, so little of it may be kept at all.
    pub(crate) const LEAST: Self = Self { exchanges: 2, talk: 1000, tools: 600, files: 0, stored: 16_000 };

    const fn new(exchanges: u32, talk: u32, tools: u32, files: u32) -> Self {
        Self { exchanges, talk, tools, files, stored: u64::MAX }
    }

    pub(crate) fn without_files(self) -> Self {
        Self { files: 0, ..self }
    }
}

/// What the user has configured, with the profile's values filled in. Sizes are in tokens.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) profile: Profile,
    /// The size of an index.
    pub(crate) budget: u32,
    /// A history this big is always cut.
    pub(crate) ceiling: u32,
    /// A smaller one is not cut unless the user asks.
    pub(crate) floor: u32,
    pub(crate) keep: Keep,
    /// A fresh result over this size is shortened.
    pub(crate) max_result: u32,
    /// How many effective messages fire a trigger.
    pub(crate) max_messages: u32,
    pub(crate) archive_megabytes: u32,
    /// The size of a project's index, and of all that a new conversation is told.
    pub(crate) project_budget: u32,
    pub(crate) restore_budget: u32,
    /// The keys of chats that share the project though they are not the owner's own.
    pub(crate) project_chats: Vec<String>,
    /// Whether a compaction writes to the daily note.
    pub(crate) memory_flush: bool,
    /// Whether a bootstrap file over the host's limit is cut by sections.
    pub(crate) guard: bool,
    /// The triggers that are switched off.
    pub(crate) muted: Vec<Trigger>,
}

impl From<Profile> for Settings {
    fn from(profile: Profile) -> Self {
        let (budget, floor, ceiling, max_result, keep) = match profile {
            Profile::Lean => (1200, 3000, 4000, 4000, Keep::new(3, 1000, 300, 0)),
            Profile::Balanced => (DEFAULT_BUDGET, 8000, 20_000, 8000, Keep::new(6, 4000, 1000, 4000)),
            Profile::Roomy => (3000, 30_000, 60_000, 16_000, Keep::new(10, 8000, 4000, 16_000)),
        };
        Self {
            profile,
            budget,
            ceiling,
            floor,
            keep,
            max_result,
            max_messages: 30,
            archive_megabytes: 512,
            project_budget: 800,
            restore_budget: 3000,
            project_chats: Vec::new(),
            memory_flush: false,
            guard: true,
            muted: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads the plugin's config. An error names the key.
    pub(crate) fn new(config: &Value) -> Result<Self, String> {
        let profile = match &config["profile"] {
            Value::Null => Profile::default(),
            name => name
                .as_str()
                .and_then(Profile::named)
                .ok_or_else(|| format!("setting `profile` must be lean, balanced or roomy, not {name}"))?,
        };
        let base = Self::from(profile);
        let ceiling = number(config, "ceiling", 2000..=1_000_000)?.unwrap_or(base.ceiling);
        let mut muted = Vec::new();
        for trigger in Trigger::ALL {
            muted.extend((flag(&config["triggers"], trigger.name())? == Some(false)).then_some(trigger));
        }
        Ok(Self {
            budget: number(config, "budget", BUDGETS)?.unwrap_or(base.budget),
            ceiling,
            floor: base.floor.min(ceiling),
            max_result: number(config, "maxResultTokens", 1000..=1_000_000)?.unwrap_or(base.max_result),
            max_messages: number(config, "maxMessages", 4..=10_000)?.unwrap_or(base.max_messages),
            archive_megabytes: number(config, "archiveMegabytes", 1..=100_000)?
                .unwrap_or(base.archive_megabytes),
            project_budget: number(config, "projectBudget", BUDGETS)?.unwrap_or(base.project_budget),
            restore_budget: number(config, "restoreBudget", 1000..=40_000)?.unwrap_or(base.restore_budget),
            project_chats: serde_json::from_str::<Option<Vec<String>>>(&config["projectChats"].to_string())
                .map_err(|_| "setting `projectChats` must be a list of session keys")?
                .unwrap_or_default(),
            memory_flush: flag(config, "memoryFlush")?.unwrap_or(base.memory_flush),
            guard: flag(config, "guard")?.unwrap_or(base.guard),
            muted,
            ..base
        })
    }
}

fn number(config: &Value, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, String> {
    let value = &config[key];
    let whole =
        value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u32);
    match whole {
        _ if value.is_null() => Ok(None),
        Some(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(format!(
            "setting `{key}` must be a whole number from {} to {}, not {value}",
            range.start(),
            range.end()
        )),
    }
}

fn flag(config: &Value, key: &str) -> Result<Option<bool>, String> {
    match &config[key] {
        Value::Null => Ok(None),
        Value::Bool(flag) => Ok(Some(*flag)),
        other => Err(format!("setting `{key}` must be true or false, not {other}")),
    }
}
