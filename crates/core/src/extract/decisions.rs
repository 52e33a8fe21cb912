//! DECISIONS: the choices that stand.
//!
//! People decide by answering a proposal or by steering ("can we keep the old one?"), almost never by saying
//! "I decide". An arrow joins a proposal to its answer, and a person's words to what the agent made of them.

use super::turn::{Turn, same_matter};
use crate::lang::Cue::*;
use crate::ledger::{Item, Items, Kind};
use crate::talk::{Answer, Sentence};
use crate::text::terms::{self, Terms};
use crate::text::{self, tokens};

const WORDS_TOKENS: u32 = 44;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    if let Some(decision) = answered(turn).or_else(|| steered(turn)) {
        items.put(decision.by(turn.by()));
    }
}

/// A proposal and its answer, with the reason if the person gave one.
fn answered(turn: &mut Turn) -> Option<Item> {
    let (offer, answer) = turn.offer.as_ref().zip(turn.answer.as_ref())?;
    let is_bare = turn.said.first().is_some_and(|first| first.terms.len() <= 1);
    let words = if turn.said_claimed[0] { (String::new(), 0..=0) } else { own_words(turn, 0) };
    let (text, detail, weight) = match answer {
        Answer::Choice(option) => {
            let text = format!("{} → {option}", offer.proposal).trim_start_matches([' ', '→']).to_owned();
            let adds = Terms::of(&words.0).len() > Terms::of(&words.0).shared(&Terms::of(option)) + 1;
            (text, if adds { format!("(\"{}\")", words.0) } else { String::new() }, 55)
        }
        // A yes or no to a statement is only a nod, and one with more to say is read as steering.
        _ if !offer.asks || !is_bare || words.0.is_empty() => return None,
        _ => {
            let is_carried_out = *answer == Answer::Yes && turn.delivered();
            (format!("{} → {}", offer.proposal, words.0), String::new(), if is_carried_out { 22 } else { 42 })
        }
    };
    turn.said_claimed[words.1].fill(true);
    Some(Item::new(Kind::Decision, text, turn.exchange.at, weight).with_detail(detail))
}

/// A sentence that picks, corrects or reverses.
fn steered(turn: &mut Turn) -> Option<Item> {
    let steers = |sentence: &Sentence| {
        let is_question = sentence.asks() && !sentence.cues.has(Request);
        sentence.cues.any(&[Steer, Reverse]) && !sentence.cues.has(Unsure) && !is_question
    };
    let index = turn.free_sentences().into_iter().find(|&index| steers(&turn.said[index]))?;
    let (text, covered) = own_words(turn, index);
    let outcome = turn.reply.lead().filter(|lead| lead.terms.shared(&turn.terms) > 0 || turn.delivered());
    let terms = Terms::of(&text);
    if terms.len() < 2 && outcome.is_none() {
        return None;
    }
    let cues = turn.said[index].cues;
    let is_correction = cues.has(Reverse) || turn.answer == Some(Answer::No);
    let weight = 34
        + 16 * u32::from(is_correction)
        + 3 * terms.shared(&turn.echo).min(3) as u32
        + 2 * terms::specifics(&text).min(3) as u32;
    let result = outcome.map(|lead| format!("→ {}", lead.quote(36))).unwrap_or_default();
    // Words such as "no, the other one" need the agent's reading of them to mean anything.
    let is_vague = terms.len() < 4 && tokens::estimate(&text) < 16;
    let (text, detail) =
        if is_vague { (text::one_line(&format!("{text} {result}")), String::new()) } else { (text, result) };
    let subject = outcome.map(|lead| lead.terms.clone()).unwrap_or_default();
    turn.said_claimed[covered].fill(true);
    Some(Item::new(Kind::Decision, text, turn.exchange.at, weight).with_detail(detail).also_about(&subject))
}

fn own_words(turn: &Turn, index: usize) -> (String, std::ops::RangeInclusive<usize>) {
    turn.quote_around(index, WORDS_TOKENS, &[Steer, Reverse], |sentence| !sentence.asks())
}

/// When a person changes their mind, the earlier choice on that matter goes.
pub(super) fn reverse(items: &mut Items, turn: &Turn) {
    let is_reversal = turn
        .said
        .iter()
        .any(|sentence| sentence.cues.has(Reverse) && (!sentence.asks() || sentence.cues.has(Request)));
    if !is_reversal || turn.cues.has(Once) {
        return;
    }
    let subject = turn.subject();
    // A guest can take back only their own choice.
    let is_open = |item: &&Item| {
        item.kind == Kind::Decision && (turn.by().is_none() || item.by.as_deref() == turn.by())
    };
    let chosen = |item: &Item| Terms::of(item.text.rsplit('→').next().unwrap_or_default());
    let overlap = |item: &Item| item.about.shared(&subject) + chosen(item).shared(&subject);
    let is_named =
        |item: &&Item| same_matter(&item.about, &subject, 0.3) || chosen(item).covered_by(&subject) >= 0.25;
    let reversed = items
        .iter()
        .filter(is_open)
        .filter(is_named)
        .max_by_key(|item| overlap(item))
        .map(|item| item.number);
    items.remove(|item| item.kind == Kind::Decision && Some(item.number) == reversed);
}
