//! RISKS from talk: blockers that the agent states.

use text::lang::Cue::*;
use text::terms::{self, Terms};

use super::failures::FAILED;
use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items};
use crate::talk::{Passage, Reply};

const RISK_TOKENS: u32 = 48;
const LAST_REMARK: &str = "remark";

pub(super) fn states_blocker(passage: &Passage) -> bool {
    passage.cues.has(Blocked) && !passage.cues.any(&[Fixed, Hearsay])
}

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let is_fresh_failure = |item: &Item| item.is_in(FAILED) && item.at > turn.exchange.at;
    let has_failure = items.iter().any(is_fresh_failure)
        && !turn.reply.opening_cues().has(Fixed)
        && !turn.exchange.is_long();
    let passages: Vec<usize> = turn.free_passages().map(|(index, _)| index).collect();
    let passage = |place: usize| passages.get(place).map(|&index| &turn.reply.passages[index]);
    // When the last thing tried has failed, the reply opens with that, in whatever words.
    let is_blocker = |&place: &usize| {
        passage(place)
            .is_some_and(|passage| states_blocker(passage) && (has_failure || !passage.cues.has(Done)))
    };
    let Some(place) =
        (0..passages.len()).find(is_blocker).or(Some(0).filter(|_| has_failure && turn.exchange.ended_badly))
    else {
        return;
    };
    let Some(blocker) = passage(place) else { return };

    let is_aside = (turn.exchange.calls == 0 && place > 0) || turn.reply.opening_cues().has(Fixed);
    let (level, weight) = match () {
        () if has_failure => (Grade::High, 80),
        () if is_aside => (Grade::Low, 16),
        () => (
            Grade::Medium,
            26 + 6 * terms::specifics(&blocker.lead).min(3) as u32
                + 10 * u32::from(blocker.cues.has(Pending))
                + 14 * u32::from(place == 0),
        ),
    };
    // A blocker's cause or remedy is usually the next sentence.
    let next = passage(place + 1)
        .filter(|next| !next.cues.has(Done) || next.cues.has(Pending))
        .map(|next| next.quote(RISK_TOKENS));
    let mut text = blocker.quote(RISK_TOKENS);
    let mut detail = next.clone().unwrap_or_default();
    if blocker.terms.len() < 4 {
        text = format!("{text} {}", std::mem::take(&mut detail)).trim_end().to_owned();
    }
    // The agent's account replaces the raw failure, and takes its slot so that a retry still resolves it.
    let failure = items.take_latest(|item| has_failure && is_fresh_failure(item));
    // Words that name no blocker may be about something else, so the failure stays beside them.
    if let Some(failure) = failure.as_ref().filter(|_| !states_blocker(blocker)) {
        text = format!("{} → {text}", text::clip(&failure.text, RISK_TOKENS / 2));
    }
    let risk = Item::new(ItemKind::Risk(level), text, turn.reply.at, weight)
        .also_about(&Terms::of(&detail))
        .with_detail(detail);
    items.remove(|old| {
        matches!(old.kind, ItemKind::Risk(_)) && old.slot.is_none() && old.about.same_matter(&risk.about, 0.6)
    });
    items.put(Item { slot: failure.and_then(|failure| failure.slot), ..risk });
    turn.reply_claimed[passages[place]] = true;
}

/// Work that stops without a reply may have stopped at a problem, which the agent's last remark names.
pub(super) fn from_last_remark(items: &mut Items, turn: &Turn) {
    items.take(LAST_REMARK);
    let Some(remark) = turn.exchange.last_remark.as_ref().filter(|_| !turn.is_answered) else { return };
    let remark = Reply::new(&remark.text, remark.at, turn.language);
    if let Some(problem) = remark
        .passages
        .iter()
        .find(|passage| passage.informs() && (states_blocker(passage) || passage.cues.has(Symptom)))
    {
        items.put(
            Item::new(ItemKind::Risk(Grade::Medium), problem.quote(RISK_TOKENS), remark.at, 50)
                .in_slot(LAST_REMARK),
        );
    }
}

/// A risk goes when a later exchange fixes what it is about. A failure that the agent worked around fades.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let is_fixed = turn.reply.opening_cues().has(Fixed) || turn.cues.has(Fixed);
    let is_still_open = turn.reply.passages.iter().any(|passage| passage.cues.any(&[Blocked, Pending]));
    if is_fixed || (turn.delivered() && !is_still_open) {
        let (subject, share) = (turn.subject(), if is_fixed { 0.25 } else { 0.5 });
        // Only a passing run clears failing tests, and only the agent its own note.
        let is_stated = |item: &Item| {
            matches!(item.kind, ItemKind::Risk(_)) && item.by.is_none() && !item.is_in("failed:tests")
        };
        items.remove(|item| {
            is_stated(item) && item.at < turn.exchange.at && item.about.same_matter(&subject, share)
        });
    }
    if turn.is_answered && !turn.exchange.ended_badly && !turn.reply.passages.iter().any(states_blocker) {
        let is_passed_over = |item: &&mut Item| {
            item.is_in(FAILED) && item.at > turn.exchange.at && item.kind == ItemKind::Risk(Grade::Medium)
        };
        for item in items.iter_mut().filter(is_passed_over) {
            (item.kind, item.weight) = (ItemKind::Risk(Grade::Low), 12);
        }
    }
}
