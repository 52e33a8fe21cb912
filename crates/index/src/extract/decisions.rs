//! DECISIONS: the choices that stand.
//!
//! A choice is known when the agent put one and the person answered, when they [steer](super::steering) the work
//! and it goes along, or when it reports a change that they asked for. An arrow joins a question to its answer,
//! and an answer to what came of it.

use serde_json::Value;
use talk::{Answer, Passage, name_of};
use text::lang::Cue::*;
use text::terms::{self, Terms};
use transcript::tools::{Call, Outcome};

use super::notes::NOTE;
use super::steering;
use super::turn::{TERSE_TERMS, Turn};
use crate::ledger::{Item, ItemKind, Items, worth};

const ANSWER_TOKENS: u32 = 44;
const OUTCOME_TOKENS: u32 = 32;
/// The slot families of a bare yes to a proposal that is still to be carried out, and of a bare no.
pub(super) const CONSENT: &str = "consent:";
pub(super) const REFUSAL: &str = "refusal:";

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    // An opening message sets a task: there is nothing yet to decide between.
    if items.turn == 1 || turn.is_all(Unsure) {
        return;
    }
    // What stands beside a rule is its occasion or its reason.
    let has_rule = items.iter().any(|item| item.is_rule() && item.at == turn.exchange.at);
    let decision = match picked(turn) {
        None if !has_rule => {
            consent(turn).or_else(|| changed(turn)).or_else(|| steered(turn)).or_else(|| specified(turn))
        }
        choice => choice,
    };
    decision.into_iter().for_each(|decision| items.put(decision));
}

/// A choice from a list. Reasons stay as anchors.
fn picked(turn: &mut Turn) -> Option<Item> {
    let Some(Answer::Choice(option)) = &turn.answer else { return None };
    // Taking the offer keeps an anchor from quoting the question again.
    let subject = turn.offer.take()?.subject;
    let text = if subject.is_empty() { option.clone() } else { format!("{subject} → {option}") };
    let words = turn.said[0].terms();
    turn.said_claimed[0] |= words.len() <= words.shared(&Terms::of(option)) + 1;
    let decision = Item::new(ItemKind::Decision, text, turn.exchange.at, worth::HIGH).by(turn.by());
    Some(with_outcome(turn, decision, subject.is_empty()))
}

/// A bare yes or no that nothing has come of yet.
fn consent(turn: &mut Turn) -> Option<Item> {
    let is_bare = turn.answer.is_some() && !turn.said_claimed[0] && turn.terms.len() <= 1;
    let is_idle = turn.exchange.calls == 0;
    let question = turn.offer.take_if(|offer| offer.asks() && is_bare && is_idle)?;
    turn.said_claimed[0] = true;
    let text = format!("{} → {}", question.proposal, turn.words(&(0..1)));
    let family = if turn.answer == Some(Answer::Yes) { CONSENT } else { REFUSAL };
    let decision = Item::new(ItemKind::Decision, text, turn.exchange.at, worth::HIGH).by(turn.by());
    Some(decision.in_slot(format!("{family}{}", turn.exchange.at)))
}

/// A yes that adds a value of its own settles how something is to be, unless it only sets off one action.
fn specified(turn: &mut Turn) -> Option<Item> {
    let (offer, yes) = turn.offer.as_ref().filter(|offer| offer.asks()).zip(turn.said.first())?;
    let asked = Terms::of(&offer.proposal);
    let adds_value = terms::specifics(yes.text) > 0 && yes.terms().len() >= yes.terms().shared(&asked) + 2;
    let is_settling =
        turn.answer == Some(Answer::Yes) && turn.is_owners() && turn.exchange.side_effects.is_empty();
    if !is_settling
        || !adds_value
        || turn.said_claimed[0]
        || yes.asks()
        || yes.cues.any(&[Request, Once, Unsure])
    {
        return None;
    }
    turn.said_claimed[0] = true;
    Some(turn.in_context(turn.quote(ItemKind::Decision, &(0..1), worth::HIGH)))
}

