//! RISKS from tools: a call that failed, until the same thing succeeds.

use text::shell;

use crate::ledger::{Grade, Item, Items, Kind};
use crate::tools::{Call, Outcome};

/// The slot family of unresolved failures.
pub(super) const FAILED: &str = "failed:";

pub(super) fn extract(items: &mut Items, call: &Call, outcome: &Outcome) {
    let commands = call.commands();
    let is_check = commands.iter().any(|command| super::state::check(command).is_some());
    let attempts: Vec<String> = match call.script() {
        Some(_) => commands.iter().filter(|command| !command.only_looks()).map(attempt).collect(),
        None if call.only_looks() => Vec::new(),
        None => vec![call.paths().next().map_or_else(|| call.label(), str::to_owned)],
    };
    let mut slots = attempts.iter().map(|attempt| format!("{FAILED}{attempt}"));
    if !(outcome.failed || is_check && check_failed(outcome)) {
        return slots.for_each(|slot| drop(items.take(&slot)));
    }
    // A run that was stopped says nothing about whether it would have worked.
    if let Some(slot) = slots.next_back().filter(|_| !outcome.result.text.trim_end().ends_with("aborted")) {
        let level = if is_check { Grade::High } else { Grade::Medium };
        let text = format!("{} failed: {}", call.label(), outcome.complaint());
        let mut risk = Item::new(Kind::Risk(level), text, outcome.at, if is_check { 50 } else { 32 });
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
fn attempt(command: &shell::Command) -> String {
    let script =
        command.operands().next().filter(|operand| operand.contains('.') && command.head().len() == 1);
    let head = command.head().into_iter().take(3).chain(script.filter(|script| !script.contains(' ')));
    super::state::check(command).map_or_else(|| head.collect::<Vec<_>>().join(" "), str::to_owned)
}

/// Whether tests or a build failed. A pipe into `tail` hides the exit code, but not the verdict.
pub(super) fn check_failed(outcome: &Outcome) -> bool {
    let counts_failures = |line: &str| {
        let words: Vec<&str> = line.split([' ', ',', ';', '(', ')']).collect();
        words.windows(2).any(|pair| {
            matches!(pair[1], "failed" | "failing") && pair[0].parse::<u32>().is_ok_and(|count| count > 0)
        })
    };
    let is_verdict = |line: &str| {
        ["FAIL", "--- FAIL", "error:", "error[", "npm error", "npm ERR!"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    outcome.failed
        || outcome.lines().any(|line| {
            is_verdict(line)
                || text::has(line, ": error TS")
                || (text::has(line, "fail") && counts_failures(line))
        })
}
