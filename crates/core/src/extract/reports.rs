//! What the agent reports when no person asked: on a heartbeat, a schedule or another agent's message.
//!
//! Reports that repeat collapse into their latest with a count; one that differs keeps its own line.

use transcript::Origin;

use super::state::RUNNING;
use super::turn::Turn;

use crate::ledger::{Grade, Item, Items, Kind};
use crate::talk::Offer;
use crate::text::terms::Terms;

const REPORT: &str = "report:";
const REPORT_TOKENS: u32 = 44;

pub(super) fn extract(items: &mut Items, turn: &Turn) {
    let exchange = turn.exchange;
    exchange.deeds.iter().for_each(|deed| deed.record(items));
    items.remove(|item| {
        let handle = item.slot.as_deref().and_then(|slot| slot.strip_prefix(RUNNING));
        exchange.origin != Origin::Cron && handle.is_some_and(|handle| exchange.words.contains(handle))
    });
    let source = match exchange.origin {
        Origin::Heartbeat => "heartbeat",
        Origin::Cron => "cron",
        Origin::Agent => "subagent",
        Origin::Host | Origin::Person | Origin::Command => return,
    };
    let mut passages = turn.free_passages().map(|(_, passage)| passage);
    if let Some(lead) = passages.next() {
        let rest: Vec<_> = passages.take(2).collect();
        let is_alert = rest.iter().chain([&lead]).any(|passage| super::risks::states_blocker(passage));
        let kind = if is_alert {
            Kind::Risk(Grade::High)
        } else {
            Kind::Fact { key: source.to_owned(), conf: Grade::Medium }
        };
        let detail: Vec<String> = rest.iter().map(|passage| passage.quote(REPORT_TOKENS * 2 / 3)).collect();
        let weight = if is_alert || exchange.origin == Origin::Heartbeat { 90 } else { 45 };
        let mut report =
            Item::new(kind, lead.quote(REPORT_TOKENS), turn.reply.at, weight).with_detail(detail.join(" "));
        let shape = |item: &Item| Terms::of_words(&format!("{} {}", item.text, item.detail));
        let wording = shape(&report);
        let repeats =
            |old: &Item| old.is_in(REPORT) && old.kind == report.kind && shape(old).likeness(&wording) >= 0.7;
        if let Some(earlier) = items.take_latest(repeats) {
            report.count += earlier.count;
            report.weight = if is_alert { weight } else { 30 };
        }
        // An alert opens with the news and goes on with what follows from it: both are needed to act.
        if report.count == 1
            && crate::text::tokens::estimate(&report.text) < 32
            && let Some(next) = rest.first()
        {
            report.text = format!("{} {}", report.text, next.quote(REPORT_TOKENS * 2 / 3));
            report.detail = rest.get(1).map(|last| last.quote(REPORT_TOKENS * 2 / 3)).unwrap_or_default();
        }
        items.put(report.in_slot(format!("{REPORT}{}", turn.reply.at)));
    }
    // Another agent's report must not be able to plant a to-do by way of the reply to it.
    if let Some(offer) = Offer::of(&turn.reply, turn.language).filter(|_| exchange.origin != Origin::Agent) {
        super::questions::extract(items, &offer, turn.reply.at);
    }
}
