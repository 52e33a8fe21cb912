//! What is kept of a prompt until its exchange is over.

use text::lang::{Cue, Language};
use text::{secrets, split};
use transcript::Contents;

use crate::pastes;
use crate::{Authorship, Stretch};

/// This much is kept of each end of a long text.
const END_BYTES: usize = 1500;
/// Of a paste only the start is, by which it can be known.
const PASTE_BYTES: usize = 600;
/// From between the ends, this many sentences that sound like rules.
const MAX_PICKED: usize = 12;

/// The stretches of a prompt, masked.
pub fn stretches(contents: &Contents, language: Language) -> Vec<Stretch> {
    let mut stretches = pastes::stretches(&secrets::mask(&contents.own), language);
    let carried = secrets::mask(text::head(&contents.carried, 2 * PASTE_BYTES));
    stretches
        .extend((!carried.is_empty()).then_some(Stretch { text: carried, authorship: Authorship::Pasted }));
    stretches
}

/// The same, cut to a few pages. All of it is read.
pub fn read(contents: &Contents, language: Language) -> Vec<Stretch> {
    let stretches = stretches(contents, language);
    let is_paste = |stretch: &Stretch| stretch.authorship == Authorship::Pasted;
    let written: usize =
        stretches.iter().filter(|stretch| !is_paste(stretch)).map(|stretch| stretch.text.len()).sum();
    let middle = END_BYTES..written.saturating_sub(END_BYTES);
    let (mut kept, mut offset, mut picked) = (Vec::new(), 0, 0);
    for stretch in &stretches {
        let part = |text: &str| Stretch { text: text.to_owned(), ..*stretch };
        if is_paste(stretch) {
            kept.extend((!kept.iter().any(is_paste)).then(|| part(text::head(&stretch.text, PASTE_BYTES))));
            continue;
        }
        let mut is_kept = |sentence: &str| {
            let start =
                offset + split::stretch(&stretch.text, &stretch.text[..0], sentence).len() - sentence.len();
            if !middle.contains(&start) || !middle.contains(&(start + sentence.len())) {
                return true;
            }
            let is_picked = picked < MAX_PICKED && language.cues(sentence).any(&[Cue::Standing, Cue::Hold]);
            picked += usize::from(is_picked);
            is_picked
        };
        let sentences: Vec<(&str, bool)> =
            split::thoughts(&stretch.text).into_iter().map(|text| (text, is_kept(text))).collect();
        for run in sentences.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
            kept.push(part(split::stretch(&stretch.text, run[0].0, run[run.len() - 1].0)));
        }
        offset += stretch.text.len();
    }
    kept
}
