//! The extractors, one to a file. Each turns one kind of evidence into items of the ledger.
//!
//! A label is put only on strong evidence, since a wrong one is worse than none. What people say that earns no
//! label is kept as [anchors], in order.
//!
//! Evidence comes through two doors. A tool's result ([`from_tool`]) can add facts, side effects, files and risks,
//! and to-dos only from the agent's own arguments. Rules come from [`from_exchange`] alone, and there only from the
//! owner's own words.

mod anchors;
mod approvals;
mod artifacts;
mod checks;
mod decisions;
mod done;
mod failures;
mod findings;
mod goal;
mod ground;
mod notes;
mod plans;
mod questions;
mod relays;
mod reports;
mod retractions;
mod revisions;
mod risks;
mod rules;
mod running;
mod side_effects;
mod state;
mod steering;
mod todo;
mod turn;

use talk::{Offer, Reply};
use text::lang::Cue;
use transcript::tools::{Call, Outcome};
use transcript::{Origin, User};

pub(crate) use self::artifacts::role;
use self::checks::Check;
pub(crate) use self::failures::check_of;
pub(crate) use self::ground::{Ground, ground, is_passing};
pub use self::notes::{NOTE_TOOL, Refusal};
pub(crate) use self::running::from_notice as end_run;
pub(crate) use self::side_effects::COMMIT;
pub(crate) use self::state::passed_check;
pub(crate) use self::todo::WRITTEN;
use self::turn::Turn;
use crate::ledger::{Ending, Exchange, Ledger, Remark, asks_for_secret};

/// The host's tool for asking the person a question.
pub(crate) const QUESTION_TOOL: &str = "ask_user";
const GAME_TURNS: u32 = 20;

/// Records what a finished tool call shows.
pub(crate) fn from_tool(ledger: &mut Ledger, call: &Call, outcome: &Outcome) {
    match call.tool.as_str() {
        NOTE_TOOL => return notes::extract(&mut ledger.items, call, outcome),
        QUESTION_TOOL if asks_for_secret(call) => return,
        QUESTION_TOOL => return decisions::from_tool(&mut ledger.items, call, outcome),
        _ => {}
    }
    ledger.exchange.calls += 1;
    if outcome.awaits_approval() {
        return approvals::hold(&mut ledger.items, call, outcome);
    }
    if let Some(reason) = outcome.denial() {
        return approvals::deny(&mut ledger.items, call, reason, outcome.at);
    }
    if call.is_rehearsal() || (call.script().is_some() && outcome.is_rehearsal()) {
        return;
    }
    if !call.only_looks() {
        ledger.exchange.ended_badly = outcome.failed;
        ledger.exchange.acted |= !outcome.failed;
    }
    let check = Check::of(call, outcome);
    failures::extract(&mut ledger.items, call, outcome, check);
    state::extract(&mut ledger.items, call, outcome, check);
    running::from_tool(&mut ledger.items, call, outcome);
    if !outcome.failed && !plans::extract(ledger, call, outcome) && running::handle(outcome).is_none() {
        let wrote = artifacts::from_tool(&mut ledger.items, call);
        ledger.exchange.wrote |= wrote;
        ledger.exchange.ended_badly &= !wrote;
        // A tool that changes files is told by those files; a script may do more besides.
        if !wrote || call.script().is_some() {
            side_effects::extract(ledger, call, outcome);
        }
    }
}

/// Records what the agent says between tool calls.
pub(crate) fn from_remark(ledger: &mut Ledger, remark: &Remark) {
    if ledger.language.may_signal(&remark.text, &findings::IN_PASSING) {
        findings::from_remark(&mut ledger.items, &Reply::new(&remark.text, remark.at, ledger.language));
    }
}

/// Records what the host or another agent announces.
pub(crate) fn from_notice(ledger: &mut Ledger, notice: &User) {
    running::from_notice(&mut ledger.items, &notice.text);
    approvals::from_notice(&mut ledger.items, &notice.text, ledger.messages);
    relays::extract(ledger, notice);
    if notice.origin == Origin::Process {
        running::one_ended(&mut ledger.items);
    }
}

