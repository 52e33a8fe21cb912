//! One sentence of a person's message.

use text::lang::{Cue, Cues, Language};
use text::terms::Terms;
use text::{split, tokens};

/// More sentences than this are a document, whoever typed it.
const MAX_SENTENCES: usize = 200;
/// A longer sentence that starts with "what" or "who" and has no question mark is likelier a statement.
const QUESTION_TOKENS: u32 = 14;
const RUN_ON_TOKENS: u32 = 64;
const THOUGHT_TOKENS: u32 = 42;

/// A sentence and what it signals.
pub(crate) struct Sentence<'a> {
    pub(crate) text: &'a str,
    pub(crate) cues: Cues,
    pub(crate) terms: Terms,
    pub(crate) tokens: u32,
}

impl<'a> Sentence<'a> {
    pub(crate) fn new(text: &'a str, language: Language) -> Self {
        Self { text, cues: language.cues(text), terms: Terms::of(text), tokens: tokens::estimate(text) }
    }

    /// The sentences of a message. One that runs on, as dictated speech does, is cut into its thoughts.
    pub(crate) fn all(text: &'a str, language: Language) -> Vec<Self> {
        let sentences = split::sentences(text).into_iter().map(|sentence| Self::new(sentence, language));
        sentences.flat_map(|sentence| sentence.thoughts(language)).take(MAX_SENTENCES).collect()
    }

    fn thoughts(self, language: Language) -> Vec<Self> {
        if self.tokens <= RUN_ON_TOKENS {
            return vec![self];
        }
        let clauses = self.clauses(language);
        let (mut thoughts, mut first, mut size) = (Vec::new(), 0, 0);
        for (last, clause) in clauses.iter().enumerate() {
            size += clause.tokens;
            let ends = |next: &Self| {
                size + next.tokens > THOUGHT_TOKENS || (size >= 10 && next.cues.has(Cue::Segue))
            };
            if clauses.get(last + 1).is_none_or(ends) {
                thoughts
                    .push(Self::new(split::stretch(self.text, clauses[first].text, clause.text), language));
                (first, size) = (last + 1, 0);
            }
        }
        thoughts
    }

    /// The clauses of this sentence, each read as if it stood alone.
    pub(crate) fn clauses(&self, language: Language) -> Vec<Self> {
        split::clauses(self.text)
            .into_iter()
            .take(MAX_SENTENCES)
            .map(|clause| Self::new(clause, language))
            .collect()
    }

    pub(crate) fn asks(&self) -> bool {
        self.text.trim_end_matches([')', '）', '!', '！']).ends_with(['?', '？'])
            || (self.cues.has(Cue::Question) && self.tokens <= QUESTION_TOKENS)
    }

    /// Whether it is only thanks, a greeting or a noise.
    pub(crate) fn is_chatter(&self) -> bool {
        self.terms.is_empty() || (self.terms.len() <= 2 && self.cues.any(&[Cue::Thanks, Cue::Chatter]))
    }

    /// The sentence if it fits `limit` tokens, else the run of its clauses that fits and is worth most.
    pub(crate) fn excerpt(&self, limit: u32, language: Language, worth: impl Fn(&Sentence) -> i32) -> String {
        if self.tokens <= limit {
            return text::one_line(self.text);
        }
        let clauses = self.clauses(language);
        let values: Vec<i32> =
            clauses.iter().map(|clause| 16 * worth(clause) - clause.tokens as i32 / 2).collect();
        let mut best = (i32::MIN, 0, 0);
        for first in 0..clauses.len() {
            let (mut value, mut size) = (0, 0);
            for last in first..clauses.len() {
                (value, size) = (value + values[last], size + clauses[last].tokens);
                if size > limit && last > first {
                    break;
                }
                if value > best.0 {
                    best = (value, first, last);
                }
            }
        }
        let (_, first, last) = best;
        let run = split::stretch(self.text, clauses[first].text, clauses[last].text);
        let quote = text::clip(run.trim_end_matches([',', '，', ';', '；', '-', ' ']), limit + limit / 2);
        let is_cut = last + 1 < clauses.len() && !quote.ends_with('…');
        format!("{}{quote}{}", if first > 0 { "…" } else { "" }, if is_cut { "…" } else { "" })
    }
}
