//! DECISIONS: the choices that stand.
//!
//! People decide by answering a proposal or by steering ("can we keep the old one?"), almost never by saying
//! "I decide". An arrow joins a proposal to its answer, and a person's words to what the agent made of them.

use std::ops::RangeInclusive;

use text::lang::Cue::*;
use text::terms::{self, Terms};

use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items};
use crate::talk::{Answer, Sentence};

const WORDS_TOKENS: u32 = 48;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    // An opening message sets a task: there is nothing yet to decide between.
    let is_put_off = turn.cues.has(Unsure) && turn.exchange.calls == 0;
    if items.turn > 1
        && !is_put_off
        && let Some(decision) = changed(items, turn).or_else(|| answered(turn)).or_else(|| steered(turn))
    {
        items.put(decision.by(turn.by()));
    }
}

fn decision(turn: &Turn, text: String, weight: u32) -> Item {
    Item::new(ItemKind::Decision, text, turn.exchange.at, weight)
}

/// A change of mind that the agent carried out. Its report names the new choice better than "no, the other
/// one" does, and the person's words give the reason.
fn changed(items: &Items, turn: &mut Turn) -> Option<Item> {
    let tells_change =
        |(index, _): &(usize, String)| turn.reply.passages[*index].cues.any(&[Done, Swapped, Changed]);
    let (_, report) =
        turn.report().filter(|_| turn.delivered() && turn.is_reversal()).filter(tells_change)?;
    let subject = turn.subject();
    if !turn.cues.has(Reverse)
        && !items.iter().any(|item| item.kind == ItemKind::Done && item.about.same_matter(&subject, 0.3))
    {
        return None;
    }
    let is_why = |sentence: &Sentence| {
        4 * usize::from(sentence.cues.any(&[Reverse, Steer])) + sentence.terms.shared(&turn.echo)
    };
    let index = turn.free_sentences().into_iter().max_by_key(|&index| is_why(&turn.said[index]))?;
    let (words, covered) = own_words(turn, index);
    let detail = format!("(\"{words}\")");
    turn.claim_asides(covered);
    Some(
        Item { at: turn.reply.at, ..decision(turn, report, 70) }
            .also_about(&Terms::of(&words))
            .with_detail(detail),
    )
}

/// A proposal and its answer, with the reason if the person gave one.
fn answered(turn: &mut Turn) -> Option<Item> {
    let (offer, answer) = turn.offer.as_ref().zip(turn.answer.as_ref())?;
    let opening = turn.said.first().map(|first| first.clauses(turn.language)).unwrap_or_default();
    let is_bare = opening.first().is_some_and(|first| first.terms.len() <= 1) && turn.terms.len() <= 4;
    let (words, covered) = if turn.said_claimed[0] { (String::new(), 0..=0) } else { own_words(turn, 0) };
    let is_carried_out = turn.delivered() && !turn.exchange.is_long();
    let item = match answer {
        Answer::Choice(option) => {
            let text = if offer.subject.is_empty() {
                option.clone()
            } else {
                format!("{} → {option}", offer.subject)
            };
            let adds = Terms::of(&words).len() > Terms::of(&words).shared(&Terms::of(option)) + 1;
            let detail = if adds { format!("(\"{words}\")") } else { String::new() };
            decision(turn, text, if is_carried_out { 30 } else { 46 }).with_detail(detail)
        }
        // A yes to a statement is only a nod, and an answer with more to say is read as steering.
        _ if (!offer.asks && *answer == Answer::Yes) || !is_bare || words.is_empty() => return None,
        Answer::No if turn.cues.has(Forbid) => decision(turn, format!("{} → {words}", offer.proposal), 60),
        _ => decision(turn, format!("{} → {words}", offer.proposal), if is_carried_out { 14 } else { 36 }),
    };
    turn.claim_asides(covered);
    Some(item)
}

