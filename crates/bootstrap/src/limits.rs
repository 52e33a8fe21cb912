//! The host's limits and the user's targets, in characters as the host counts them.

use serde::Serialize;
use serde_json::Value;

use crate::bootstrap::Bootstrap;

pub(crate) const FILE_KEY: &str = "bootstrapMaxChars";
pub(crate) const TOTAL_KEY: &str = "bootstrapTotalMaxChars";
const INJECTION_KEY: &str = "contextInjection";

/// No setting raises the cap on USER.md.
const USER_CAP: usize = 4_000;

/// The sizes past which the host cuts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Limits {
    /// For one file.
    pub file: usize,
    /// For all injected files together.
    pub total: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file: 20_000, total: 60_000 }
    }
}

impl Limits {
    /// Reads the limits of an agent from the host's config. A value that the host would ignore is ignored.
    pub fn from_config(config: &Value, agent: Option<&str>) -> Self {
        let read = |key: &str, default: usize| {
            let value = agent_value(config, agent, key).unwrap_or(&config["agents"]["defaults"][key]);
            value.as_f64().filter(|&number| number > 0.0).map_or(default, |number| number as usize)
        };
        let default = Self::default();
        Self { file: read(FILE_KEY, default.file), total: read(TOTAL_KEY, default.total) }
    }

    /// The limit on the file of this name.
    pub fn of(self, name: &str) -> usize {
        if name.eq_ignore_ascii_case(Bootstrap::User.name()) { self.file.min(USER_CAP) } else { self.file }
    }
}

/// Whether the host's config has it inject no bootstrap file for an agent.
pub fn is_injection_off(config: &Value, agent: Option<&str>) -> bool {
    agent_value(config, agent, INJECTION_KEY).unwrap_or(&config["agents"]["defaults"][INJECTION_KEY])
        == "never"
}

/// A setting of one agent, which overrides the defaults.
pub(crate) fn agent_value<'a>(config: &'a Value, agent: Option<&str>, key: &str) -> Option<&'a Value> {
    Some(&config["agents"]["entries"][agent?][key]).filter(|value| !value.is_null())
}

/// The sizes that [`slim`](crate::slim()) aims for. A lower limit of the host's takes a target's place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Targets {
    /// For each file but MEMORY.md.
    pub file: usize,
    /// For MEMORY.md.
    pub memory: usize,
    /// For the injected files and TOOLS.md together.
    pub total: usize,
}

impl Targets {
    /// The targets where none are given.
    pub const USUAL: Self = Self { file: 8_000, memory: 3_500, total: 16_000 };
}

impl Default for Targets {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Targets {
    pub(crate) fn of(self, file: Bootstrap, limits: Limits) -> usize {
        let target = if file == Bootstrap::Memory { self.memory } else { self.file };
        target.min(limits.of(file.name()))
    }
}
