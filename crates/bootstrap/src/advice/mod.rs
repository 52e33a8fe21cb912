//! Advice on the host's settings, with the commands that follow it.

mod compaction;
mod config;
mod finding;
mod limits;
mod retired;
mod search;

use serde_json::Value;

pub use self::finding::{ConfigCommand, Finding, FindingStatus};
use crate::audit::Audit;

/// Checks the host's config, as it applies to an agent, against the audit of that agent's workspace.
///
/// Of the config, it reads `agents`, `memory`, `memorySearch` and `plugins.slots`.
pub fn advice(config: &Value, agent: Option<&str>, audit: &Audit) -> Vec<Finding> {
    let [file, total] = limits::check(config, agent, audit);
    let (mode, flush) = (compaction::mode(config), compaction::flush(config));
    vec![retired::check(config), file, total, mode, flush, search::check(config, agent, audit)]
}
