//! What a new conversation is told of the one that ended.

use ilang::Index;

use super::session::Reading;
use super::triggers::Trigger;
use crate::ledger::Ledger;
use crate::select::{self, Brief};

const INTRO: &str = include_str!("../../../../plugin-manifest/restore-intro.md");

/// Indexes in reading order, the project's first, under a note that they are background.
pub(crate) fn frame(mut indexes: Vec<Index>) -> String {
    indexes.sort_by_key(|index| matches!(index, Index::Session(_)));
    let printed: Vec<String> = indexes.iter().map(Index::to_string).collect();
    format!("{}\n\n{}", INTRO.trim_end(), printed.join("\n"))
}

/// The background for the conversation after a reset. There is none if no person ever spoke.
pub(super) fn background(ledger: &Ledger, reading: &Reading) -> Option<String> {
    let brief = Brief { session_key: Some(reading.key), budget: reading.settings.budget, focus: None };
    let is_wanted = ledger.items.turn > 0 && !reading.settings.muted.contains(&Trigger::Reset);
    is_wanted.then(|| frame(vec![Index::Session(select::index(ledger, brief))]))
}
