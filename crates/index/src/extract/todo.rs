//! TODO from talk: unanswered requests, things put off, checklists and next steps.

use text::lang::Cue::*;
use text::markdown;
use text::terms::{self, Terms};

use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items};
use crate::talk::Passage;

const TASK_TOKENS: u32 = 44;
/// Slot families: a request that has had no reply, and one that the agent has started on.
const UNANSWERED: &str = "unanswered:";
const STARTED: &str = "started:";

fn task(text: impl Into<String>, prio: Grade, at: u32, weight: u32) -> Item {
    Item::new(ItemKind::Todo { prio, waiting: false }, text, at, weight)
}

/// Whether an item is a to-do that talk raised, and so one that talk can close.
fn is_spoken(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Todo { .. })
        && (item.slot.is_none() || item.is_in(UNANSWERED) || item.is_in(STARTED))
}

/// Closes what this exchange answers or delivers.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let subject = turn.subject();
    let is_nudge = turn.terms.len() < 2 && !turn.cues.any(&[No, Reverse]);
    items.remove(|item| match () {
        () if !is_spoken(item) => false,
        // Whoever interrupts work in progress redirects it; the request itself stays as an anchor.
        () if item.is_in(STARTED) => turn.is_answered || !is_nudge,
        () if item.is_in(UNANSWERED) => {
            let is_taken_up = item.about.shared(&subject) > 0 || item.about.len() < 3 || turn.terms.len() < 2;
            (turn.is_answered || turn.exchange.calls > 0) && is_taken_up
        }
        () => turn.delivered() && item.about.same_matter(&subject, 0.3),
    });
    // What the person has moved on from is no longer the next step.
    for item in items.iter_mut().filter(|item| is_spoken(item) && !is_nudge) {
        if let ItemKind::Todo { prio: prio @ Grade::High, .. } = &mut item.kind {
            (*prio, item.weight) = (Grade::Medium, item.weight / 2);
        }
    }
}

/// A request that has no closing reply yet. It may be a decision as well, so it claims no sentence.
pub(super) fn from_request(items: &mut Items, turn: &Turn) {
    let free = turn.free_sentences();
    let wanted = |&index: &usize| turn.said[index].cues.has(Request) || turn.said[index].asks();
    if let Some(index) =
        free.iter().copied().find(wanted).or(free.first().copied()).filter(|_| !turn.is_answered)
    {
        let (text, _) = turn.quote_around(index, TASK_TOKENS + 16, &[Request], |_| true);
        let (family, at) = (if turn.exchange.calls > 0 { STARTED } else { UNANSWERED }, turn.exchange.at);
        items.put(task(text, Grade::High, at, 90).by(turn.by()).in_slot(format!("{family}{at}")));
    }
}

/// A person's checklist, and what they leave for later.
pub(super) fn from_person(items: &mut Items, turn: &mut Turn) {
    let (at, by) = (turn.exchange.at, turn.by());
    for index in 0..turn.said.len() {
        if let Some((ticked, text)) = markdown::checkbox(turn.said[index].text) {
            tick(items, ticked, task(text::clip(text, TASK_TOKENS), Grade::Medium, at, 45).by(by));
            turn.said_claimed[index] = true;
        }
    }
    if let Some(index) = turn.free_sentences().into_iter().find(|&index| is_put_off(turn, index)) {
        items.put(task(turn.excerpt(index, TASK_TOKENS, &[Defer]), Grade::Low, at, 24).by(by));
        turn.said_claimed[index] = true;
    }
}

fn is_put_off(turn: &Turn, index: usize) -> bool {
    let sentence = &turn.said[index];
    let was_done = turn.delivered() && sentence.terms.shared(&turn.reply.opening_terms()) > 0;
    let is_aside =
        sentence.asks() || sentence.cues.any(&[Chatter, Thanks, Past]) || turn.cues.any(&[Once, Unsure]);
    turn.is_answered
        && turn.is_brief()
        && sentence.cues.has(Defer)
        && sentence.terms.len() >= 3
        && !was_done
        && !is_aside
}

/// The agent's checklist, and what it says remains.
pub(super) fn from_agent(items: &mut Items, turn: &mut Turn) {
    let (at, agent) = (turn.reply.at, Some(Item::AGENT));
    let report = turn.report().filter(|_| turn.delivered()).map(|(index, _)| index);
    let mut claimed = Vec::new();
    for (index, passage) in turn.free_passages().filter(|(_, passage)| !passage.cues.has(Hearsay)) {
        let boxes: Vec<(bool, &str)> =
            passage.items.iter().filter_map(|item| markdown::checkbox(&item.text)).collect();
        for &(ticked, text) in &boxes {
            tick(items, ticked, task(text::clip(text, TASK_TOKENS), Grade::Medium, at, 40).by(agent));
        }
        // A fix that the agent describes at the end of a reply, and has not made, waits for a go-ahead.
        let is_proposal = passage.cues.has(Recommend)
            && !turn.delivered()
            && index + 2 >= turn.reply.passages.len()
            && terms::specifics(&passage.lead) >= 2;
        let is_step = boxes.is_empty()
            && (is_pending(passage) || is_proposal)
            && Some(index) != report
            && claimed.len() < 2;
        if is_step {
            let text = passage.quote(TASK_TOKENS);
            let is_looked_up = turn.exchange.calls > 0;
            let weight = 14
                + 16 * u32::from(is_looked_up)
                + 5 * terms::specifics(&text).min(3) as u32
                + 14 * u32::from(passage.cues.has(Outstanding));
            let step = task(text, Grade::Medium, at, weight).by(agent);
            items.remove(|old| {
                is_spoken(old)
                    && old.slot.is_none()
                    && old.at != at
                    && old.about.same_matter(&step.about, 0.5)
            });
            items.put(step);
        }
        claimed.extend((is_step || !boxes.is_empty()).then_some(index));
    }
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
}

fn is_pending(passage: &Passage) -> bool {
    let cues = passage.cues;
    passage.terms.len() >= 3
        && (cues.has(Outstanding) || (cues.has(Pending) && !cues.any(&[Done, Fixed, Courtesy])))
}

fn tick(items: &mut Items, ticked: bool, step: Item) {
    let terms = Terms::of(&step.text);
    items.remove(|old| {
        is_spoken(old) && (old.text == step.text || (!terms.is_empty() && Terms::of(&old.text) == terms))
    });
    if !ticked {
        items.put(step);
    }
}
