//! RISKS from talk: the blocker with which a reply opens.

use talk::Passage;
use text::lang::Cue::*;

use super::failures::{FAILED, check_of};
use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

const RISK_TOKENS: u32 = 48;

pub(super) fn tells_of_trouble(passage: &Passage) -> bool {
    passage.cues.any(&[Blocked, Failed]) && !passage.cues.any(&[Fixed, Hearsay])
}

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let is_stuck = turn.exchange.ended_badly && !turn.delivered();
    // A failure after which the agent went on, and finished, was worked round. Only a passing run clears a check.
    if !turn.is_cut_off && !is_stuck {
        items.remove(|item| item.is_in(FAILED) && item.at > turn.exchange.at && !is_check(item));
    }
    let is_blocker =
        |lead: &Passage| tells_of_trouble(lead) && (is_stuck || lead.cues.has(Blocked)) && !turn.delivered();
    let mut passages = turn.free_passages();
    let Some((index, blocker)) = passages.next().filter(|(_, lead)| is_blocker(lead)) else {
        return;
    };
    // A blocker's cause or remedy is usually the next sentence.
    let sequel = passages.next().map(|(_, next)| next.quote(RISK_TOKENS)).unwrap_or_default();
    drop(passages);
    let (text, detail) = match blocker.quote(RISK_TOKENS) {
        text if blocker.terms().len() < 4 => {
            (format!("{text} {sequel}").trim_end().to_owned(), String::new())
        }
        text => (text, sequel),
    };
    // The agent's account replaces the raw failure, and takes its slot so that a retry still resolves it.
    let failure = items.take_latest(|item| item.is_in(FAILED) && item.at > turn.exchange.at);
    let level = if failure.is_some() { Grade::High } else { Grade::Medium };
    let risk = Item::new(ItemKind::Risk(level), text, turn.reply.at, worth::VITAL).with_detail(detail);
    items.remove(|old| {
        matches!(old.kind, ItemKind::Risk(_)) && old.by.is_none() && old.about.same_matter(&risk.about, 0.6)
    });
    items.put(Item { slot: failure.and_then(|failure| failure.slot), ..risk });
    turn.reply_claimed[index] = true;
}

fn is_check(item: &Item) -> bool {
    check_of(item).is_some()
}

/// A risk goes when a later exchange fixes what it is about, or when so much work follows that it can't stand
/// in the way. A failure that the agent made nothing of goes with the next call.
pub(super) fn close(items: &mut Items, turn: &Turn) {
    let is_fixed = turn.reply.opening_cues().has(Fixed) || turn.cues.has(Fixed);
    items.remove(|item| {
        // Only the agent closes its own note.
        let is_earlier =
            matches!(item.kind, ItemKind::Risk(_)) && item.by.is_none() && item.at < turn.exchange.at;
        let is_passed =
            turn.delivered() && (turn.exchange.is_long() || item.about.same_matter(turn.subject(), 0.4));
        let is_unremarked = item.is_in(FAILED) && item.weight < worth::VITAL && !is_check(item);
        is_earlier
            && (is_passed
                || (is_unremarked && turn.exchange.calls > 0)
                || (is_fixed && item.about.shared(turn.subject()) >= 2))
    });
}
