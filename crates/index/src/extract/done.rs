//! DONE: delivered requests, in the words with which the agent reported them.

use talk::Passage;
use text::lang::Cue;
use text::{terms, tokens};

use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items, worth};

const DETAIL_TOKENS: u32 = 64;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let side_effects = &turn.exchange.side_effects;
    let Some((index, mut text)) = turn.delivery() else {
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
        !passage.cues.any(&[Cue::Next, Cue::Courtesy, Cue::Recommend])
            && !passage.is_menu()
            && (passage.cues.has(Cue::Done) || terms::specifics(&passage.quote(DETAIL_TOKENS)) > 0)
    };
    for (other, passage) in turn.free_passages_that(is_factual).filter(|(other, _)| *other != index).take(3) {
        let quote = passage.quote(room.max(16));
        if let Some(left) = room.checked_sub(tokens::estimate(&quote)) {
            room = left;
            detail.push(quote);
            claimed.push(other);
        }
    }

    // What went out into the world must not be done twice.
    let worth = if side_effects.is_empty() { worth::USUAL } else { worth::HIGH };
    let item = Item::new(ItemKind::Done, text, turn.reply.at, worth).with_detail(detail.join(" "));
    items.put(item);
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
}
