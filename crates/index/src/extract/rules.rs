//! RULES: the owner's standing instructions, word for word.
//!
//! A sentence is a rule if it says so itself ("never…", "from now on…"), or if it is an instruction that covers every
//! case or that the agent took on for the future. Whatever falls short of that is kept as an anchor, and so is a rule that ends.

use std::ops::Range;

use talk::{Answer, Passage, Sentence, lifts, replaces};
use text::lang::Cue::*;
use text::terms::Terms;
use text::tokens;

use super::turn::Turn;
use crate::ledger::{Item, ItemKind, Items, Life, worth};

/// An acknowledgement that comes after more calls than this is about the work.
const FEW_CALLS: u32 = 2;
/// Words before a colon that are no longer than this only label what follows: "important", "one more thing".
const LABEL_TOKENS: u32 = 3;
/// A longer sentence after a rule is no mere reason or exception.
const RIDER_TOKENS: u32 = 18;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    if !turn.is_owners() {
        return;
    }
    for index in 0..turn.said.len() {
        let Some(life) = life(turn, &turn.said[index]).filter(|_| !turn.said_claimed[index]) else {
            continue;
        };
        let run = with_context(turn, index);
        let mut rule = Item { by: None, ..turn.quote(ItemKind::Rule(life), &run, worth::VITAL) };
        if let Some(same) = items.take_latest(|old| old.is_rule() && old.text == rule.text) {
            rule.number = same.number;
        }
        items.remove(|old| {
            old.is_rule() && old.at != rule.at && replaces(turn.language, &rule.text, &old.text)
        });
        items.put(rule);
        turn.said_claimed[run].fill(true);
    }
}

/// How long a sentence binds, if it is a rule.
fn life(turn: &Turn, sentence: &Sentence) -> Option<Life> {
    // In "translate this: never…" what follows the colon is spoken of, and not said.
    let lead =
        sentence.text.split_once(": ").or_else(|| sentence.text.split_once('：')).map(|(lead, _)| lead);
    let lead = lead.filter(|lead| tokens::estimate(lead) > LABEL_TOKENS).map(|lead| turn.language.cues(lead));
    let cues = sentence.cues;
    if lead.is_some_and(|lead| !lead.any(&[Standing, Hold, Forbid, Demand])) {
        return None;
    }
    let is_passing = cues.has(Once) || (turn.cues.has(Once) && !cues.any(&[Standing, Hold]));
    if sentence.asks() || is_passing || (cues.has(Lift) && !cues.has(Standing)) || turn.terms.is_empty() {
        return None;
    }
    let is_light = turn.exchange.calls <= FEW_CALLS && turn.is_answered;
    let is_noted = is_light && turn.reply.passages.iter().take(3).any(|passage| passage.cues.has(Noted));
    // A yes to an instruction that leads to no action can only be about the future.
    let is_accepted = turn.exchange.calls == 0 && turn.uptake().has(Yes) && !cues.has(Steer);
    let instructs = cues.any(&[Blanket, Forbid, Demand, Limit])
        && sentence.terms().len() >= if cues.has(Forbid) { 1 } else { 2 };
    let is_sweeping = instructs && cues.any(&[Blanket, General]) && !cues.any(&[Steer, Request]);
    let is_rule = match () {
        () if is_banter(turn) && !cues.any(&[Hold, Noted]) => false,
        () if cues.any(&[Standing, Hold]) => sentence.is_own() || is_noted,
        () if !sentence.is_own() || !turn.is_brief() || !is_light || cues.any(&[Reverse, CallOff]) => false,
        () if sentence.clauses()[0].cues.has(Blanket) => sentence.terms().len() >= 2,
        () if is_sweeping && !turn.said.iter().any(Sentence::asks) => true,
        () => instructs && (is_noted || is_accepted) && turn.answer != Some(Answer::Yes),
    };
    is_rule.then_some(if cues.has(Hold) { Life::Hold } else { Life::Standing })
}

/// Whether the agent, asked for nothing, only chats about something else: "never get a puppy" was no order.
fn is_banter(turn: &Turn) -> bool {
    let is_taken_up = |passage: &Passage| {
        passage.cues.any(&[Yes, Noted, Agreed, Promise]) || passage.terms().shared(&turn.terms) > 0
    };
    turn.exchange.calls == 0
        && turn.reply.lead().is_some()
        && !turn.reply.passages.iter().any(is_taken_up)
        && !turn.said.iter().any(|sentence| sentence.asks() || sentence.cues.has(Request))
}

/// "Never do that again" needs the sentence before it, and "from now on:" the one after. In a brief message that
/// asks for no work, what follows a rule is its reason or its exception.
fn with_context(turn: &Turn, index: usize) -> Range<usize> {
    let sentence = &turn.said[index];
    let helps = |other: &usize| {
        turn.said.get(*other).is_some_and(|neighbour| {
            let adjoins =
                if *other < index { neighbour.adjoins(sentence) } else { sentence.adjoins(neighbour) };
            !turn.said_claimed[*other] && adjoins && !neighbour.is_chatter()
        })
    };
    let is_open = sentence.text.ends_with([':', '：']);
    let is_all_rule = turn.is_brief() && turn.is_answered && turn.exchange.calls <= FEW_CALLS;
    let goes_on = |next: &usize| {
        let is_wanted = (is_open && *next == index + 1)
            || (is_all_rule && turn.said.get(*next).is_some_and(|next| next.tokens <= RIDER_TOKENS));
        let stands_alone =
            |next: &Sentence| next.asks() || next.cues.has(Request) || life(turn, next).is_some();
        is_wanted && helps(next) && !stands_alone(&turn.said[*next])
    };
    let before =
        index.checked_sub(1).filter(|before| sentence.terms().len() < 2 && !is_open && helps(before));
    before.unwrap_or(index)..(index + 1..).take_while(goes_on).last().unwrap_or(index) + 1
}

/// Ends the rules that the owner lifts.
pub(super) fn retire(items: &mut Items, turn: &Turn) {
    if !turn.is_owners() || turn.cues.has(Once) {
        return;
    }
    for lift in turn.statements(Lift) {
        let names = |item: &Item| {
            let is_id = |word: &str| item.id().is_some_and(|id| id == word);
            item.is_rule()
                && (lifts(lift.text, &item.text)
                    || lift.text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_id))
        };
        items.demote(names);
    }
    // "On second thought ten is too late" names a rule by its figure.
    for reversal in turn.statements(Reverse) {
        let figures = Terms::of_numbers(reversal.text);
        items.demote(|item| {
            item.is_rule() && item.about.shared(&figures) > 0 && item.about.shared(&turn.terms) >= 2
        });
    }
    items.demote(|item| item.kind == ItemKind::Rule(Life::Hold) && releases(turn, &item.about));
}

/// "Go ahead" ends a hold, unless it answers a question about something else.
fn releases(turn: &Turn, hold: &Terms) -> bool {
    let question = turn.offer.as_ref().filter(|offer| offer.asks()).map(|offer| Terms::of(&offer.proposal));
    turn.statements(GoAhead).any(|sentence| {
        let subject = sentence.terms().with(&question.clone().unwrap_or_default());
        !sentence.cues.any(&[Forbid, Hold]) && (subject.len() <= 2 || subject.shared(hold) > 0)
    })
}
