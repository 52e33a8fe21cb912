//! What a replay found.

use std::collections::BTreeMap;

use plugin::host::Profile;
use serde::Serialize;

/// The two engines over one session.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "a field is explained only where its name does not")]
pub struct Comparison {
    pub profile: Profile,
    pub messages: usize,
    /// The tokens of each kind of content.
    pub roles: BTreeMap<&'static str, u32>,
    pub turns: Vec<TurnStart>,
    /// How often each trigger fired, and how many cuts each reason led to.
    pub triggers: BTreeMap<&'static str, u32>,
    pub cuts: BTreeMap<String, u32>,
    /// Edits to a file whose content had been cut, each charged as a read.
    pub rereads: u32,
    /// What the editor used, if there was one. The plugin's cost includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editor: Option<EditorUse>,
    pub stock: Side,
    pub plugin: Side,
    /// The plugin's input cost over stock's.
    pub cost_ratio: f64,
}

/// The history's tokens at the start of a turn.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct TurnStart {
    pub stock: u32,
    pub plugin: u32,
    #[serde(skip)]
    pub time: Option<i64>,
    #[serde(skip)]
    pub follows_cut: bool,
}

/// One engine's totals.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Side {
    pub median_history: u32,
    /// Input, priced in plain tokens.
    pub cost: u64,
}

/// The editor's totals.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EditorUse {
    pub calls: u32,
    pub input_tokens: u32,
    pub output_tokens: u32,
    /// Both, priced in plain tokens of input.
    pub cost: u64,
    /// The lines that passed the check, and those that did not.
    pub accepted: u32,
    pub dropped: u32,
    pub failures: Vec<String>,
}
