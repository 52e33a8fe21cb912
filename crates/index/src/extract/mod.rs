//! The extractors, one to a file. Each turns one kind of evidence into items of the ledger.
//!
//! Evidence comes through two doors. A tool's result ([`from_tool`]) can add facts, side effects, files and risks,
//! and to-dos only from the agent's own arguments. Goals, rules and decisions come from [`from_exchange`]
//! alone, and there only from a person's own words: that is how only people give orders.

mod anchors;
mod artifacts;
mod checks;
mod decisions;
mod done;
mod failures;
mod goal;
mod notes;
mod plans;
mod questions;
mod reports;
mod retractions;
mod risks;
mod rules;
mod side_effects;
mod state;
mod todo;
mod turn;

use transcript::Origin;

pub(crate) use self::artifacts::role;
pub use self::notes::{NOTE_TOOL, Refusal};
use self::turn::Turn;
use crate::ledger::{Exchange, Ledger, Offer, Remark};
use crate::talk::Reply;
use transcript::tools::{Call, Outcome};

/// Records what a finished tool call shows.
pub(crate) fn from_tool(ledger: &mut Ledger, call: &Call, outcome: &Outcome) {
    if call.tool == NOTE_TOOL {
        return notes::extract(&mut ledger.items, call, outcome);
    }
    ledger.exchange.calls += 1;
    if !call.only_looks() {
        ledger.exchange.ended_badly = outcome.failed;
        ledger.exchange.acted |= !outcome.failed;
    }
    failures::extract(&mut ledger.items, call, outcome);
    state::from_tool(&mut ledger.items, call, outcome);
    if !outcome.failed && !plans::extract(ledger, call, outcome) {
        let wrote = artifacts::from_tool(&mut ledger.items, call);
        ledger.exchange.wrote |= wrote;
        // A tool that changes files is told by those files; a script may do more besides.
        if !wrote || call.script().is_some() {
            side_effects::extract(ledger, call, outcome);
        }
    }
}

/// Records what the agent says between tool calls.
pub(crate) fn from_remark(ledger: &mut Ledger, remark: &Remark) {
    state::from_remark(&mut ledger.items, &Reply::new(&remark.text, remark.at, ledger.language));
}

/// Records what the host or another agent announces.
pub(crate) fn from_notice(ledger: &mut Ledger, notice: &str) {
    state::from_notice(&mut ledger.items, notice);
}

/// Records what the prompt that has just opened an exchange shows before any reply.
pub(crate) fn from_prompt(ledger: &mut Ledger, attachments: &[String]) {
    artifacts::from_attachments(&mut ledger.items, attachments, ledger.messages);
    retractions::extract(ledger);
}

/// Records what an exchange shows once it is over, with or without a closing reply.
pub(crate) fn from_exchange(ledger: &mut Ledger, exchange: &Exchange, reply: Option<&Remark>) {
    let mut turn = Turn::new(ledger, exchange, reply);
    turn.strengths = rules::strengths(&turn);
    let offer = Offer::of(&turn.reply, turn.language).filter(|_| turn.is_answered);
    if exchange.is_personal() {
        // First what the exchange ends, so that it cannot end what it adds.
        rules::retire(&mut ledger.items, &turn);
        decisions::reverse(&mut ledger.items, &turn);
        questions::close(&mut ledger.items, &turn);
        todo::close(&mut ledger.items, &turn);
        risks::close(&mut ledger.items, &turn);

        // Each of these claims the sentences that it quotes; what is left over becomes an anchor.
        rules::extract(&mut ledger.items, &mut turn);
        rules::expire(&mut ledger.items, &turn);
        ledger.goals.observe(&turn, ledger.items.turn);
        todo::from_request(&mut ledger.items, &turn);
        decisions::extract(&mut ledger.items, &mut turn);
        todo::from_person(&mut ledger.items, &mut turn);
        anchors::extract(&mut ledger.items, &mut turn);
    } else if exchange.at > 0 {
        return from_unprompted(ledger, &turn, offer);
    }

    ledger.summary = turn.summary().or(ledger.summary.take());
    risks::extract(&mut ledger.items, &mut turn);
    risks::from_last_remark(&mut ledger.items, &turn);
    todo::from_agent(&mut ledger.items, &mut turn);
    offer.iter().for_each(|offer| questions::extract(&mut ledger.items, offer, turn.reply.at));
    done::extract(&mut ledger.items, &mut turn);
    state::from_reply(&mut ledger.items, &turn);

    if turn.is_answered || exchange.calls > 0 {
        ledger.offer = offer;
    }
}

/// Records an exchange that no person opened. Only a question in it displaces the offer before it, since a
/// bare "yes" answers whatever was asked last.
fn from_unprompted(ledger: &mut Ledger, turn: &Turn, offer: Option<Offer>) {
    ledger.goals.observe_schedule(turn);
    reports::extract(&mut ledger.items, turn);
    let Some(question) = offer.filter(|offer| offer.asks) else { return };
    match turn.exchange.origin {
        Origin::Heartbeat | Origin::Cron => {
            questions::extract(&mut ledger.items, &question, turn.reply.at);
            ledger.offer = Some(question);
        }
        // Another agent's report must not plant a to-do or a decision by way of the reply to it.
        Origin::Agent => ledger.offer = None,
        Origin::Host | Origin::Person | Origin::Command => {}
    }
}
