//! GOAL: the work in hand.
//!
//! In a working session that is the latest request that led to work. In a day's chat it is the request that
//! opened it, beside which errands come and go.

use talk::Sentence;
use text::lang::Cue::*;
use text::terms::Terms;
use text::tokens;
use transcript::Origin;

use super::turn::Turn;
use super::{plans, todo};
use crate::ledger::{Footing, Item, Ledger};

/// A request with fewer tokens than this is likelier a follow-up.
const TASK_TOKENS: u32 = 10;
/// With fewer calls than this it is an errand.
const WORK_CALLS: u32 = 4;
/// A goal that nobody has spoken of for this many exchanges is left behind.
const LAPSE: u32 = 16;

/// A scheduled job's prompt is the goal of a session that has no other.
pub(super) fn from_schedule(ledger: &mut Ledger, turn: &Turn) {
    let is_first = turn.exchange.origin == Origin::Cron && ledger.aim.is_none() && !ledger.has_talk();
    if is_first && let Some(request) = turn.request() {
        ledger.take_up(request.by(Some("cron")), Footing::Inherited);
    }
}

/// Ends the goal that the owner calls off, accepts or leaves behind.
pub(super) fn close(ledger: &mut Ledger, turn: &Turn) {
    let (now, subject) = (ledger.items.turn, turn.subject());
    let Some(aim) =
        ledger.aim.as_mut().filter(|aim| turn.is_owners() || aim.request.by.as_deref() == turn.by())
    else {
        return;
    };
    // "Go on" names nothing, and is about the work in hand.
    let is_on_it =
        subject.shared(&aim.request.about) > 0 || (turn.terms.len() < 2 && turn.exchange.calls > 0);
    let is_elsewhere = turn.delivered() && !is_on_it;
    // Whatever the work is by now, it is no longer the request that was answered.
    let has_moved_on = aim.footing == Footing::Latest
        && turn.exchange.calls >= WORK_CALLS
        && turn.terms.len() >= 2
        && ledger.items.distinctive(&subject.filtered(|term| aim.request.about.contains(term))).is_empty();
    let is_accepted = aim.is_delivered
        && (is_elsewhere || has_moved_on || turn.cues.any(&[Thanks, NewTask]))
        && !turn.cues.any(&[Reverse, No]);
    let is_left = aim.footing != Footing::Declared && aim.request.turn + LAPSE < now;
    if is_accepted || is_left || calls_off(turn, &aim.request) {
        ledger.aim = None;
        plans::abandon(&mut ledger.items, turn.exchange.at);
        todo::drop_next_steps(&mut ledger.items);
    } else if is_on_it || turn.exchange.calls >= WORK_CALLS {
        aim.request.turn = now;
    }
}

/// "Forget the broadband" names what it calls off, and "never mind" means the last request. "Cancel the
/// hotel" is a new errand, which the agent runs.
fn calls_off(turn: &Turn, request: &Item) -> bool {
    let names_it = |words: &Sentence| words.cues.has(CallOff) && words.terms().shared(&request.about) > 0;
    let names_nothing = |clause: &Sentence| clause.cues.has(CallOff) && clause.terms().len() <= 1;
    turn.statements(CallOff).any(|sentence| match turn.exchange.calls {
        0 => {
            names_it(sentence)
                || (request.at == turn.exchange.follows && sentence.clauses().iter().any(names_nothing))
        }
        _ => turn.exchange.side_effects.is_empty() && sentence.clauses().iter().any(names_it),
    })
}

pub(super) fn extract(ledger: &mut Ledger, turn: &Turn) {
    if let Some(request) = turn.request().filter(|request| displaces(ledger, turn, request)) {
        let opens = ledger.aim.as_ref().map_or(!ledger.has_had_aim, |aim| aim.footing == Footing::Inherited);
        let is_open = opens && turn.exchange.calls < WORK_CALLS;
        // "Look at issue 12" is about whatever the agent found there.
        let request = request.also_about(&turn.terms).also_about(&turn.reply.opening_terms());
        // A plan that a whole piece of work leaves untouched is not for that work.
        if turn.exchange.calls >= WORK_CALLS {
            plans::abandon(&mut ledger.items, turn.exchange.at);
        }
        todo::drop_next_steps(&mut ledger.items);
        ledger.take_up(request, if is_open { Footing::Opening } else { Footing::Latest });
    }
    note_delivery(ledger, turn);
}

fn note_delivery(ledger: &mut Ledger, turn: &Turn) {
    let has_steps =
        plans::is_open(&ledger.items) || turn.reply.passages.iter().any(|passage| passage.cues.has(Next));
    let Some(aim) = ledger.aim.as_mut() else { return };
    let is_new = aim.request.at == turn.exchange.at;
    let is_closing =
        turn.is_answered && !turn.exchange.ended_badly && turn.reply.closing_question().is_none();
    let is_question = turn.said.iter().all(|sentence| sentence.asks() && !sentence.cues.has(Request));
    let is_named = || Terms::of(&aim.request.text).covered_by(&turn.reply.opening_terms()) >= 0.5;
    let is_met = match aim.footing {
        Footing::Latest => turn.delivered() || (is_new && is_closing),
        Footing::Opening | Footing::Inherited => {
            is_closing && ((turn.delivered() && (is_new || is_named())) || (is_new && is_question))
        }
        Footing::Declared => false,
    };
    aim.is_delivered |= is_met && !has_steps;
}

fn displaces(ledger: &Ledger, turn: &Turn, request: &Item) -> bool {
    let asks_for = |sentence: &Sentence| sentence.cues.has(Request) && !sentence.cues.has(Question);
    let is_asked = turn.said.iter().any(|sentence| sentence.is_own() && asks_for(sentence));
    let is_substantial = tokens::estimate(&request.text) >= TASK_TOKENS && request.about.len() >= 3;
    let chooses =
        !is_asked && ledger.aim.is_some() && turn.offer.as_ref().is_some_and(|offer| offer.is_choice);
    let is_answer = turn.answer.is_some() || chooses || turn.said[0].cues.any(&[No, Forbid]);
    let led_to_work = turn.exchange.calls > 0 || turn.is_cut_off;
    // A question is about the work in hand, even when it leads to more.
    let is_in_hand = ledger.aim.is_some() || !turn.exchange.is_long();
    let is_aside = !is_asked && turn.said.iter().any(Sentence::asks) && is_in_hand;
    let is_task =
        is_substantial && !is_answer && !is_aside && (led_to_work || (is_asked && turn.cues.has(NewTask)));
    // A guest sets a goal only by asking for work that the agent does, and never displaces the owner's.
    let is_free = ledger.aim.as_ref().is_none_or(|aim| aim.request.by.is_some());
    let may_set = turn.is_owners() || (is_asked && led_to_work && is_free);
    if !may_set {
        return false;
    }
    match &ledger.aim {
        None if ledger.has_had_aim => is_task || (is_asked && !is_answer),
        None => (is_asked || led_to_work || is_substantial) && !is_answer,
        Some(aim) => match aim.footing {
            Footing::Declared => false,
            Footing::Inherited => (is_asked || is_substantial) && !is_answer,
            Footing::Opening if !aim.is_delivered => is_task && turn.exchange.calls >= WORK_CALLS,
            Footing::Opening | Footing::Latest => {
                // A remark that only sends the agent looking is a clue for the work in hand.
                let is_new_work =
                    turn.exchange.calls >= WORK_CALLS && (turn.exchange.wrote || aim.is_delivered);
                is_task && (is_asked || is_new_work)
            }
        },
    }
}
