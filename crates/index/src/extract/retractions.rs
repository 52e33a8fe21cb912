//! What the owner takes back in words, kept for the project.

use talk::{Retraction, Sentence, Undoing};
use text::lang::Cue;

use crate::ledger::{Ledger, Speaker};

const MAX_RETRACTIONS: usize = 16;
const KINDS: [(Cue, Undoing); 3] =
    [(Cue::Lift, Undoing::Lift), (Cue::CallOff, Undoing::CallOff), (Cue::Reverse, Undoing::Reversal)];

pub(super) fn extract(ledger: &mut Ledger) {
    let exchange = &ledger.exchange;
    if !exchange.is_personal() || exchange.speaker != Speaker::Owner {
        return;
    }
    for sentence in Sentence::all(&exchange.prompt, ledger.language) {
        let kind = KINDS.iter().find(|(cue, _)| sentence.cues.has(*cue));
        if let Some(&(_, kind)) =
            kind.filter(|_| sentence.is_own() && !sentence.asks() && !sentence.cues.has(Cue::Once))
        {
            ledger.retractions.truncate(MAX_RETRACTIONS - 1);
            ledger
                .retractions
                .insert(0, Retraction { at: exchange.at, words: sentence.text.to_owned(), kind });
        }
    }
}
