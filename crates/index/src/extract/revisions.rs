//! Links the owner's words to the earlier rules and decisions that they may change.
//!
//! Rules can't tell whether they do. So both lines stay, the earlier points to the later, and no budget shows the
//! earlier alone.

use text::lang::Cue::*;

use super::turn::Turn;
use crate::ledger::{Item, Items, worth};

/// "Make that two" names nothing, and may be about what was settled this many exchanges ago.
const RECENT: u32 = 3;
/// A remark with no more terms than this is about each of them.
const POINTED_TERMS: usize = 4;

pub(super) fn link(items: &mut Items, turn: &Turn) {
    let at = turn.exchange.at;
    if !turn.is_owners() || turn.said.iter().all(|sentence| sentence.asks() || !sentence.is_own()) {
        return;
    }
    let is_settled = |item: &&Item| item.is_settled() && item.at < at;
    let is_change = turn.cues.any(&[Reverse, CallOff, Lift]) && !turn.cues.has(Once);
    let is_pointed =
        turn.terms.len() <= POINTED_TERMS && turn.exchange.calls == 0 && !turn.cues.any(&[Standing, Once]);
    let needed = if turn.terms.len() <= 2 * POINTED_TERMS { 1 } else { 2 };
    let is_named = |item: &&Item| {
        (is_change || (is_pointed && item.is_rule())) && item.about.shared(&turn.terms) >= needed
    };

    let mut revised: Vec<u32> =
        items.iter().filter(is_settled).filter(is_named).map(|item| item.at).collect();
    let is_about_more = || items.iter().any(|item| item.at < at && item.about.shared(&turn.terms) > 0);
    if is_change && !is_about_more() {
        let latest = items.iter().rev().find(is_settled).filter(|item| item.turn + RECENT >= items.turn);
        revised.extend(latest.map(|item| item.at));
    }
    let settled: Vec<Item> = items.iter().filter(is_settled).cloned().collect();
    for words in items.iter_mut().filter(|item| item.at == at && item.is_owners_word()) {
        words.revises.clone_from(&revised);
        // They must last as long as what they may change.
        if !revised.is_empty() || settled.iter().any(|earlier| words.returns_to(earlier)) {
            words.weight = worth::VITAL;
        }
    }
}
