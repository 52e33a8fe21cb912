//! Finds the words with which the owner settles how something is to be.
//!
//! People seldom say "I decide". They say "it should be red", "can we keep the old one?" or just "A5". Wording alone
//! can't tell these from a request or a complaint, so the agent's side of the exchange must bear it out.

use std::ops::Range;

use talk::{Answer, Offer, Sentence};
use text::lang::Cue::*;
use text::terms::Terms;

use super::turn::{TERSE_TERMS, Turn};

/// The first sentence that settles something, with the statements around it.
pub(super) fn find(turn: &Turn) -> Option<Range<usize>> {
    turn.free_runs().into_iter().filter(|_| turn.is_owners()).find_map(|run| {
        let index = run.clone().find(|&index| settles(turn, index))?;
        let is_apart = |other: &usize| turn.said[*other].asks();
        let start = (run.start..index).rfind(is_apart).map_or(run.start, |question| question + 1);
        Some(start..(index + 1..run.end).find(is_apart).unwrap_or(run.end))
    })
}

fn settles(turn: &Turn, index: usize) -> bool {
    let sentence = &turn.said[index];
    let cues = sentence.cues;
    if !sentence.is_own() || sentence.is_chatter() || cues.any(&[Once, Paste, Forwarded]) {
        return false;
    }
    let signs = Signs::of(turn, sentence, index == 0);
    let is_suggestion = cues.has(Steer)
        && cues.has(Request)
        && turn.exchange.wrote
        && (signs.is_agreed || turn.offer.is_some());
    let is_refusal = cues.any(&[No, Forbid]) && turn.terms.len() >= 2;
    match () {
        () if sentence.asks() && !is_suggestion => false,
        () if !turn.is_brief() && !signs.meets_choice => cues.has(Choose) && signs.is_agreed,
        () if cues.has(Choose) || (signs.is_plain && signs.names_choice) => true,
        () if is_refusal && (signs.meets_question || !turn.is_answered) => true,
        () if cues.any(&[Steer, No, Forbid, Reverse]) && signs.bear_out_steering() => true,
        () => signs.bear_out_statement(turn),
    }
}

/// What speaks for a sentence, beside its wording.
struct Signs {
    /// It follows a question of the agent's, and one that asks for a choice.
    meets_question: bool,
    meets_choice: bool,
    /// It opens with a word or two from such a question, or the agent says what has been chosen.
    names_choice: bool,
    /// The agent says that it agrees.
    is_agreed: bool,
    /// The agent changes something.
    is_applied: bool,
    /// The reply repeats a word of it, and a figure.
    is_repeated: bool,
    has_value: bool,
    /// It sets one thing against another, beyond a bare "no".
    contrasts: bool,
    /// It asks for nothing.
    is_plain: bool,
}

impl Signs {
    fn of(turn: &Turn, sentence: &Sentence, is_first: bool) -> Self {
        let is_open = is_first && turn.answer != Some(Answer::Yes);
        let question = turn.offer.as_ref().filter(|offer| offer.asks() && is_open);
        let repeats = |terms: &Terms| turn.reply.lead().is_some_and(|lead| lead.terms().shared(terms) > 0);
        let clauses = sentence.clauses();
        let opening = clauses[0].terms();
        let is_option = |offer: &Offer| {
            offer.is_choice && opening.len() < TERSE_TERMS && opening.shared(&Terms::of(&offer.proposal)) > 0
        };
        Self {
            names_choice: question.is_some_and(is_option) || (is_open && turn.uptake().has(Choose)),
            meets_question: question.is_some(),
            meets_choice: question.is_some_and(|offer| offer.is_choice),
            is_agreed: turn.uptake().any(&[Agreed, Noted, Swapped]),
            is_applied: turn.exchange.wrote || turn.acted_at_once(),
            is_repeated: repeats(sentence.terms()),
            has_value: repeats(&Terms::of_numbers(sentence.text)),
            contrasts: clauses.iter().any(|clause| clause.cues.has(Contrast) && !clause.cues.has(No)),
            is_plain: !sentence.asks() && !sentence.cues.has(Request),
        }
    }

    /// Words that steer need the agent's agreement and one more sign, or else three.
    fn bear_out_steering(&self) -> bool {
        let others = [
            self.meets_choice,
            self.is_applied,
            self.has_value,
            self.contrasts,
            self.is_plain && self.is_repeated,
        ];
        let count = others.into_iter().filter(|sign| *sign).count();
        count >= if self.is_agreed { 1 } else { 3 }
    }

    /// Other words must be taken up at once, and must give a value, answer a question or rule something out. After
    /// a "not" that leads to an edit, they were likelier a complaint.
    fn bear_out_statement(&self, turn: &Turn) -> bool {
        let answers = (self.meets_choice && self.is_applied) || (self.meets_question && self.is_repeated);
        let rules_out = self.contrasts && self.is_repeated && !turn.exchange.wrote;
        self.is_plain && (self.is_agreed || turn.acted_at_once()) && (self.has_value || answers || rules_out)
    }
}
