//! An index that the agent wrote in its own reply, as it does when a person asks for one.
//!
//! Its lines pass the editor's check, with the reply as their source and the ledger as all that was said. They are
//! the agent's word, so none is a rule.

use text::fingerprint;

use super::answer::Answer;
use super::check::Check;
use super::evidence::Trust;
use super::excerpt::{Excerpt, Voice};
use super::line::{Heading, Line};
use crate::extract::{self, Ground, WRITTEN};
use crate::ledger::{Footing, Item, Ledger, Remark, Speaker, worth};

const MAX_LINES: usize = 80;

/// Takes up the lines of the index in a reply that has just been folded, in place of those of an earlier one.
pub(crate) fn take_up(ledger: &mut Ledger, reply: &Remark, speaker: Speaker) {
    let proposed = Answer::in_reply(&reply.text);
    if proposed.is_empty() {
        return;
    }
    let parts = vec![(Voice::Agent, text::head(&reply.text, 64_000).to_owned())];
    let source =
        Excerpt { at: reply.at, time: ledger.items.time, speaker, parts, seal: 0, shelf: ledger.shelf };
    // The reply is the lines' source, and no evidence for them.
    let sources = [&source];
    let mut check = Check::new(&[], &[], ledger.language);
    check.excerpts = &sources;
    for item in ledger.items.iter().chain(ledger.aim.as_ref().map(|aim| &aim.request)) {
        let trust = match item.by.as_deref() {
            Some(Item::PASTED) => Trust::Carried,
            _ if extract::ground(item) == Ground::Output => Trust::Outside,
            _ => Trust::Talk,
        };
        check.evidence.add(&format!("{}\n{}", item.text, item.detail), trust);
    }

    let proposed = proposed.into_iter().filter(|line| line.heading != Heading::Rules).take(MAX_LINES);
    let lines: Vec<Line> =
        proposed.filter_map(|line| check.line(&Line { at: reply.at, ..line }).ok()).collect();
    if !lines.is_empty() {
        ledger.items.remove(|item| item.is_in(WRITTEN));
    }
    for line in lines {
        let by = line.by.clone().or(Some(Item::AGENT.to_owned()));
        let item = Item { by, weight: worth::HIGH, edited: None, is_spare: false, ..line.item() };
        let is_known = ledger.items.iter().any(|other| fingerprint(&other.text) == fingerprint(&item.text));
        match line.heading {
            Heading::Goal if line.by.is_none() => ledger.take_up(item, Footing::Latest),
            Heading::Goal => {}
            _ if is_known => {}
            _ => ledger.items.put(item.in_slot(format!("{WRITTEN}{}", line.text))),
        }
    }
}