/// Records what the prompt that has just opened an exchange shows before any reply.
pub(crate) fn from_prompt(ledger: &mut Ledger) {
    let attachments = std::mem::take(&mut ledger.exchange.attachments);
    artifacts::from_attachments(&mut ledger.items, &attachments, ledger.exchange.at);
    retractions::extract(ledger);
    running::expire(&mut ledger.items);
    approvals::expire(&mut ledger.items);
}

/// Records what an exchange shows once it is over, with or without a closing reply.
pub(crate) fn from_exchange(ledger: &mut Ledger, exchange: &Exchange, ending: &Ending) {
    let mut turn = Turn::new(ledger, exchange, ending);
    let offer = Offer::of(&turn.reply);
    if exchange.is_personal() {
        if is_play(ledger, &turn) {
            ledger.offer = None;
            questions::close(&mut ledger.items, &turn);
            return anchors::extract(&mut ledger.items, &turn);
        }
        from_person(ledger, &mut turn);
    } else if exchange.at > 0 {
        return from_unprompted(ledger, &turn, offer);
    }

    ledger.summary = turn.summary().or(ledger.summary.take());
    risks::extract(&mut ledger.items, &mut turn);
    todo::from_agent(&mut ledger.items, &mut turn);
    offer.iter().for_each(|offer| questions::extract(&mut ledger.items, offer, turn.reply.at));
    done::extract(&mut ledger.items, &mut turn);
    findings::from_reply(&mut ledger.items, &turn);

    if turn.is_answered || exchange.calls > 0 {
        ledger.offer = offer;
    }
}

/// Make-believe lasts until it is ended, real work is done, or it has had time to peter out.
fn is_play(ledger: &mut Ledger, turn: &Turn) -> bool {
    let now = ledger.items.turn;
    let game = turn.cues.has(Cue::Play).then_some(now).or(ledger.game);
    ledger.game = game.filter(|start| {
        now < start + GAME_TURNS && turn.exchange.calls == 0 && !turn.cues.has(Cue::PlayEnds)
    });
    ledger.game.is_some()
}

fn from_person(ledger: &mut Ledger, turn: &mut Turn) {
    // First what the exchange ends, so that it cannot end what it adds.
    goal::close(ledger, turn);
    plans::close(&mut ledger.items, turn);
    rules::retire(&mut ledger.items, turn);
    decisions::close(&mut ledger.items, turn);
    questions::close(&mut ledger.items, turn);
    todo::close(&mut ledger.items, turn);
    risks::close(&mut ledger.items, turn);

    // Rules, checklists and decisions claim the sentences that they quote. What is left becomes anchors.
    rules::extract(&mut ledger.items, turn);
    todo::from_person(&mut ledger.items, turn);
    goal::extract(ledger, turn);
    todo::from_request(&mut ledger.items, turn);
    decisions::extract(&mut ledger.items, turn);
    anchors::extract(&mut ledger.items, turn);
    revisions::link(&mut ledger.items, turn);
}

/// Records an exchange that no person opened. Only a question in it displaces the offer before it, since a
/// bare "yes" answers whatever was asked last.
fn from_unprompted(ledger: &mut Ledger, turn: &Turn, offer: Option<Offer>) {
    goal::from_schedule(ledger, turn);
    reports::extract(&mut ledger.items, turn);
    let Some(question) = offer.filter(|offer| offer.asks()) else { return };
    match turn.exchange.origin {
        Origin::Heartbeat | Origin::Cron | Origin::Process => {
            questions::extract(&mut ledger.items, &question, turn.reply.at);
            ledger.offer = Some(question);
        }
        // Another agent's report must not plant a to-do or a decision by way of the reply to it.
        Origin::Agent => ledger.offer = None,
        Origin::Host | Origin::Person | Origin::Command => {}
    }
}
