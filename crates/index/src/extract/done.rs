//! DONE: delivered requests, in the words with which the agent reported them.

use text::lang::Cue;
use text::terms::{self, Terms};
use text::tokens;

use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items, SideEffect};
use crate::talk::Passage;

const DETAIL_TOKENS: u32 = 64;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let side_effects = &turn.exchange.side_effects;
    let Some((index, mut text)) = turn.report().filter(|_| turn.delivered()) else {
        return side_effects.iter().for_each(|effect| effect.record(items));
    };

    // The report stands for the side effects, so it must carry whatever they are known by.
    let marks = side_effects.iter().flat_map(|effect| &effect.marks).map(String::as_str);
    let mut missing: Vec<&str> = marks.filter(|mark| !text.contains(mark)).collect();
    missing.dedup();
    if !missing.is_empty() {
        text = format!("{text} ({})", missing.join(", "));
    }

    let (mut claimed, mut detail, mut room) = (vec![index], Vec::new(), DETAIL_TOKENS);
    let is_factual = |passage: &Passage| {
        terms::specifics(&passage.quote(DETAIL_TOKENS)) > 0 || passage.cues.has(Cue::Done)
    };
    for (other, passage) in
        turn.free_passages().filter(|(other, passage)| *other != index && is_factual(passage)).take(3)
    {
        let quote = passage.quote(room.max(16));
        if let Some(left) = room.checked_sub(tokens::estimate(&quote)) {
            room = left;
            detail.push(quote);
            claimed.push(other);
        }
    }

    // The request says what it was all for, where the report takes that for granted.
    let request = turn.free_sentences().into_iter().find(|&index| turn.said[index].cues.has(Cue::Request));
    let request = request
        .filter(|&index| turn.said[index].terms.covered_by(&Terms::of(&text)) < 0.5 && turn.exchange.wrote);
    if let Some(index) = request {
        detail.insert(0, format!("(asked: \"{}\")", turn.excerpt(index, 32, &[Cue::Request])));
    }

    // An id that the agent passes on to the user is one that they will need again.
    let is_quoted = |effect: &SideEffect| {
        effect.has_code && effect.marks.last().is_some_and(|id| !missing.contains(&id.as_str()))
    };
    let signals = [
        (!side_effects.is_empty(), 8),
        (side_effects.iter().any(is_quoted), 20),
        (side_effects.iter().any(|effect| effect.is_scheduled), 10),
        (turn.exchange.is_long(), 8),
        (turn.reply.passages[index].cues.has(Cue::Changed) && !Terms::of_numbers(&text).is_empty(), 16),
    ];
    let bonus: u32 = signals.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum();
    let weight = 26 + bonus + 2 * terms::specifics(&text).min(4) as u32;
    let item = Item::new(ItemKind::Done, text, turn.reply.at, weight).with_detail(detail.join(" "));
    if turn.is_reversal() && turn.reply.opening_cues().has(Cue::Swapped) {
        fade_undone(items, &turn.subject());
    }
    items.put(item);
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
}

/// What was undone did happen, but matters much less than what replaced it.
fn fade_undone(items: &mut Items, subject: &Terms) {
    for item in
        items.iter_mut().filter(|item| item.kind == ItemKind::Done && item.about.same_matter(subject, 0.4))
    {
        item.weight /= 2;
    }
}
