//! What a command needs that can only be had by waiting, and so is fetched before it runs.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a command line needs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Needs {
    /// How many bytes of standard input to read at most, or 0.
    pub stdin_bytes: usize,
    /// Whether to find out if the host takes boundaries.
    pub takes_boundaries: bool,
    /// Whether to ask the gateway for its health.
    pub health: bool,
    /// The key of the session whose log is to be read.
    pub session: Option<String>,
}

/// What was fetched for a command.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Awaited {
    /// Whether the host takes a compaction boundary from a plugin.
    pub takes_boundaries: bool,
    /// The running gateway's report, if it answered.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub health: Option<Value>,
}
