//! What a new conversation is told of the one that ended.

use ilang::Index;

use super::scope::Scope;
use crate::ledger::Ledger;
use crate::select;

const INTRO: &str = include_str!("../../../../plugin-manifest/restore-intro.md");

/// Indexes in reading order, the project's first, under a note that they are background.
pub(crate) fn frame(mut indexes: Vec<Index>) -> String {
    indexes.sort_by_key(|index| matches!(index, Index::Session(_)));
    let printed: Vec<String> = indexes.iter().map(Index::to_string).collect();
    format!("{}\n\n{}", INTRO.trim_end(), printed.join("\n"))
}

/// The background for the conversation after a reset. There is none if no person ever spoke.
pub(super) fn background(ledger: &Ledger, scope: &Scope) -> Option<String> {
    (ledger.items.turn > 0).then(|| frame(vec![Index::Session(select::index(ledger, scope.brief(None)))]))
}
