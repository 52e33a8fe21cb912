//! TODO: the question that ends the agent's reply, until the person next writes.

use talk::Offer;
use text::lang::Cue::*;

use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

/// Slot families: a question that has had no reply, and one whose answer the person has put off.
pub(super) const ASKED: &str = "question:";
const PUT_OFF: &str = "put off:";

pub(super) fn extract(items: &mut Items, offer: &Offer, at: u32) {
    if offer.asks() {
        let kind = ItemKind::Todo { prio: Grade::High, waiting: true };
        let question = Item::new(kind, offer.in_full(), at, worth::VITAL).by(Some(Item::AGENT));
        items.remove(|old| {
            (old.is_in(ASKED) || old.is_in(PUT_OFF))
                && (old.text == question.text || old.about.same_matter(&question.about, 0.5))
        });
        items.put(question.in_slot(format!("{ASKED}{at}")));
    }
}

/// A question that is put off waits until the agent acts on its matter.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let is_put_off =
        turn.answer.is_none() && turn.cues.has(Unsure) && !turn.said.iter().any(|sentence| sentence.asks());
    let is_settled = turn.exchange.acted || turn.answer.is_some() || turn.cues.any(&[Choose, CallOff]);
    items.remove(|item| item.is_in(PUT_OFF) && is_settled && item.about.same_matter(turn.subject(), 0.3));
    items.remove(|item| item.is_in(ASKED) && !is_put_off);
    for question in items.iter_mut().filter(|item| item.is_in(ASKED)) {
        question.slot = Some(format!("{PUT_OFF}{}", question.at));
    }
}
