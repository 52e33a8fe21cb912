//! RISKS from tools: a call that failed, until the same thing succeeds.

use text::shell;
use transcript::tools::{Call, Outcome};

use super::checks::{self, Check};
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

/// The slot family of unresolved failures.
pub(super) const FAILED: &str = "failed:";
/// The slots of failing tests and of a failing build.
const CHECKS: [&str; 2] = ["failed:tests", "failed:build"];

/// Which check a failure is of, if any.
pub(crate) fn check_of(failure: &Item) -> Option<&str> {
    failure.slot.as_deref().filter(|slot| CHECKS.contains(slot))?.strip_prefix(FAILED)
}

pub(super) fn extract(items: &mut Items, call: &Call, outcome: &Outcome, check: Option<Check>) {
    let (commands, is_check) = (call.commands(), check.is_some());
    let attempts: Vec<String> = match call.script() {
        Some(_) => commands.iter().filter(|command| !command.only_looks()).map(attempt).collect(),
        None if call.only_looks() => Vec::new(),
        None => vec![call.paths().next().map_or_else(|| call.label(), str::to_owned)],
    };
    let mut slots = attempts.iter().map(|attempt| [FAILED, attempt].concat());
    if !check.map_or(outcome.failed, |check| check.failed) {
        return slots.for_each(|slot| drop(items.take(&slot)));
    }
    if let Some(slot) = slots.next_back().filter(|_| !outcome.was_aborted()) {
        let level = if is_check { Grade::High } else { Grade::Medium };
        let text = format!("{} failed: {}", call.label(), outcome.complaint());
        let mut risk = Item::new(
            ItemKind::Risk(level),
            text,
            outcome.at,
            if is_check { worth::HIGH } else { worth::USUAL },
        );
        // If the agent has explained this failure before, its account says more than the output does.
        match items.take(&slot) {
            Some(earlier) if earlier.weight > risk.weight => {
                risk = Item { count: earlier.count + 1, ..earlier }
            }
            earlier => risk.count += earlier.map_or(0, |earlier| earlier.count),
        }
        items.put(risk.in_slot(slot));
    }
}

/// What a command tries to do, in the words that a corrected retry would share with it.
fn attempt(command: &shell::ShellCommand) -> String {
    let script =
        command.operands().next().filter(|operand| operand.contains('.') && command.head().len() == 1);
    let head = command.head().into_iter().take(3).chain(script.filter(|script| !script.contains(' ')));
    checks::kind(command).map_or_else(|| head.collect::<Vec<_>>().join(" "), str::to_owned)
}
