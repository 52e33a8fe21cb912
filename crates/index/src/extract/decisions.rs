//! DECISIONS: the choices that stand.
//!
//! A choice is known when the agent put one and the person answered, when they choose or refuse in so many words,
//! or when the agent reports a change that they asked for. An arrow joins a question to its answer.

use serde_json::Value;
use text::lang::Cue::*;
use text::terms::Terms;
use transcript::tools::{Call, Outcome};

use super::notes::NOTE;
use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items, worth};
use crate::talk::{Answer, Passage, Sentence, name_of};

const ANSWER_TOKENS: u32 = 44;
/// The slot family of proposals that were accepted, and are still to be carried out.
const CONSENT: &str = "consent:";

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    // An opening message sets a task: there is nothing yet to decide between.
    if items.turn > 1
        && !turn.cues.has(Unsure)
        && let Some(decision) = answered(turn).or_else(|| declared(turn)).or_else(|| changed(turn))
    {
        items.put(decision);
    }
}

/// A choice from a list, or a yes or a no that nothing has come of yet. Reasons stay as anchors.
fn answered(turn: &mut Turn) -> Option<Item> {
    let (offer, answer) = turn.offer.as_ref().zip(turn.answer.as_ref())?;
    let decision = |text| Item::new(ItemKind::Decision, text, turn.exchange.at, worth::HIGH).by(turn.by());
    let (decision, known) = match answer {
        Answer::Choice(option) if offer.subject.is_empty() => (decision(option.clone()), Terms::of(option)),
        Answer::Choice(option) => (decision(format!("{} → {option}", offer.subject)), Terms::of(option)),
        _ if !offer.asks() || turn.said_claimed[0] || turn.terms.len() > 1 || turn.exchange.calls > 0 => {
            return None;
        }
        _ => {
            let decision = decision(format!("{} → {}", offer.proposal, turn.words(&(0..1))));
            let slot = (*answer == Answer::Yes).then(|| format!("{CONSENT}{}", turn.exchange.at));
            (Item { slot, ..decision }, Terms::default())
        }
    };
    turn.said_claimed[0] |= turn.said[0].terms.len() <= turn.said[0].terms.shared(&known) + 1;
    // The question has been quoted.
    turn.offer = None;
    Some(decision)
}

/// A change that the agent made. Its report names the new choice better than "no, the other one" does.
fn changed(turn: &Turn) -> Option<Item> {
    let (_, lead) = turn.free_passages().next().filter(|_| is_swap(turn) && !turn.cues.has(Once))?;
    Some(
        Item::new(ItemKind::Decision, lead.quote(ANSWER_TOKENS), turn.reply.at, worth::HIGH)
            .by(turn.by().or(Some(Item::AGENT)))
            .also_about(&turn.terms),
    )
}

fn is_swap(turn: &Turn) -> bool {
    let lead = turn.reply.passages.iter().position(Passage::informs).map_or(0, |lead| lead + 1);
    let says_so = turn.reply.passages[..lead].iter().any(|passage| passage.cues.has(Swapped));
    says_so && turn.delivered() && !turn.exchange.is_long()
}

/// "Let's go with the blue one", "no, it should be red". A message that also asks something settles nothing.
fn declared(turn: &mut Turn) -> Option<Item> {
    let is_asked = turn.offer.as_ref().is_some_and(|offer| offer.asks());
    let settles = |sentence: &Sentence| {
        let is_refusal = sentence.cues.has(No) && turn.terms.len() >= 2;
        // "Let's…" that answers no question is a request.
        let steers = sentence.cues.has(Steer) && is_asked;
        let forbids = sentence.cues.has(Forbid) && !sentence.cues.has(Once);
        sentence.cues.has(Choose) || forbids || is_refusal || steers
    };
    let [run] = <[_; 1]>::try_from(turn.free_runs()).ok()?;
    let sentences = &turn.said[run.clone()];
    let is_statement =
        turn.is_owners() && sentences.iter().all(|sentence| sentence.is_own() && !sentence.asks());
    let is_go_ahead = turn.answer == Some(Answer::Yes) && turn.exchange.calls > 0;
    if !is_statement || is_go_ahead || !sentences.iter().any(settles) || turn.terms.len() < 2 {
        return None;
    }
    turn.said_claimed[run.clone()].fill(true);
    let decision = turn.quote(ItemKind::Decision, &run, worth::HIGH);
    Some(
        turn.in_context(decision)
            .also_about(&turn.reply.lead().map(|lead| lead.terms.clone()).unwrap_or_default()),
    )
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
    let subject = turn.subject();
    let goes_back = turn.reply.opening_cues().has(Swapped) || turn.cues.any(&[Reverse, CallOff, Choose]);
    let report = turn.reply.lead().map_or("", |lead| &lead.lead);
    items.demote(|item| {
        // A guest can take back only their own choice, and only the agent closes its note.
        let is_open = item.kind == ItemKind::Decision
            && !item.is_in(NOTE)
            && (turn.is_owners() || item.by.as_deref() == turn.by());
        let choice = name_of(item.text.rsplit("→ ").next().unwrap_or_default());
        let is_named = || {
            item.about.same_matter(&subject, 0.3)
                || (item.text.contains('→') && Terms::of(choice).shared(&subject) > 0)
                || (choice.len() > 3 && report.contains(choice))
        };
        is_open && (goes_back || (item.is_in(CONSENT) && turn.delivered())) && is_named()
    });
}
