//! The extractors, one to a file. Each turns one kind of evidence into items of the ledger.
//!
//! Evidence comes through two doors. A tool's result ([`from_tool`]) can add facts, deeds, files and risks,
//! and to-dos only from the agent's own arguments. Goals, rules and decisions come from [`from_exchange`]
//! alone, and there only from a person's own words: that is how only people give orders.

mod anchors;
mod artifacts;
mod decisions;
mod deeds;
mod done;
mod failures;
mod goal;
pub(crate) mod notes;
mod plans;
mod questions;
mod reports;
mod risks;
mod rules;
mod state;
mod todo;
mod turn;

pub(crate) use self::artifacts::role;
pub(crate) use self::deeds::Deed;
pub(crate) use self::goal::Goals;
use self::turn::Turn;
use crate::ledger::{Exchange, Ledger, Remark};
use crate::talk::{Offer, Reply};
use crate::tools::{Call, Outcome};

/// Records what a finished tool call shows.
pub(crate) fn from_tool(ledger: &mut Ledger, call: &Call, outcome: &Outcome) {
    if call.tool == notes::TOOL {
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
        ledger.exchange.wrote |= artifacts::from_tool(&mut ledger.items, call);
        deeds::extract(ledger, call, outcome);
    }
}

/// Records what the agent says between tool calls.
pub(crate) fn from_remark(ledger: &mut Ledger, remark: &Remark) {
    state::from_remark(&mut ledger.items, &Reply::new(&remark.text, remark.at, ledger.language));
}

/// Records the files that came with a prompt.
pub(crate) fn from_attachments(ledger: &mut Ledger, paths: &[String]) {
    artifacts::from_attachments(&mut ledger.items, paths, ledger.messages);
}

/// Records what an exchange shows once it is over, with or without a closing reply.
pub(crate) fn from_exchange(ledger: &mut Ledger, exchange: &Exchange, reply: Option<&Remark>) {
    let mut turn = Turn::new(ledger, exchange, reply);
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
        ledger.goals.observe_schedule(&turn);
        return reports::extract(&mut ledger.items, &turn);
    }

    let offer = Offer::of(&turn.reply, turn.language).filter(|_| turn.is_answered);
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
