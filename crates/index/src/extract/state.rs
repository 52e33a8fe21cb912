//! STATE: the latest value of things that change.
//!
//! `conf` tells the evidence: high for what a tool printed, medium for what the agent reported after using
//! tools, low for what it said without.

use text::lang::Cue;
use text::shell::ShellCommand;
use text::terms::{self, Terms};
use text::{secrets, tokens};

use super::checks;
use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items};
use crate::talk::{Passage, Reply};
use transcript::tools::{Call, Outcome};

const VALUE_TOKENS: u32 = 44;
const HANDLE_BYTES: usize = 120;
/// The slot family of processes and subagents that have not ended.
const RUNNING: &str = "running:";

pub(super) fn from_tool(items: &mut Items, call: &Call, outcome: &Outcome) {
    let commands = call.commands();
    if let Some(branch) = branch(commands, outcome) {
        items.put(measured("branch", &Outcome::quote(branch, 30), outcome.at, 90));
    }
    if let Some(check) =
        commands.iter().rev().find_map(checks::kind).filter(|_| running_handle(outcome).is_none())
    {
        let verdict = if checks::failed(outcome) { "failed" } else { "passed" };
        items.put(measured(check, &format!("{verdict}: {}", call.label()), outcome.at, 45));
    }
    track_running(items, call, outcome);
}

fn measured(key: &str, value: &str, at: u32, weight: u32) -> Item {
    Item::new(ItemKind::Fact { key: key.to_owned(), conf: Grade::High }, value, at, weight)
        .in_slot(format!("state:{key}"))
}

fn branch<'a>(commands: &'a [ShellCommand], outcome: &'a Outcome) -> Option<&'a str> {
    let git = |verb| commands.iter().filter(move |command| command.head().starts_with(&["git", verb]));
    let stated = |line: &'a str| {
        let announced = ["On branch ", "Switched to a new branch ", "Switched to branch "]
            .iter()
            .find_map(|lead| line.strip_prefix(lead));
        let committed = || {
            line.strip_prefix('[')?
                .split_once("] ")?
                .0
                .split_once(' ')
                .filter(|(_, hash)| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        announced.map(|name| name.trim_matches('\'')).or_else(|| committed().map(|(name, _)| name))
    };
    let asked = matches!(commands, [.., last] if last.has_flag(&["--show-current"])) && !outcome.failed;
    let runs_git = commands.iter().any(|command| command.program() == "git");
    let printed = runs_git.then(|| outcome.lines().filter_map(stated).last()).flatten();
    let created =
        || git("checkout").chain(git("switch")).find_map(|command| command.flag_value(&["-b", "-c"]));
    printed
        .or_else(|| asked.then(|| outcome.lines().last())?)
        .or_else(|| created().filter(|_| !outcome.failed))
}

fn running_handle<'a>(outcome: &Outcome<'a>) -> Option<&'a str> {
    let result = outcome.result;
    let announced = || result.text.strip_prefix("Command still running (session ")?.split([',', ')']).next();
    let is_running = matches!(result.status.as_deref(), Some("running" | "accepted"));
    result.handle.as_deref().filter(|_| is_running).or_else(announced)
}

fn track_running(items: &mut Items, call: &Call, outcome: &Outcome) {
    if let Some(handle) =
        call.text(&["sessionId", "target"]).filter(|_| matches!(&*call.tool, "process" | "subagents"))
    {
        let has_exited = outcome.result.exit_code.is_some() || outcome.result.text.contains("Process exited");
        if call.does(&["kill", "remove"]) || has_exited || outcome.failed {
            items.take(&format!("{RUNNING}{handle}"));
        }
    } else if let Some(handle) =
        running_handle(outcome).map(|handle| secrets::mask(text::head(handle, HANDLE_BYTES)))
    {
        let (kind, work) = match call.text(&["task"]) {
            Some(task) => ("subagent", text::clip(task, 20)),
            None => ("process", call.label()),
        };
        let fact = measured(&format!("{kind} {handle}"), &format!("running: {work}"), outcome.at, 80);
        items.put(fact.in_slot(format!("{RUNNING}{handle}")));
    }
}