/// A change of mind that the agent carried out. Its report names the new choice better than "no, the other one"
/// or a rambling voice note does.
fn changed(turn: &Turn) -> Option<Item> {
    // A swap further down that is not about the prompt is the agent's own way round some obstacle.
    let lead = turn.reply.passages.iter().position(Passage::informs)?;
    let tells = |(index, passage): &(usize, &Passage)| {
        passage.cues.has(Swapped) && (*index <= lead || passage.terms().same_matter(&turn.terms, 0.3))
    };
    let swap = turn.reply.passages.iter().enumerate().take(lead + 2).find(tells).map(|(index, _)| index);
    let is_asked = turn.cues.any(&[Reverse, CallOff, Choose]);
    let is_made = !turn.exchange.is_long() && (turn.delivered() || turn.acted_at_once());
    let is_change = match swap {
        Some(_) => is_made || is_asked,
        None => is_asked && turn.acted_at_once() && !turn.is_brief(),
    };
    let report = &turn.reply.passages[lead.max(swap.unwrap_or_default())];
    if !is_change || turn.is_all(Once) || report.cues.has(Unsure) {
        return None;
    }
    let decision = Item::new(ItemKind::Decision, report.quote(ANSWER_TOKENS), turn.reply.at, worth::HIGH);
    Some(decision.by(turn.by().or(Some(Item::AGENT))).also_about(&turn.terms))
}

/// The owner's own words that settle something.
fn steered(turn: &mut Turn) -> Option<Item> {
    let run = steering::find(turn)?;
    turn.said_claimed[run.clone()].fill(true);
    let decision = turn.in_context(turn.quote(ItemKind::Decision, &run, worth::HIGH));
    let is_terse = decision.about.len() < TERSE_TERMS;
    Some(with_outcome(turn, decision, is_terse))
}

/// A choice with what the agent made of it, which terse words can't do without.
fn with_outcome(turn: &Turn, decision: Item, is_terse: bool) -> Item {
    let Some(lead) = turn.reply.lead().filter(|_| !turn.exchange.is_long()) else { return decision };
    let outcome = format!("→ {}", lead.quote(OUTCOME_TOKENS));
    let is_outcome = turn.exchange.acted
        || turn.uptake().any(&[Agreed, Noted])
        || lead.terms().shared(&decision.about) > 0;
    match decision.also_about(lead.terms()) {
        decision if is_terse => {
            Item { text: format!("{} {outcome}", decision.text), ..decision }.with_detail("")
        }
        decision if is_outcome => decision.with_detail(outcome),
        decision => decision,
    }
}

/// The answers that a person gave through the host's question tool.
pub(super) fn from_tool(items: &mut Items, call: &Call, outcome: &Outcome) {
    let result = &outcome.result.text;
    let json = result.find("\n{").map_or(result.as_str(), |at| &result[at..]);
    let payload: Value = serde_json::from_str(json).unwrap_or_default();
    for question in call.arguments["questions"].as_array().into_iter().flatten() {
        let picked = payload["answers"]["answers"][question["id"].as_str().unwrap_or_default()].as_array();
        let picked: Vec<&str> = picked.into_iter().flatten().filter_map(Value::as_str).collect();
        if let Some(asked) = question["question"].as_str().filter(|_| !picked.is_empty()) {
            let (asked, picked) =
                (text::clip(asked, ANSWER_TOKENS), Outcome::quote(&picked.join(", "), ANSWER_TOKENS));
            let decision =
                Item::new(ItemKind::Decision, format!("{asked} → {picked}"), outcome.at, worth::HIGH);
            items.put(decision.in_slot(format!("asked:{asked}")));
        }
    }
}

/// A choice that the person may have gone back on, or a consent that has been acted on, is only what was said.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    // To pick from a list that was just put is to choose for the first time.
    let chooses_anew = turn.cues.has(Choose) && turn.answer.is_none();
    let goes_back =
        chooses_anew || turn.cues.any(&[Reverse, CallOff]) || turn.reply.opening_cues().has(Swapped);
    let is_in_doubt =
        |item: &Item| is_theirs(turn, item) && (goes_back || (item.is_in(CONSENT) && turn.delivered()));
    if !items.iter().any(is_in_doubt) {
        return;
    }
    let subject = items.distinctive(turn.subject());
    let report = turn.reply.lead().map_or("", |lead| &lead.lead);
    items.demote(|item| {
        let is_named = || {
            let choice = name_of(item.text.split("→ ").nth(1).unwrap_or(&item.text));
            item.about.same_matter(&subject, 0.3)
                || (item.text.contains('→') && Terms::of(choice).shared(&subject) > 0)
                || (choice.len() > 3 && report.contains(choice))
        };
        is_in_doubt(item) && is_named()
    });
}

/// A guest can take back only their own choice, and only the agent closes its note.
fn is_theirs(turn: &Turn, item: &Item) -> bool {
    item.kind == ItemKind::Decision
        && !item.is_in(NOTE)
        && (turn.is_owners() || item.by.as_deref() == turn.by())
}
