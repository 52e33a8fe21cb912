//! ANCHORS from other agents: what comes by `sessions_send` is that agent's word, and binds nobody.

use text::lang::Cue::*;
use text::{secrets, split, tokens};
use transcript::User;

use crate::ledger::{Item, ItemKind, Ledger, worth};

/// A longer message keeps this much of its opening, and as much again of its conditions.
const OPENING_TOKENS: u32 = 100;
const READ_BYTES: usize = 16_000;

pub(super) fn extract(ledger: &mut Ledger, message: &User) {
    let Some(agent) = &message.relayed_by else { return };
    let words = secrets::mask(text::head(&message.text, READ_BYTES));
    let language = ledger.language.detect(&words);
    let (mut kept, mut size) = (Vec::new(), 0);
    for sentence in split::sentences(&words) {
        let sentence = text::clip(sentence, OPENING_TOKENS);
        let is_condition =
            || language.cues(&sentence).any(&[Forbid, Hold, Limit, Demand, Standing, Contrast, No]);
        if size < OPENING_TOKENS || (size < 2 * OPENING_TOKENS && is_condition()) {
            size += tokens::estimate(&sentence);
            kept.push(sentence);
        } else if kept.last().is_some_and(|last| last != "…") {
            kept.push("…".to_owned());
        }
    }
    let request = Item::new(ItemKind::Anchor, kept.join(" "), ledger.messages, worth::VITAL);
    if !request.about.is_empty() {
        let slot = format!("{}{}", Item::RELAYED, request.text);
        ledger.items.put(request.by(Some(&format!("{} {agent}", Item::AGENT))).in_slot(slot));
    }
}
