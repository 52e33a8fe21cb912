//! STATE: what the agent says that it found. `conf` is medium if it used tools, and low if not.

use talk::Reply;
use text::lang::Cue;
use text::terms::{self, Terms};
use text::tokens;

use super::turn::Turn;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

const VALUE_TOKENS: u32 = 44;
/// The slot of the latest diagnosis.
const CAUSE: &str = "cause";
const MAX_PER_REPLY: usize = 3;
/// More names and figures than this make a passage no better.
const RICH: usize = 4;
/// Without one of these, a remark holds nothing for [`from_remark`].
pub(super) const IN_PASSING: [Cue; 2] = [Cue::Retract, Cue::Cause];

/// The cause of a fault, which the agent tends to name in passing, and a claim that it takes back.
pub(super) fn from_remark(items: &mut Items, remark: &Reply) {
    let from = |cue| remark.passages.iter().skip_while(move |passage| !passage.cues.has(cue)).take(2);
    let fact = |key: &str, text| {
        Item::new(ItemKind::Fact { key: key.to_owned(), conf: Grade::Medium }, text, remark.at, worth::HIGH)
    };
    let retraction: Vec<String> = from(Cue::Retract).map(|passage| passage.quote(VALUE_TOKENS)).collect();
    if !retraction.is_empty() {
        // Which claim it means can't be told, so none of its last ones stands.
        let is_claim = |item: &Item| {
            matches!(item.kind, ItemKind::Fact { conf, .. } if conf != Grade::High) && item.by.is_none()
        };
        let latest = items.iter().filter(|item| is_claim(item)).map(|item| item.turn).max();
        let correction = fact("correction", retraction.join(" "));
        items.remove(|item| {
            is_claim(item) && (Some(item.turn) == latest || item.about.same_matter(&correction.about, 0.3))
        });
        items.put(correction);
    } else if let Some(cause) = from(Cue::Cause).find(|passage| {
        passage.informs() && !passage.cues.has(Cue::Courtesy) && terms::specifics(&passage.lead) > 0
    }) {
        items.put(fact(CAUSE, cause.quote(VALUE_TOKENS)).in_slot(CAUSE));
    }
}

/// The passages of a closing reply that hold the most names and figures.
pub(super) fn from_reply(items: &mut Items, turn: &Turn) {
    from_remark(items, &turn.reply);
    let is_looked_up = turn.exchange.calls > 0;
    let (source, conf) = if is_looked_up { ("finding", Grade::Medium) } else { ("remark", Grade::Low) };
    for (place, quote) in richest(items, turn).iter().enumerate() {
        let label = label(quote);
        let (key, value) = label.unwrap_or((source, quote));
        let worth = if place == 0 && is_looked_up { worth::USUAL } else { worth::MINOR };
        let fact = Item::new(ItemKind::Fact { key: key.to_owned(), conf }, value, turn.reply.at, worth);
        // "The queue holds 12 jobs" outdates "The queue holds 40 jobs".
        let words = Terms::of_words(quote);
        items.remove(|old| {
            let could_be =
                matches!(old.kind, ItemKind::Fact { .. }) && old.slot.is_none() && old.at != fact.at;
            could_be && old.about.shared(&words) >= 2 && Terms::of_words(&old.text).same_matter(&words, 0.7)
        });
        items.put(Item { slot: label.map(|(key, _)| format!("label:{}", key.to_lowercase())), ..fact });
    }
}

/// The opening passage, then those with the most names and figures, as far as no item has them.
fn richest(items: &Items, turn: &Turn) -> Vec<String> {
    // Options, advice and what others say are not its findings.
    let told = turn.free_passages_that(|passage| {
        !passage.is_menu() && !passage.cues.any(&[Cue::Retract, Cue::Recommend, Cue::Hearsay])
    });
    let mut quotes: Vec<(usize, String)> = Vec::new();
    for (index, passage) in told {
        let quote = passage.quote(VALUE_TOKENS);
        let specifics = terms::specifics(&quote);
        if specifics > 0 && !items.iter().any(|item| item.at == turn.reply.at && item.text.contains(&quote)) {
            let richness = if index == 0 { RICH } else { specifics.min(RICH) };
            quotes.insert(quotes.partition_point(|(other, _)| *other >= richness), (richness, quote));
        }
        if quotes.get(MAX_PER_REPLY - 1).is_some_and(|(richness, _)| *richness == RICH) {
            break;
        }
    }
    quotes.into_iter().take(MAX_PER_REPLY).map(|(_, quote)| quote).collect()
}

/// The two halves of `Total pages: 272`.
fn label(statement: &str) -> Option<(&str, &str)> {
    let (label, value) = statement.split_once(": ").or_else(|| statement.split_once('：'))?;
    (tokens::estimate(label) <= 5 && !Terms::of_words(label).is_empty()).then_some((label, value))
}
