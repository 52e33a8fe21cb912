//! The host's own compaction, and the memory flush before it.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::config::lookup;
use super::finding::{ConfigCommand, Finding};

const MODE: &str = "agents.defaults.compaction.mode";
const FLUSH: &str = "agents.defaults.compaction.memoryFlush.enabled";
const THRESHOLD: &str = "agents.defaults.compaction.memoryFlush.softThresholdTokens";
const DEFAULT_THRESHOLD: u64 = 4_000;
/// From room for a short turn to the size of the host's own reserve.
const SOUND_THRESHOLDS: RangeInclusive<u64> = 2_000..=20_000;

pub(super) fn mode(config: &Value) -> Finding {
    let subject = "compaction mode";
    let scope = "It applies when the host compacts by its own means";
    match lookup(config, MODE).as_str() {
        None | Some("safeguard") => Finding::ok(subject, format!("safeguard. {scope}.")),
        Some(mode) => {
            Finding::advice(subject, format!("{mode}. {scope}, and safeguard then checks the summary."))
                .with(ConfigCommand::set(MODE, "safeguard".into()))
        }
    }
}

pub(super) fn flush(config: &Value) -> Finding {
    let subject = "memory flush";
    if *lookup(config, FLUSH) == false {
        return Finding::ok(subject, "Off, so no model call comes before a compaction.");
    }
    let threshold = lookup(config, THRESHOLD).as_u64().unwrap_or(DEFAULT_THRESHOLD);
    let state = format!("On, {threshold} tokens before the host's threshold");
    if SOUND_THRESHOLDS.contains(&threshold) {
        let option = "It spends a model call on saving notes, which the index does not need. To do without:";
        return Finding::ok(subject, format!("{state}. {option}"))
            .with(ConfigCommand::set(FLUSH, false.into()));
    }
    let effect = if threshold < DEFAULT_THRESHOLD {
        "which one turn can skip past"
    } else {
        "long before it is needed"
    };
    Finding::advice(subject, format!("{state}, {effect}."))
        .with(ConfigCommand::set(THRESHOLD, DEFAULT_THRESHOLD.into()))
}
