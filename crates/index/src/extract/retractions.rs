//! What the owner takes back in words, kept for the project.

use text::lang::Cue;

use crate::ledger::{Ledger, Retraction, Speaker};
use crate::talk::Sentence;

const MAX_RETRACTIONS: usize = 16;

pub(super) fn extract(ledger: &mut Ledger) {
    let exchange = &ledger.exchange;
    if !exchange.is_personal() || exchange.speaker != Speaker::Owner {
        return;
    }
    for sentence in Sentence::all(&exchange.prompt, ledger.language) {
        let cues = sentence.cues;
        if sentence.is_own()
            && !sentence.asks()
            && cues.any(&[Cue::Reverse, Cue::Lift])
            && !cues.has(Cue::Once)
        {
            ledger.retractions.truncate(MAX_RETRACTIONS - 1);
            ledger.retractions.insert(
                0,
                Retraction { at: exchange.at, words: sentence.text.to_owned(), lifts: cues.has(Cue::Lift) },
            );
        }
    }
}
