//! What the owner takes back in words, kept for the project.

use text::lang::{Cue, Cues};
use text::split;
use text::terms::Terms;

use crate::ledger::{Ledger, Retraction, Speaker};

const MAX_RETRACTIONS: usize = 16;

pub(super) fn extract(ledger: &mut Ledger) {
    let exchange = &ledger.exchange;
    if !exchange.is_personal() || exchange.speaker != Speaker::Owner {
        return;
    }
    let words = text::head(&exchange.words, 600);
    let statements = split::sentences(words).into_iter().filter(|sentence| !sentence.ends_with(['?', '？']));
    let cues: Cues = statements.map(|sentence| ledger.language.cues(sentence)).collect();
    if cues.any(&[Cue::Reverse, Cue::Lift]) && !cues.has(Cue::Once) {
        let retraction = Retraction { at: exchange.at, about: Terms::of(words), lifts: cues.has(Cue::Lift) };
        ledger.retractions.truncate(MAX_RETRACTIONS - 1);
        ledger.retractions.insert(0, retraction);
    }
}
