//! TODO and GOAL from the agent's planning tools, known by the shape of their arguments.

use serde_json::Value;
use text::lang::Cue;
use text::markdown;
use transcript::tools::{Call, Outcome};

use super::turn::{QUOTE_TOKENS, Turn};
use crate::ledger::{Footing, Grade, Item, ItemKind, Items, Ledger, worth};

/// The slot family of a plan's steps.
pub(super) const PLAN: &str = "plan:";
/// The slot of the reason for which the agent marked its goal as blocked.
const BLOCKED_GOAL: &str = "goal:blocked";
const STEP_TOKENS: u32 = 32;

/// Returns whether the call was to a planning tool.
pub(super) fn extract(ledger: &mut Ledger, call: &Call, outcome: &Outcome) -> bool {
    let items = &mut ledger.items;
    let status = call.text(&["status"]).unwrap_or("pending");
    if let Some(steps) = whole_plan(call) {
        items.remove(|item| item.is_in(PLAN));
        for (index, (text, status)) in steps.into_iter().enumerate() {
            put_step(items, &index.to_string(), text, status, call.at);
        }
    } else if call.does(&["goal"]) {
        update_goal(ledger, call, status);
    } else if !call.does(&["task", "todo"]) {
        return false;
    } else if let Some(id) = call.text(&["taskId"]).filter(|_| call.text(&["status"]).is_some()) {
        if let Some(step) = items.take(&format!("{PLAN}#{id}")) {
            put_step(items, &format!("#{id}"), &step.text, status, call.at);
        }
    } else if let Some(subject) = call.text(&["subject"]) {
        let id = outcome.result.text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
        put_step(items, &format!("#{}", text::head(id.unwrap_or(subject), 40)), subject, status, call.at);
    } else {
        return false;
    }
    true
}

/// Drops the steps that were planned before a message.
pub(super) fn abandon(items: &mut Items, before: u32) {
    items.remove(|item| item.is_in(PLAN) && item.at < before);
}

pub(super) fn is_open(items: &Items) -> bool {
    items.iter().any(|item| item.is_in(PLAN))
}

/// Agents often leave a plan as it was. A step goes when a report names it, and all go when the owner calls one off.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    if !is_open(items) {
        return;
    }
    let is_called_off =
        |step: &Item| turn.statements(Cue::CallOff).any(|sentence| sentence.terms().shared(&step.about) > 0);
    if turn.is_owners() && items.iter().any(|item| item.is_in(PLAN) && is_called_off(item)) {
        abandon(items, turn.exchange.at);
    }
    let report = turn.delivery().map(|(index, _)| &turn.reply.passages[index]);
    if let Some(report) = report.filter(|report| report.cues.has(Cue::Done)) {
        items.remove(|item| item.is_in(PLAN) && item.about.covered_by(report.terms()) >= 0.5);
    }
}

fn update_goal(ledger: &mut Ledger, call: &Call, status: &str) {
    if call.only_looks() {
        return;
    }
    ledger.items.take(BLOCKED_GOAL);
    if let Some(objective) = call.text(&["objective"]) {
        let request = Item::new(ItemKind::Anchor, text::clip(objective, QUOTE_TOKENS), call.at, worth::VITAL);
        ledger.take_up(request.by(Some(Item::AGENT)), Footing::Declared);
    } else if is_closed(status) {
        let declared = ledger.aim.take_if(|aim| aim.request.by.as_deref() == Some(Item::AGENT));
        if let Some(aim) = declared.filter(|_| is_achieved(status)) {
            ledger.items.put(Item::new(ItemKind::Done, aim.request.text, call.at, worth::HIGH));
        }
    } else if let Some(note) = call.text(&["note"]).filter(|_| status == "blocked") {
        let risk =
            Item::new(ItemKind::Risk(Grade::High), text::clip(note, STEP_TOKENS), call.at, worth::VITAL);
        ledger.items.put(risk.in_slot(BLOCKED_GOAL));
    }
}

/// The steps and their statuses, from a tool that replaces the whole plan at each call.
fn whole_plan<'a>(call: &'a Call) -> Option<Vec<(&'a str, &'a str)>> {
    let step = |step: &'a Value| {
        let text = ["step", "content", "title", "text"].iter().find_map(|key| step[key].as_str())?;
        Some((text, step["status"].as_str()?))
    };
    let listed = ["plan", "todos"].iter().find_map(|key| call.arguments[key].as_array());
    let checklist = || {
        let boxes = call
            .text(&["markdown"])
            .filter(|_| call.tool == "progress_card")?
            .lines()
            .filter_map(markdown::checkbox);
        Some(boxes.map(|(ticked, text)| (text, if ticked { "completed" } else { "pending" })).collect())
    };
    listed.map(|steps| steps.iter().filter_map(step).collect()).or_else(checklist)
}

fn is_achieved(status: &str) -> bool {
    matches!(status, "complete" | "completed" | "done")
}

fn is_closed(status: &str) -> bool {
    is_achieved(status) || matches!(status, "cancelled" | "deleted")
}

fn put_step(items: &mut Items, id: &str, text: &str, status: &str, at: u32) {
    let text = text::clip(text, STEP_TOKENS);
    if is_closed(status) {
        if is_achieved(status) && !items.iter().any(|item| item.kind == ItemKind::Done && item.text == text) {
            items.put(Item::new(ItemKind::Done, text, at, worth::MINOR));
        }
        return;
    }
    let ahead = items.iter().filter(|item| item.is_in(PLAN)).count();
    let (prio, weight) = match status {
        "in_progress" => (Grade::High, worth::VITAL),
        _ if ahead < 4 => (Grade::Medium, worth::HIGH),
        _ => (Grade::Low, worth::USUAL),
    };
    let step = Item::new(ItemKind::Todo { prio, waiting: false }, text, at, weight);
    items.put(step.by(Some(Item::AGENT)).in_slot(format!("{PLAN}{id}")));
}
