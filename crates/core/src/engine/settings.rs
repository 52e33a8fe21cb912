//! The plugin's settings, checked.

use serde_json::Value;

use crate::api::checked_budget;
use crate::select::DEFAULT_BUDGET;

/// What the user has configured, with defaults filled in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The size of an index, in tokens.
    pub(crate) budget: u32,
    /// How many exchanges a cut keeps.
    pub(crate) exchanges: u32,
    /// How many tokens of talk those may have. The last exchange is kept whatever its size.
    pub(crate) talk: u32,
    /// How many tokens of tool calls and results a cut keeps.
    pub(crate) tools: u32,
    /// A history smaller than this is not cut unless the user asks.
    pub(crate) floor: u32,
}

impl Settings {
    pub(crate) fn new(settings: &Value) -> Result<Self, String> {
        let budget = match &settings["budget"] {
            Value::Null => DEFAULT_BUDGET,
            value => checked_budget(value.as_f64().unwrap_or(f64::NAN))
                .map_err(|error| format!("setting {error}"))?,
        };
        Ok(Self { budget, exchanges: 6, talk: 4000, tools: 1500, floor: 8000 })
    }
}
