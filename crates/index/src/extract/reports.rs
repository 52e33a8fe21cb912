//! What the agent reports when no person asked: on a heartbeat, a schedule or another agent's message.
//!
//! Reports that repeat collapse into their latest with a count; one that differs keeps its own line.

use text::terms::Terms;
use text::tokens;
use transcript::Origin;

use super::risks::tells_of_trouble;
use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

pub(super) const REPORT: &str = "report:";
const LEAD_TOKENS: u32 = 44;
const SEQUEL_TOKENS: u32 = 29;
/// A lead shorter than this takes the next sentence into its line.
const SHORT_LEAD_TOKENS: u32 = 32;
/// The share of their words, figures aside, that two reports have in common when one repeats the other.
const LIKENESS: f32 = 0.7;

pub(super) fn extract(items: &mut Items, turn: &Turn) {
    turn.exchange.side_effects.iter().for_each(|effect| effect.record(items));
    let source = match turn.exchange.origin {
        Origin::Heartbeat => "heartbeat",
        Origin::Cron => "cron",
        Origin::Process => "process",
        Origin::Agent
            if items.iter().any(|item| item.is_in(Item::RELAYED) && item.at == turn.exchange.at) =>
        {
            "reply"
        }
        Origin::Agent => Item::SUBAGENT,
        Origin::Host | Origin::Person | Origin::Command => return,
    };
    let passages: Vec<_> = turn.free_passages().map(|(_, passage)| passage).take(3).collect();
    let Some((lead, sequels)) = passages.split_first() else { return };
    let sequels: Vec<String> = sequels.iter().map(|passage| passage.quote(SEQUEL_TOKENS)).collect();

    let is_alert = passages.iter().any(|passage| tells_of_trouble(passage));
    let (kind, weight) = match turn.exchange.origin {
        _ if is_alert => (ItemKind::Risk(Grade::High), worth::VITAL),
        // A heartbeat speaks only when it has news.
        origin => (
            ItemKind::Fact { key: source.to_owned(), conf: Grade::Medium },
            if origin == Origin::Heartbeat { worth::VITAL } else { worth::HIGH },
        ),
    };
    let mut report =
        Item::new(kind, lead.quote(LEAD_TOKENS), turn.reply.at, weight).with_detail(sequels.join(" "));

    let wording = |item: &Item| Terms::of_words(&format!("{} {}", item.text, item.detail));
    let words = wording(&report);
    let repeats = |old: &Item| {
        old.is_in(REPORT) && old.kind == report.kind && wording(old).likeness(&words) >= LIKENESS
    };
    if let Some(earlier) = items.take_latest(repeats) {
        report.count += earlier.count;
        report.weight = if is_alert { weight } else { worth::USUAL };
    } else if let [next, rest @ ..] = &sequels[..]
        && tokens::estimate(&report.text) < SHORT_LEAD_TOKENS
    {
        // News opens with what happened and goes on with what follows from it: both are needed to act.
        report.text = format!("{} {next}", report.text);
        report.detail = rest.join(" ");
    }
    report.about = Terms::of(&report.text);
    items.put(report.in_slot(format!("{REPORT}{}", turn.reply.at)));
}
