//! One sentence of a person's message.

use std::cell::OnceCell;

use text::lang::{Cue, Cues, Language};
use text::terms::Terms;
use text::{split, tokens};

use crate::pastes;
use crate::{Authorship, Stretch};

/// A longer sentence that starts with "what" or "who" and has no question mark is likelier a statement.
const QUESTION_TOKENS: u32 = 14;

/// A sentence and what it signals.
pub struct Sentence<'a> {
    /// Its words.
    pub text: &'a str,
    /// The stretch that it is a slice of.
    pub stretch: &'a Stretch,
    /// What it signals, outside quotation marks.
    pub cues: Cues,
    /// Its size.
    pub tokens: u32,
    language: Language,
    terms: OnceCell<Terms>,
    /// None if it is one clause.
    clauses: OnceCell<Vec<Self>>,
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str, stretch: &'a Stretch, language: Language) -> Self {
        let (cues, tokens) = (language.cues(&pastes::unquoted(text)), tokens::estimate(text));
        Self { text, stretch, cues, tokens, language, terms: OnceCell::new(), clauses: OnceCell::new() }
    }

    /// The sentences that the sender may have written.
    pub fn all(prompt: &'a [Stretch], language: Language) -> Vec<Self> {
        let written = prompt.iter().filter(|stretch| stretch.authorship != Authorship::Pasted);
        let read = |stretch: &'a Stretch| {
            split::thoughts(&stretch.text).into_iter().map(move |text| Self::new(text, stretch, language))
        };
        written.flat_map(read).collect()
    }

    /// What it is about.
    pub fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| Terms::of(self.text))
    }

    /// Its clauses, each read as if it stood alone.
    pub fn clauses(&self) -> &[Self] {
        let clauses = self.clauses.get_or_init(|| {
            let clauses = split::clauses(self.text).into_iter().filter(|clause| *clause != self.text);
            clauses.map(|clause| Self::new(clause, self.stretch, self.language)).collect()
        });
        if clauses.is_empty() { std::slice::from_ref(self) } else { clauses }
    }

    /// Whether the sender surely wrote it.
    pub fn is_own(&self) -> bool {
        self.stretch.authorship == Authorship::Own
    }

    /// Whether it runs on into the next: nothing was left out between them, and no document may end there.
    pub fn adjoins(&self, next: &Self) -> bool {
        std::ptr::eq(self.stretch, next.stretch)
            && (self.is_own() || !split::stretch(&self.stretch.text, self.text, next.text).contains("\n\n"))
    }

    /// Whether it is a question, with a mark or without.
    pub fn asks(&self) -> bool {
        self.text.trim_end_matches([')', '）', '!', '！']).ends_with(['?', '？'])
            || (self.cues.has(Cue::Question) && self.tokens <= QUESTION_TOKENS)
    }

    /// Whether it is only thanks, a greeting or a nod.
    pub fn is_chatter(&self) -> bool {
        let is_pleasantry = self.cues.any(&[Cue::Thanks, Cue::Chatter]) && self.terms().len() <= 1;
        (is_pleasantry || (self.cues.has(Cue::Yes) && self.terms().is_empty())) && self.tokens <= 6
    }
}
