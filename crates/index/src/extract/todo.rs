//! TODO from talk: the request in hand, checklists, and the step that the agent says is next.

use talk::Passage;
use text::lang::Cue::*;
use text::markdown;
use text::terms::Terms;

use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

const TASK_TOKENS: u32 = 44;
/// The slot of the request that has had no closing reply.
const REQUEST: &str = "request";
/// The slot family of the lines of an index that the agent wrote.
pub(crate) const WRITTEN: &str = "written:";
/// Other slot families.
const NEXT: &str = "next:";
const CHECKBOX: &str = "checkbox:";

fn open(prio: Grade) -> ItemKind {
    ItemKind::Todo { prio, waiting: false }
}

/// Closes what this exchange answers, delivers or calls off.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    // A nudge leaves the request in hand; anything else redirects the work.
    if !turn.is_cut_off || turn.terms.len() >= 2 || turn.cues.any(&[No, CallOff]) {
        items.take(REQUEST);
    }
    let is_over = turn.delivered() || turn.answer.is_some() || (turn.is_owners() && turn.cues.has(CallOff));
    items.remove(|item| {
        let is_passed = item.is_in(NEXT) && turn.exchange.is_long();
        is_passed
            || ((item.is_in(NEXT) || item.is_in(CHECKBOX) || is_written(item))
                && is_over
                && item.about.same_matter(turn.subject(), 0.3))
    });
}

/// Whether it is a to-do from an index that the agent wrote.
fn is_written(item: &Item) -> bool {
    item.is_in(WRITTEN) && matches!(item.kind, ItemKind::Todo { .. })
}

pub(super) fn drop_next_steps(items: &mut Items) {
    items.remove(|item| item.is_in(NEXT));
}

/// The request that the agent is at, unless it may be carried out already.
pub(super) fn from_request(items: &mut Items, turn: &Turn) {
    if turn.is_cut_off
        && turn.exchange.side_effects.is_empty()
        && let Some(request) = turn.request()
    {
        items.put(Item { kind: open(Grade::High), ..request }.in_slot(REQUEST));
    }
}

/// A person's checklist.
pub(super) fn from_person(items: &mut Items, turn: &mut Turn) {
    for index in (0..turn.said.len()).filter(|&index| turn.said[index].is_own()) {
        if let Some((ticked, text)) = markdown::checkbox(turn.said[index].text) {
            tick(items, ticked, text, turn.exchange.at, turn.exchange.speaker.by());
            turn.said_claimed[index] = true;
        }
    }
}

/// The agent's checklist, and the step that it says is next.
pub(super) fn from_agent(items: &mut Items, turn: &mut Turn) {
    let mut claimed = Vec::new();
    for (index, passage) in turn.free_passages_that(may_set_task) {
        let boxes: Vec<(bool, &str)> =
            passage.items.iter().filter_map(|item| markdown::checkbox(&item.text)).collect();
        for &(ticked, text) in &boxes {
            tick(items, ticked, text, turn.reply.at, Some(Item::AGENT));
        }
        let is_step =
            boxes.is_empty() && passage.cues.has(Next) && passage.terms().len() >= 3 && !passage.is_menu();
        if is_step {
            let step = Item::new(open(Grade::Medium), passage.quote(TASK_TOKENS), turn.reply.at, worth::HIGH);
            drop_next_steps(items);
            items.put(step.by(Some(Item::AGENT)).in_slot(NEXT));
        }
        claimed.extend((is_step || !boxes.is_empty()).then_some(index));
    }
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
}

fn may_set_task(passage: &Passage) -> bool {
    let has_boxes = || passage.items.iter().any(|item| markdown::checkbox(&item.text).is_some());
    !passage.cues.has(Hearsay) && (passage.cues.has(Next) || has_boxes())
}

fn tick(items: &mut Items, ticked: bool, text: &str, at: u32, by: Option<&str>) {
    let step = Item::new(open(Grade::Medium), text::clip(text, TASK_TOKENS), at, worth::HIGH).by(by);
    let terms = Terms::of(&step.text);
    items.remove(|old| {
        old.is_in(CHECKBOX) && (old.text == step.text || (!terms.is_empty() && old.about == terms))
    });
    if !ticked {
        let slot = format!("{CHECKBOX}{}", step.text);
        items.put(step.in_slot(slot));
    }
}
