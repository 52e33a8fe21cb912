//! TODO: the agent's questions that wait on the user.

use text::lang::Cue::*;

use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, Offer};
use crate::talk::Passage;

/// Slot families: a question that only the user can settle, and an offer that lapses if the talk moves on.
const QUESTION: &str = "question:";
const OFFER: &str = "offer:";

fn is_question(item: &Item) -> bool {
    item.is_in(QUESTION) || item.is_in(OFFER)
}

pub(super) fn extract(items: &mut Items, offer: &Offer, at: u32) {
    let now = items.turn;
    // "Tell me when you know" is no new question.
    let is_reminder = !offer.proposal.contains(['?', '？'])
        && items.iter().any(|item| is_question(item) && item.turn + 1 >= now);
    if !offer.asks || is_reminder {
        return;
    }
    let kind = ItemKind::Todo { prio: Grade::High, waiting: true };
    let family = if offer.lapses { OFFER } else { QUESTION };
    let question =
        Item::new(kind, offer.question(), at, 80).by(Some(Item::AGENT)).in_slot(format!("{family}{at}"));
    items.remove(|old| {
        is_question(old) && (old.text == question.text || old.about.same_matter(&question.about, 0.5))
    });
    items.put(question);
}

/// Closes the questions that this exchange answers or leaves behind.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let now = items.turn;
    let subject = turn.subject();
    let is_awaited =
        turn.exchange.calls == 0 && turn.reply.passages.iter().any(|passage| passage.cues.has(Awaits));
    let is_put_off = turn.answer.is_none() && (turn.cues.has(Unsure) || is_awaited);
    // Talking about a question does not answer it. The sign is what the agent does next.
    let moves_on =
        turn.exchange.calls > 2 || !turn.is_answered || turn.reply.passages.iter().any(Passage::asks);
    let is_terse = turn.terms.len() <= 2;
    let is_acted_on =
        turn.exchange.calls > 0 || is_terse || turn.cues.has(Steer) || turn.echo_cues.any(&[Noted, Done]);
    items.remove(|item| {
        let is_next = item.turn + 1 == now;
        match () {
            () if !is_question(item) || is_put_off => false,
            () if is_next && (turn.answer.is_some() || item.is_in(OFFER)) => true,
            () if is_next => {
                item.about.len() < 3 || moves_on || (is_acted_on && item.about.shared(&subject) > 0)
            }
            () => {
                (is_acted_on && item.about.same_matter(&turn.terms, 0.3))
                    || (turn.delivered() && item.about.same_matter(&subject, 0.3))
            }
        }
    });
    // One that was ignored, rather than put off, may not have mattered.
    for item in items.iter_mut().filter(|item| is_question(item) && item.turn + 1 == now && !is_put_off) {
        (item.kind, item.weight) = (
            ItemKind::Todo { prio: Grade::Medium, waiting: true },
            if turn.exchange.calls == 0 { 60 } else { 36 },
        );
    }
}