/// A process or subagent that the host or another agent writes about has ended.
pub(super) fn from_notice(items: &mut Items, notice: &str) {
    items.remove(|item| {
        let handle = item.slot.as_deref().and_then(|slot| slot.strip_prefix(RUNNING));
        handle.is_some_and(|handle| notice.contains(handle))
    });
}

/// The cause of a fault, which the agent tends to name in passing and never again.
pub(super) fn from_remark(items: &mut Items, remark: &Reply) {
    let from_cause = remark.passages.iter().skip_while(|passage| !passage.cues.has(Cue::Cause));
    if let Some(cause) = from_cause.take(2).find(|passage| {
        passage.informs() && !passage.cues.has(Cue::Courtesy) && terms::specifics(&passage.lead) > 0
    }) {
        let kind = ItemKind::Fact { key: "cause".to_owned(), conf: Grade::Medium };
        items.put(Item::new(kind, cause.quote(VALUE_TOKENS), remark.at, 40));
    }
}

/// What the agent found out or explained.
pub(super) fn from_reply(items: &mut Items, turn: &Turn) {
    let is_looked_up = turn.exchange.calls > 0;
    let conf = if is_looked_up { Grade::Medium } else { Grade::Low };
    let merit = |place: usize, passage: &Passage| {
        let specifics = terms::specifics(&passage.quote(VALUE_TOKENS)).min(4) as u32;
        let is_menu = passage.items.iter().any(|item| item.label.is_some()) && passage.items.len() < 5;
        let signals = [
            (passage.cues.has(Cue::Changed) && !Terms::of_numbers(&passage.lead).is_empty(), 26),
            (passage.cues.any(&[Cue::Cause, Cue::Recommend]), 10),
            (passage.terms.shared(&turn.terms) >= 2, 4),
            (is_looked_up, 6),
            (place == 0, 4),
        ];
        let weight = 4
            + 3 * specifics
            + signals.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<u32>();
        if specifics == 0 { 0 } else { weight / if is_menu { 2 } else { 1 } }
    };
    let mut ranked: Vec<(u32, &Passage)> = turn
        .free_passages()
        .enumerate()
        .map(|(place, (_, passage))| (merit(place, passage), passage))
        .collect();
    ranked.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
    for (weight, passage) in ranked.into_iter().take(3).filter(|&(weight, _)| weight > 0) {
        let quote = passage.quote(VALUE_TOKENS);
        let label = label(&quote);
        let source = if passage.cues.has(Cue::Changed) {
            "update"
        } else if is_looked_up {
            "finding"
        } else {
            "remark"
        };
        let (key, value) = label.unwrap_or((source, &quote));
        let fact = Item::new(ItemKind::Fact { key: key.to_owned(), conf }, value, turn.reply.at, weight)
            .also_about(&passage.terms);
        // "The queue holds 12 jobs" outdates "The queue holds 40 jobs".
        let words = Terms::of_words(&quote);
        let is_outdated = |old: &Item| {
            let could_be = old.slot.is_none() && old.at != fact.at && old.about.shared(&words) >= 2;
            could_be && Terms::of_words(&old.text).same_matter(&words, 0.7)
        };
        items.remove(|old| matches!(old.kind, ItemKind::Fact { .. }) && is_outdated(old));
        items.put(Item { slot: label.map(|(key, _)| format!("label:{}", key.to_lowercase())), ..fact });
    }
}

/// The two halves of `Total pages: 272`.
fn label(statement: &str) -> Option<(&str, &str)> {
    let (label, value) = statement.split_once(": ").or_else(|| statement.split_once('：'))?;
    (tokens::estimate(label) <= 5 && !Terms::of_words(label).is_empty()).then_some((label, value))
}
