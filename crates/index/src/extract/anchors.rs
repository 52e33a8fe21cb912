//! ANCHORS: all else that people said, in the order said.
//!
//! A person's words are a few percent of a session and the part that nothing else can replace. So they are all
//! kept, and their cues only say which to give up first when room is short.

use std::cell::LazyCell;
use std::ops::Range;

use talk::Authorship;
use text::lang::Cue::*;
use text::terms::Terms;
use text::{lang, terms};

use super::turn::{TERSE_TERMS, Turn};
use crate::ledger::{Item, ItemKind, Items, worth};

const PASTE_TOKENS: u32 = 44;

pub(super) fn extract(items: &mut Items, turn: &Turn) {
    let mut runs = turn.free_runs();
    // A nod is no chatter when it answers something.
    let is_answer = turn.exchange.is_threaded || (turn.answer.is_some() && turn.offer.is_some());
    if is_answer && runs.is_empty() && turn.said_claimed.first() == Some(&false) {
        runs.push(0..1);
    }
    for (place, run) in runs.iter().enumerate() {
        let is_inner = place > 0 && place + 1 < runs.len();
        let mut anchor = turn.quote(ItemKind::Anchor, run, worth_of(turn, run, is_inner));
        // How a conversation began says what it is for, even when its first request is long done.
        if items.turn == 1 && place == 0 && !turn.terms.is_empty() {
            anchor.weight = worth::VITAL;
        }
        items.put(if place == 0 { turn.in_context(anchor) } else { anchor });
    }

    let paste = turn.exchange.prompt.iter().find(|stretch| stretch.authorship == Authorship::Pasted);
    if let Some(paste) = paste {
        let is_spent = turn.is_answered && turn.exchange.calls == 0;
        let worth = if is_spent { worth::MINOR } else { worth::USUAL };
        let opening =
            Item::new(ItemKind::Anchor, text::clip(&paste.text, PASTE_TOKENS), turn.exchange.at, worth);
        items.put(Item { place: u32::MAX, ..opening.by(Some(Item::PASTED)) });
    }
}

fn worth_of(turn: &Turn, run: &Range<usize>, is_inner: bool) -> u32 {
    let sentences = &turn.said[run.clone()];
    let instructs = sentences.iter().any(|sentence| {
        sentence.cues.any(&[Standing, Hold, Blanket, Forbid, Choose, Reverse, CallOff, Lift])
            || sentence
                .clauses()
                .iter()
                .any(|clause| clause.cues.any(&[Demand, Limit, No, Steer]) && !clause.asks())
    });
    let chooses = run.start == 0 && turn.offer.as_ref().is_some_and(|offer| offer.is_choice);
    let only_asks = sentences.iter().all(|sentence| sentence.asks() && !sentence.cues.has(Request));
    let is_chore = sentences.iter().all(|sentence| sentence.cues.has(Request))
        && turn.delivered()
        && turn.terms.covered_by(&turn.reply.opening_terms()) >= 0.5;
    let is_spent = is_chore
        || (turn.is_answered && !turn.exchange.wrote && (only_asks || turn.terms.len() < TERSE_TERMS));
    // A plain statement that makes the agent change something has told it how things must be.
    let is_plain = sentences.iter().all(|sentence| !sentence.asks() && !sentence.cues.has(Request));
    let is_heeded = is_plain
        && turn.is_brief()
        && turn.exchange.acted
        && !turn.exchange.is_long()
        && turn.terms.len() > TERSE_TERMS;
    // Neither the words nor the agent's response show any weight. In an unknown language they might not.
    let words = LazyCell::new(|| turn.words(run));
    let is_idle = turn.is_answered && turn.exchange.calls == 0 && !turn.reply.opening_cues().has(Noted);
    let is_small_talk = is_idle && terms::specifics(&words) == 0 && lang::has_table(&words);
    let is_rest = turn.said_claimed.contains(&true);
    match () {
        () if !sentences[0].is_own() && is_inner && !turn.cues_of(run).any(&[Standing, Hold]) => worth::MINOR,
        () if is_rest && Terms::of(&words).len() < TERSE_TERMS => worth::MINOR,
        () if instructs || chooses || (is_heeded && !is_rest) => worth::HIGH,
        () if is_spent || is_small_talk => worth::MINOR,
        () => worth::USUAL,
    }
}
