//! TODO from talk: unanswered requests, things put off, checklists, next steps and open questions.

use super::turn::{Turn, same_matter};
use crate::lang::Cue::*;
use crate::ledger::{Grade, Item, Items, Kind};
use crate::talk::{self, Offer, Passage};
use crate::text;
use crate::text::terms::{self, Terms};

const TASK_TOKENS: u32 = 44;
/// Slot families: a request that has had no reply, one that the agent has started on, a question to the user.
const UNANSWERED: &str = "unanswered:";
const STARTED: &str = "started:";
const QUESTION: &str = "question:";

fn task(text: impl Into<String>, prio: Grade, at: u32, weight: u32) -> Item {
    Item::new(Kind::Todo { prio, waiting: false }, text, at, weight)
}

/// Whether an item is a to-do from talk, which only talk can close.
fn is_spoken(item: &Item) -> bool {
    matches!(item.kind, Kind::Todo { .. })
        && !item.is_in(super::plans::PLAN)
        && !item.is_in(super::notes::NOTE)
}

/// Closes what this exchange answers or delivers.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let subject = turn.subject();
    let now = items.turn;
    let is_put_off = turn.cues.has(Unsure)
        || turn.said.iter().all(|sentence| sentence.is_chatter() && !sentence.cues.any(&[Yes, No, Thanks]));
    items.remove(|item| {
        let is_mentioned = item.about.shared(&subject) > 0;
        match item {
            _ if !is_spoken(item) => false,
            _ if item.is_in(STARTED) => turn.is_answered,
            _ if item.is_in(UNANSWERED) => {
                turn.is_answered && (is_mentioned || item.about.len() < 3 || turn.terms.len() < 2)
            }
            // A question lapses unless the person put it off, or it was a real one and they changed the subject.
            _ if item.is_in(QUESTION) && item.turn + 1 == now => {
                turn.answer.is_some() || (!is_put_off && (is_mentioned || item.about.len() < 5))
            }
            _ if item.is_in(QUESTION) => !is_put_off && same_matter(&item.about, &turn.terms, 0.3),
            _ => turn.delivered() && same_matter(&item.about, &subject, 0.3),
        }
    });
    // What the person has moved on from is no longer the next step.
    for item in items.iter_mut().filter(|item| is_spoken(item) && turn.is_answered && !is_put_off) {
        if let Kind::Todo { prio: prio @ Grade::High, .. } = &mut item.kind {
            *prio = Grade::Medium;
            item.weight = item.weight * 2 / 3;
        }
    }
}

pub(super) fn from_person(items: &mut Items, turn: &mut Turn) {
    let (at, by) = (turn.exchange.at, turn.by());
    for index in 0..turn.said.len() {
        if let Some((ticked, text)) = talk::checkbox(turn.said[index].text) {
            tick(items, ticked, task(text::clip(text, TASK_TOKENS), Grade::Medium, at, 45).by(by));
            turn.said_claimed[index] = true;
        }
    }
    let free = turn.free_sentences();
    if !turn.is_answered {
        let wanted = |&index: &usize| turn.said[index].cues.has(Request) || turn.said[index].asks();
        let Some(index) = free.iter().copied().find(wanted).or(free.first().copied()) else { return };
        let (text, covered) = turn.quote_around(index, TASK_TOKENS + 16, &[Request], |_| true);
        let family = if turn.exchange.calls > 0 { STARTED } else { UNANSWERED };
        // While the agent works, the newest instruction is the one in hand.
        items
            .iter_mut()
            .filter(|item| item.is_in(STARTED) || item.is_in(UNANSWERED))
            .for_each(|item| item.weight = item.weight * 2 / 3);
        items.put(task(text, Grade::High, at, 90).by(by).in_slot(format!("{family}{at}")));
        turn.said_claimed[covered].fill(true);
    } else if let Some(index) = free.into_iter().find(|&index| is_put_off(turn, index)) {
        let text = turn.excerpt(index, TASK_TOKENS, &[Defer]);
        items.put(task(text, Grade::Low, at, 30).by(by));
        turn.said_claimed[index] = true;
    }
}

fn is_put_off(turn: &Turn, index: usize) -> bool {
    let sentence = &turn.said[index];
    let was_done = turn.delivered() && sentence.terms.shared(&turn.reply.opening_terms()) > 0;
    sentence.cues.has(Defer)
        && !sentence.asks()
        && !sentence.cues.has(Chatter)
        && sentence.terms.len() >= 3
        && !was_done
}

pub(super) fn from_agent(items: &mut Items, turn: &mut Turn, offer: Option<&Offer>) {
    let (at, agent) = (turn.reply.at, Some(Item::AGENT));
    let mut claimed = Vec::new();
    for (index, passage) in turn.free_passages().filter(|(_, passage)| !passage.cues.has(Hearsay)) {
        let boxes: Vec<(bool, &str)> =
            passage.items.iter().filter_map(|item| talk::checkbox(&item.text)).collect();
        for &(ticked, text) in &boxes {
            tick(items, ticked, task(text::clip(text, TASK_TOKENS), Grade::Medium, at, 40).by(agent));
        }
        if boxes.is_empty() && is_pending(passage) && claimed.len() < 2 {
            let text = passage.quote(TASK_TOKENS);
            let weight = 36 + 3 * terms::specifics(&text).min(3) as u32;
            let step = task(text, Grade::Medium, at, weight).by(agent);
            items.remove(|old| {
                is_spoken(old)
                    && old.slot.is_none()
                    && old.at != at
                    && same_matter(&old.about, &step.about, 0.5)
            });
            items.put(step);
        } else if boxes.is_empty() {
            continue;
        }
        claimed.push(index);
    }
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
    if let Some(offer) = offer.filter(|offer| offer.asks) {
        ask(items, offer, at);
    }
}

/// Records a question that waits on the user.
pub(super) fn ask(items: &mut Items, offer: &Offer, at: u32) {
    let kind = Kind::Todo { prio: Grade::High, waiting: true };
    let question =
        Item::new(kind, offer.question(), at, 70).by(Some(Item::AGENT)).in_slot(format!("{QUESTION}{at}"));
    items.remove(|old| {
        old.is_in(QUESTION) && (old.text == question.text || same_matter(&old.about, &question.about, 0.5))
    });
    items.put(question);
}

fn is_pending(passage: &Passage) -> bool {
    passage.cues.has(Pending) && !passage.cues.any(&[Done, Fixed])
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
