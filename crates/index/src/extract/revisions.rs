//! Links the owner's words to the earlier rules, decisions and deeds that they may change.
//!
//! Rules can't tell whether they do. So both lines stay, the earlier points to the later, and no budget shows the
//! earlier alone.

use std::cell::LazyCell;

use text::lang::Cue::*;
use text::terms::Terms;

use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items, worth};

/// "Make that two" names nothing, and may be about what was settled this many exchanges ago.
const RECENT: u32 = 3;
/// A remark with no more terms than this is about each of them.
const POINTED_TERMS: usize = 4;

pub(super) fn link(items: &mut Items, turn: &Turn) {
    let at = turn.exchange.at;
    if !turn.is_owners() || turn.said.iter().all(|sentence| sentence.asks() || !sentence.is_own()) {
        return;
    }
    let revised = revised(items, turn);
    let is_sequel = |words: &Item| {
        !revised.is_empty() || items.iter().any(|earlier| earlier.is_settled() && words.returns_to(earlier))
    };
    // A decision says what has changed, and then the words around it need not.
    let is_decided = items.iter().any(|item| item.at >= at && item.kind == ItemKind::Decision);
    let speaks =
        |item: &Item| item.at >= at && if is_decided { item.is_settled() } else { item.is_owners_word() };
    let is_vital = items.iter().any(|item| speaks(item) && is_sequel(item));
    for words in items.iter_mut().filter(|item| speaks(item)) {
        words.revises.clone_from(&revised);
        // They must last as long as what they may change.
        if is_vital {
            words.weight = worth::VITAL;
        }
    }
    // A rule in doubt is safer kept. A decision in doubt is only what was said.
    items.demote(|item| item.kind == ItemKind::Decision && item.by.is_none() && revised.contains(&item.at));
}

/// The messages whose lines this exchange may change.
fn revised(items: &Items, turn: &Turn) -> Vec<u32> {
    let earlier = || items.iter().filter(|item| item.at < turn.exchange.at);
    let is_change = turn.cues.any(&[Reverse, CallOff, Lift]) && !turn.is_all(Once);
    let is_pointed =
        turn.terms.len() <= POINTED_TERMS && turn.exchange.calls == 0 && !turn.cues.any(&[Standing, Once]);
    let sets_limit = turn.statements(Limit).any(|sentence| !Terms::of_numbers(sentence.text).is_empty());
    let needed = if turn.terms.len() <= 2 * POINTED_TERMS { 1 } else { 2 };
    // What the agent reports as swapped or called off, it names as it did when it first reported it.
    let is_undone = is_change || turn.reply.opening_cues().has(Swapped);
    let matter = LazyCell::new(|| items.distinctive(&turn.terms));
    let report = LazyCell::new(|| items.distinctive(&turn.reply.opening_terms()));

    let is_named = |item: &&Item| match item.kind {
        ItemKind::Done => is_undone && turn.exchange.acted && item.about.same_matter(&report, 0.2),
        ItemKind::Decision => is_change && item.about.shared(&matter) >= needed,
        ItemKind::Rule(_) => {
            let moves_limit = sets_limit && turn.language.cues(&item.text).has(Limit);
            (is_change || is_pointed || moves_limit) && item.about.shared(&turn.terms) >= needed
        }
        _ => false,
    };
    let mut revised: Vec<u32> = earlier().filter(is_named).map(|item| item.at).collect();
    if is_change && earlier().all(|item| item.about.shared(&turn.terms) == 0) {
        let latest =
            earlier().rfind(|item| item.is_settled()).filter(|item| item.turn + RECENT >= items.turn);
        revised.extend(latest.map(|item| item.at));
    }
    revised
}
