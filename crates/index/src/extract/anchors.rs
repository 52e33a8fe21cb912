//! ANCHORS: whatever else a person said that is not small talk.
//!
//! A person's words are a few percent of a session and the part that nothing else can replace. So they are
//! kept by default, and the signals only rank them.

use text::lang::Cue;
use text::terms::{self, Terms};

use super::turn::{RULE_STRENGTH, Turn};
use crate::ledger::{Item, ItemKind, Items};

const ANCHOR_TOKENS: u32 = 48;
/// Below this it is small talk.
const MIN_WEIGHT: u32 = 11;
const MAX_PER_MESSAGE: usize = 3;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    for place in 0..MAX_PER_MESSAGE {
        let interest = |&index: &usize| {
            let sentence = &turn.said[index];
            (turn.strengths[index], sentence.terms.shared(&turn.echo), std::cmp::Reverse(index))
        };
        let Some(index) = turn.free_sentences().into_iter().max_by_key(interest) else { break };
        let (text, covered) = turn.quote_around(index, ANCHOR_TOKENS, &[Cue::Request], |other| {
            turn.is_brief() || !other.text.ends_with([',', '，'])
        });
        let weight = weight(turn, index, &text) * 4 / (4 + place as u32);
        // How a session began says what it is for, even when its first request is long done.
        let weight = if items.turn == 1 && place == 0 { weight + 30 } else { weight };
        if Terms::of(&text).len() >= 2 && weight >= MIN_WEIGHT {
            items.put(Item::new(ItemKind::Anchor, text, turn.exchange.at, weight).by(turn.by()));
        }
        turn.said_claimed[covered].fill(true);
    }
    if !turn.exchange.pasted.is_empty() {
        let weight = if turn.is_answered { 12 } else { 50 };
        items.put(
            Item::new(ItemKind::Anchor, &*turn.exchange.pasted, turn.exchange.at, weight)
                .by(Some("pasted"))
                .in_slot("pasted"),
        );
    }
}

fn weight(turn: &Turn, index: usize, text: &str) -> u32 {
    let sentence = &turn.said[index];
    // What falls just short of a rule may well be one.
    let strength = turn.strengths[index].clamp(0, RULE_STRENGTH) as u32;
    let substance = (Terms::of(text).len().min(6) + 2 * terms::specifics(text).min(3)) as u32;
    let is_spent =
        turn.is_answered && (sentence.asks() || (sentence.cues.has(Cue::Request) && turn.delivered()));
    let is_idle = turn.is_answered
        && turn.exchange.calls == 0
        && !turn.echo_cues.has(Cue::Noted)
        && terms::specifics(text) == 0
        && strength < 4;
    // A statement that makes the agent change something has told it how things must be.
    let is_correction = !sentence.asks()
        && !sentence.cues.has(Cue::Request)
        && turn.is_brief()
        && turn.terms.len() >= 5
        && turn.exchange.acted
        && strength > 0;
    let weight = 10 + substance + 4 * strength + 16 * u32::from(is_correction);
    match (is_idle, is_spent) {
        (true, _) => weight / 2,
        (_, true) => weight * 2 / 3,
        _ => weight,
    }
}
