//! What a replay found.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::host::Profile;

/// The two engines over one session.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Comparison {
    pub(crate) profile: Profile,
    pub(crate) messages: usize,
    /// The tokens of each kind of content.
    pub(crate) roles: BTreeMap<&'static str, u32>,
    pub(crate) turns: Vec<TurnStart>,
    /// How often each trigger fired, and how many cuts each reason led to.
    pub(crate) triggers: BTreeMap<&'static str, u32>,
    pub(crate) cuts: BTreeMap<&'static str, u32>,
    /// Edits to a file whose content had been cut, each charged as a read.
    pub(crate) rereads: u32,
    /// What the editor used, if there was one. The plugin's cost includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) editor: Option<EditorUse>,
    pub(crate) stock: Side,
    pub(crate) plugin: Side,
    /// The plugin's input cost over stock's.
    pub(crate) cost_ratio: f64,
}

/// The history's tokens at the start of a turn.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct TurnStart {
    pub(crate) stock: u32,
    pub(crate) plugin: u32,
}

/// One engine's totals.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Side {
    pub(crate) median_history: u32,
    /// Input, priced in plain tokens.
    pub(crate) cost: u64,
}

/// The editor's totals.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct EditorUse {
    pub(crate) calls: u32,
    pub(crate) input_tokens: u32,
    pub(crate) output_tokens: u32,
    /// Both, priced in plain tokens of input.
    pub(crate) cost: u64,
    /// The lines that passed the check, and those that did not.
    pub(crate) accepted: u32,
    pub(crate) dropped: u32,
    pub(crate) failures: Vec<String>,
}