/// A sentence that picks, corrects or reverses.
fn steered(turn: &mut Turn) -> Option<Item> {
    let steers = |sentence: &Sentence| {
        // "Can we…?" is a decision if the agent went along with it.
        let is_followed = turn.exchange.wrote || !turn.is_answered || turn.echo_cues.has(Courtesy);
        let opens_by_steering = || {
            sentence
                .clauses(turn.language)
                .first()
                .is_some_and(|first| first.cues.has(Steer) && !first.asks())
        };
        let is_question =
            sentence.asks() && !(sentence.cues.any(&[Request, Hedge]) && is_followed) && !opens_by_steering();
        let is_aside = sentence.cues.any(&[Unsure, OwnPlan, Symptom]) && !sentence.cues.has(Reverse);
        sentence.cues.any(&[Steer, Reverse]) && !is_aside && !is_question
    };
    let is_heeded = turn.exchange.calls > 0
        || turn.answer == Some(Answer::No)
        || !turn.is_answered
        || turn.echo_cues.any(&[Noted, Courtesy])
        || turn.terms.shared(&turn.echo) > 0;
    let index = turn.free_sentences().into_iter().find(|&index| is_heeded && steers(&turn.said[index]))?;
    // A request that has been delivered is finished work, and leaves no choice standing.
    let cues = turn.said[index].cues;
    if turn.delivered() && cues.has(Request) && !cues.any(&[Reverse, Oblige, Manner, Negation]) {
        return None;
    }
    let (text, covered) = own_words(turn, index);
    let outcome = turn
        .reply
        .lead()
        .filter(|lead| lead.terms.shared(&turn.terms) > 0 || turn.delivered() || turn.terms.len() < 3);
    let terms = Terms::of(&text);
    if terms.is_empty() && outcome.is_none() {
        return None;
    }
    let is_correction = cues.has(Reverse) || turn.answer == Some(Answer::No);
    let strength = turn.strengths[index].clamp(0, 10) as u32;
    let weight =
        30 + 12 * u32::from(is_correction) + 3 * strength + 2 * terms::specifics(&text).min(3) as u32;
    let rest = turn.rest_after(*covered.end(), 2 * WORDS_TOKENS).filter(|rest| terms::specifics(rest) >= 3);
    let reading = outcome.map(|lead| lead.quote(32)).or(turn.echo_text.clone().filter(|_| !turn.is_answered));
    let result = reading.map(|reading| format!("→ {reading}"));
    // Words such as "no, the other one" need the agent's reading of them to mean anything.
    let item = match result {
        Some(result) if terms.len() < 3 => decision(turn, format!("{text} {result}"), weight),
        _ => decision(turn, text, weight).with_detail(rest.or(result).unwrap_or_default()),
    };
    let subject = outcome.map(|lead| lead.terms.clone()).unwrap_or_default();
    turn.said_claimed[covered].fill(true);
    Some(item.also_about(&subject))
}

fn own_words(turn: &Turn, index: usize) -> (String, RangeInclusive<usize>) {
    turn.quote_around(index, WORDS_TOKENS, &[Steer, Reverse], |sentence| !sentence.asks())
}

/// When a person changes their mind, the earlier choice on that matter goes.
pub(super) fn reverse(items: &mut Items, turn: &Turn) {
    if !turn.is_reversal() {
        return;
    }
    let subject = turn.subject();
    // A guest can take back only their own choice.
    let is_open = |item: &&Item| {
        item.kind == ItemKind::Decision && (turn.by().is_none() || item.by.as_deref() == turn.by())
    };
    let name = |item: &Item| {
        Terms::of(
            item.text
                .rsplit("→ ")
                .next()
                .and_then(|choice| choice.split([',', ':', '，', '：', '(']).next())
                .unwrap_or_default(),
        )
    };
    let overlap = |item: &Item| item.about.shared(&subject) + 2 * name(item).shared(&subject);
    let is_named =
        |item: &&Item| item.about.same_matter(&subject, 0.3) || name(item).covered_by(&subject) >= 0.5;
    let Some(reversed) = items.iter().filter(is_open).filter(is_named).max_by_key(|item| overlap(item))
    else {
        return;
    };
    let (number, is_certain) = (reversed.number, name(reversed).covered_by(&subject) >= 0.5);
    let reversed = items.take_latest(|item| item.kind == ItemKind::Decision && item.number == number);
    // Where only the subject is shared, the earlier words may still hold, so they stay as an anchor.
    if let Some(earlier) = reversed.filter(|earlier| !is_certain && !earlier.text.contains('→')) {
        items.put(Item { kind: ItemKind::Anchor, number: 0, detail: String::new(), ..earlier });
    }
}
