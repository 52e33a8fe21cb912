//! DONE: delivered requests, in the words with which the agent reported them.

use super::turn::{Turn, same_matter};
use crate::lang::Cue;
use crate::ledger::{Item, Items, Kind};
use crate::text::terms::{self, Terms};
use crate::text::tokens;

const LEAD_TOKENS: u32 = 40;
const DETAIL_TOKENS: u32 = 56;

pub(super) fn extract(items: &mut Items, turn: &mut Turn) {
    let deeds = &turn.exchange.deeds;
    let report = turn.free_passages().take(3).find(|(_, passage)| passage.cues.has(Cue::Done));
    let Some((index, lead)) = report.or_else(|| turn.free_passages().next()).filter(|_| turn.delivered())
    else {
        return deeds.iter().for_each(|deed| deed.record(items));
    };

    // The report stands for the deeds, so it must carry whatever they are known by.
    let mut text = lead.quote(LEAD_TOKENS);
    let mut marks: Vec<&str> = deeds
        .iter()
        .flat_map(|deed| &deed.marks)
        .map(String::as_str)
        .filter(|mark| !text.contains(mark))
        .collect();
    marks.dedup();
    if !marks.is_empty() {
        text = format!("{text} ({})", marks.join(", "));
    }

    let mut claimed = vec![index];
    let mut detail: Vec<String> = Vec::new();
    let is_factual = |text: &str| terms::specifics(text) > 0;
    for (index, passage) in turn.free_passages().filter(|(other, _)| *other != index).take(3) {
        let room = DETAIL_TOKENS.saturating_sub(detail.iter().map(|quote| tokens::estimate(quote)).sum());
        let quote = passage.quote(room);
        if room >= 12 && (is_factual(&quote) || passage.cues.has(Cue::Done)) {
            detail.push(quote);
            claimed.push(index);
        }
    }

    let has_id = deeds.iter().any(|deed| !deed.marks.is_empty());
    let weight = 36
        + 12 * u32::from(!deeds.is_empty())
        + 8 * u32::from(has_id)
        + 2 * terms::specifics(&text).min(4) as u32;
    let item = Item::new(Kind::Done, text, turn.reply.at, weight).with_detail(detail.join(" "));
    if turn.cues.has(Cue::Reverse) {
        fade_undone(items, &turn.subject());
    }
    items.put(item);
    claimed.into_iter().for_each(|index| turn.reply_claimed[index] = true);
}

/// What was undone did happen, but matters much less than what replaced it.
fn fade_undone(items: &mut Items, subject: &Terms) {
    for item in
        items.iter_mut().filter(|item| item.kind == Kind::Done && same_matter(&item.about, subject, 0.4))
    {
        item.weight /= 3;
    }
}
