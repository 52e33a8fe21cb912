//! The plugin's settings, checked.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use context::{Keep, Policy, Prices, Trigger};
use index::{BUDGETS, DEFAULT_BUDGET};
use locale::Locale;
use ports::{Result, fault};
use serde_json::Value;

/// How slim a session is kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, ValueEnum)]
#[serde(rename_all = "camelCase")]
pub enum Profile {
    /// A history of 2,000 to 4,000 tokens
    Lean,
    /// Slim, with the recent talk and the work in hand kept whole
    #[default]
    Balanced,
    /// For long coding tasks
    Roomy,
}

/// What the user has configured, with the profile's values filled in. Sizes are in tokens.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// The profile that the other values start from.
    pub profile: Profile,
    /// The size of an index.
    pub(crate) budget: u32,
    /// How slim to keep the context.
    pub policy: Policy,
    /// The terms of the prompt cache, in place of those that are learned from the host.
    pub(crate) cache: Option<Prices>,
    /// The most that the archive may hold.
    pub archive_megabytes: u32,
    /// The size of a project's index, and of all that a new conversation is told.
    pub(crate) project_budget: u32,
    pub(crate) restore_budget: u32,
    /// The keys of chats that share the project though they are not the owner's own.
    pub(crate) project_chats: Vec<String>,
    /// Whether a compaction writes to the daily note.
    pub memory_flush: bool,
    /// Whether a bootstrap file over the host's limit is cut by sections.
    pub(crate) guard: bool,
    /// Whether the archive is quoted beside a prompt that points back.
    pub(crate) auto_recall: bool,
    /// The language of replies in a chat, if not the one that the owner writes in.
    pub language: Option<Locale>,
    /// Whether a model writes lines.
    pub editor: bool,
    /// The model that it uses, if not the chat's own.
    pub editor_model: Option<String>,
    /// The most tokens that it may use in a day.
    pub editor_daily_tokens: u32,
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
            policy: Policy {
                ceiling,
                is_ceiling_fixed: false,
                prices: Prices::USUAL,
                floor,
                keep,
                max_result,
                max_messages: 30,
                muted: Vec::new(),
            },
            cache: None,
            archive_megabytes: 512,
            project_budget: 1600,
            restore_budget: 3000,
            project_chats: Vec::new(),
            memory_flush: false,
            guard: true,
            auto_recall: true,
            language: None,
            editor: true,
            editor_model: None,
            editor_daily_tokens: 400_000,
        }
    }
}

impl Settings {
    /// Reads the plugin's config. An error names the key.
    pub(crate) fn new(config: &Value) -> Result<Self> {
        let profile = match &config["profile"] {
            Value::Null => Profile::default(),
            name => name
                .as_str()
                .and_then(|name| Profile::from_str(name, false).ok())
                .ok_or_else(|| fault!("setting `profile` must be lean, balanced or roomy, not {name}"))?,
        };
        let base = Self::from(profile);
        Ok(Self {
            budget: number(config, "budget", BUDGETS)?.unwrap_or(base.budget),
            policy: policy(config, &base.policy)?,
            cache: cache(&config["cache"])?,
            archive_megabytes: number(config, "archiveMegabytes", 1..=100_000)?
                .unwrap_or(base.archive_megabytes),
            project_budget: number(config, "projectBudget", BUDGETS)?.unwrap_or(base.project_budget),
            restore_budget: number(config, "restoreBudget", 1000..=40_000)?.unwrap_or(base.restore_budget),
            project_chats: serde_json::from_value::<Option<Vec<String>>>(config["projectChats"].clone())
                .map_err(|_| fault!("setting `projectChats` must be a list of session keys"))?
                .unwrap_or_default(),
            memory_flush: flag(config, "memoryFlush")?.unwrap_or(base.memory_flush),
            guard: flag(config, "guard")?.unwrap_or(base.guard),
            auto_recall: flag(config, "autoRecall")?.unwrap_or(base.auto_recall),
            language: language(&config["language"])?,
            editor: flag(config, "editor")?.unwrap_or(base.editor),
            editor_model: model(config, "editorModel")?,
            editor_daily_tokens: number(config, "editorDailyTokens", 20_000..=100_000_000)?
                .unwrap_or(base.editor_daily_tokens),
            ..base
        })
    }
}

fn policy(config: &Value, base: &Policy) -> Result<Policy> {
    let ceiling = number(config, "ceiling", 2000..=1_000_000)?.unwrap_or(base.ceiling);
    let mut muted = Vec::new();
    for trigger in Trigger::ALL {
        muted.extend((flag(&config["triggers"], trigger.name())? == Some(false)).then_some(trigger));
    }
    Ok(Policy {
        ceiling,
        is_ceiling_fixed: !config["ceiling"].is_null(),
        prices: base.prices,
        floor: base.floor.min(ceiling),
        keep: base.keep,
        max_result: number(config, "maxResultTokens", 1000..=1_000_000)?.unwrap_or(base.max_result),
        max_messages: number(config, "maxMessages", 4..=10_000)?.unwrap_or(base.max_messages),
        muted,
    })
}

fn cache(terms: &Value) -> Result<Option<Prices>> {
    let number = |key: &str| terms[key].as_f64().unwrap_or(f64::NAN);
    match Prices::checked(number("read"), number("write"), number("minutes")) {
        None if !terms.is_null() => Err(fault!(
            "setting `cache` must have `read` above 0, `write` no lower than that, and `minutes`, not {terms}"
        )),
        prices => Ok(prices),
    }
}

fn language(code: &Value) -> Result<Option<Locale>> {
    match code.as_str().and_then(Locale::named) {
        None if !code.is_null() && code != "auto" => {
            Err(fault!("setting `language` must be auto, en, pt or zh, not {code}"))
        }
        locale => Ok(locale),
    }
}

fn number(config: &Value, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
    let value = &config[key];
    let whole =
        value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u32);
    match whole {
        _ if value.is_null() => Ok(None),
        Some(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(fault!(
            "setting `{key}` must be a whole number from {} to {}, not {value}",
            range.start(),
            range.end()
        )),
    }
}

fn model(config: &Value, key: &str) -> Result<Option<String>> {
    match &config[key] {
        Value::Null => Ok(None),
        Value::String(name)
            if name.split_once('/').is_some_and(|names| !names.0.is_empty() && !names.1.is_empty()) =>
        {
            Ok(Some(name.clone()))
        }
        other => Err(fault!("setting `{key}` must be provider/model, not {other}")),
    }
}

fn flag(config: &Value, key: &str) -> Result<Option<bool>> {
    match &config[key] {
        Value::Null => Ok(None),
        Value::Bool(flag) => Ok(Some(*flag)),
        other => Err(fault!("setting `{key}` must be true or false, not {other}")),
    }
}
