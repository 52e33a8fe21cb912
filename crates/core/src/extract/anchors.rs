//! ANCHORS: whatever else a person said that is not small talk.
//!
//! A person's words are a few percent of a session and the part that nothing else can replace. So they are
//! kept by default, and the signals only rank them.

use super::rules;
use super::turn::Turn;
use crate::lang::Cue;
use crate::ledger::{Item, Items, Kind};
use crate::text::terms::{self, Terms};

const ANCHOR_TOKENS: u32 = 48;
const MAX_PER_MESSAGE: usize = 3;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    for _ in 0..MAX_PER_MESSAGE {
        let interest = |&index: &usize| {
            let sentence = &turn.said[index];
            (rules::strength(turn, sentence), sentence.terms.shared(&turn.echo), std::cmp::Reverse(index))
        };
        let Some(index) = turn.free_sentences().into_iter().max_by_key(interest) else { return };
        let sentence = &turn.said[index];
        let (text, covered) = turn.quote_around(index, ANCHOR_TOKENS, &[Cue::Request], |_| true);
        let terms = Terms::of(&text);
        let is_spent =
            turn.is_answered && (sentence.asks() || (sentence.cues.has(Cue::Request) && turn.delivered()));
        let weight = 10
            + 6 * rules::strength(turn, sentence).clamp(0, 4) as u32
            + 2 * terms.len().min(6) as u32
            + 2 * terms::specifics(&text).min(3) as u32
            + 12 * u32::from(turn.echo_cues.has(Cue::Noted))
            + 30 * u32::from(items.turn == 1);
        let weight = if is_spent && items.turn > 1 { weight * 3 / 5 } else { weight };
        if terms.len() >= 2 {
            items.put(Item::new(Kind::Anchor, text, turn.exchange.at, weight).by(turn.by()));
        }
        turn.said_claimed[covered].fill(true);
    }
}
