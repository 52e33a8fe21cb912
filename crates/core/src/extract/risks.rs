//! RISKS from talk: blockers that the agent states.

use super::failures::FAILED;
use super::turn::{Turn, same_matter};
use crate::lang::Cue::*;
use crate::ledger::{Grade, Item, Items, Kind};
use crate::text::terms::{self, Terms};

const RISK_TOKENS: u32 = 44;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let has_failure = items.iter().any(|item| item.is_in(FAILED) && item.at > turn.exchange.at);
    let is_solved = turn.reply.opening_cues().any(&[Fixed, Done]) && turn.delivered() && !has_failure;
    let states_blocker = |cues: crate::lang::Cues| cues.has(Blocked) && !cues.any(&[Fixed, Done, Hearsay]);
    let passages: Vec<usize> = turn.free_passages().map(|(index, _)| index).collect();
    let Some(place) = passages.iter().position(|&index| states_blocker(turn.reply.passages[index].cues))
    else {
        return;
    };

    // A blocker's cause or remedy is usually the next sentence.
    let (blocker, next) = (
        &turn.reply.passages[passages[place]],
        passages.get(place + 1).map(|&index| &turn.reply.passages[index]),
    );
    let text = blocker.quote(RISK_TOKENS);
    let next = next
        .filter(|next| !next.cues.any(&[Pending, Done]) && !is_solved)
        .map(|next| next.quote(RISK_TOKENS));
    let (level, weight) = match (has_failure, is_solved, place) {
        (true, ..) => (Grade::High, 70),
        (_, true, _) => (Grade::Low, 22),
        (_, _, 0) => (Grade::Medium, 40),
        _ => (Grade::Medium, 30),
    };
    let is_vague = Terms::of(&text).len() < 4 && terms::specifics(&text) == 0;
    let (text, detail) = match &next {
        Some(next) if is_vague => (format!("{text} {next}"), String::new()),
        _ => (text, next.clone().unwrap_or_default()),
    };
    let risk = Item::new(Kind::Risk(level), text, turn.reply.at, weight)
        .also_about(&Terms::of(&detail))
        .with_detail(detail);

    // The agent's account replaces the raw failure, and takes its slot so that a retry still resolves it.
    let failure = items.take_latest(|item| item.is_in(FAILED) && item.at > turn.exchange.at);
    items.remove(|old| {
        matches!(old.kind, Kind::Risk(_)) && old.slot.is_none() && same_matter(&old.about, &risk.about, 0.6)
    });
    items.put(Item { slot: failure.and_then(|failure| failure.slot), ..risk });
    turn.reply_claimed[passages[place]] = true;
    if next.is_some() {
        turn.reply_claimed[passages[place + 1]] = true;
    }
}

/// A risk goes when a later exchange fixes what it is about. A failure that the agent worked around fades.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    if turn.reply.opening_cues().has(Fixed) || turn.cues.has(Fixed) || turn.delivered() {
        let subject = turn.subject();
        let share = if turn.reply.opening_cues().has(Fixed) { 0.25 } else { 0.5 };
        let is_stated = |item: &Item| {
            matches!(item.kind, Kind::Risk(_))
                && item.by.is_none()
                && item.slot.as_deref() != Some("failed:tests")
        };
        items.remove(|item| {
            is_stated(item) && item.at < turn.exchange.at && same_matter(&item.about, &subject, share)
        });
    }
    if turn.is_answered && !turn.reply.passages.iter().any(|passage| passage.cues.has(Blocked)) {
        for item in items.iter_mut().filter(|item| {
            item.is_in(FAILED) && item.at > turn.exchange.at && item.kind == Kind::Risk(Grade::Medium)
        }) {
            (item.kind, item.weight) = (Kind::Risk(Grade::Low), 16);
        }
    }
}
