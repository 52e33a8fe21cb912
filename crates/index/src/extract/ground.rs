//! What an item rests on, which says whether a better reader of the same messages can do without it, and whether it
//! outlasts its session.

use super::{approvals, decisions, failures, notes, plans, questions, reports, todo};
use crate::ledger::{Grade, Item, ItemKind, worth};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    Rule,
    /// Another agent sent it, and no line may stand for that.
    Relay,
    /// It is known to be open or wanted: a note, a step of a plan, a running process, the last question.
    Open,
    /// The agent did it with a tool.
    Tool,
    /// A tool printed it.
    Output,
    /// The owner said it.
    Words,
    /// It is the extractors' reading of the agent's talk.
    Guess,
}

pub(crate) fn ground(item: &Item) -> Ground {
    let open = [notes::NOTE, plans::PLAN, approvals::HELD, questions::ASKED, "running:"];
    match item.kind {
        ItemKind::Rule(_) => Ground::Rule,
        _ if item.is_in(Item::RELAYED) => Ground::Relay,
        _ if open.iter().any(|family| item.is_in(family)) => Ground::Open,
        _ if item.is_in(todo::WRITTEN) => Ground::Guess,
        _ if item.is_in("state:") => Ground::Output,
        ItemKind::Fact { conf: Grade::High, .. } => Ground::Output,
        ItemKind::Risk(_) if failures::check_of(item).is_some() => Ground::Output,
        ItemKind::File(_) => Ground::Tool,
        ItemKind::Done if item.weight >= worth::HIGH => Ground::Tool,
        _ if item.is_owners_word() => Ground::Words,
        _ => Ground::Guess,
    }
}

/// Whether an item is true only for the moment: a process, a report, a run of the tests, or a yes or no to one action.
pub(crate) fn is_passing(item: &Item) -> bool {
    let families =
        ["running:", "state:", reports::REPORT, approvals::HELD, decisions::CONSENT, decisions::REFUSAL];
    families.iter().any(|family| item.is_in(family)) && !item.is_in("state:branch")
}
