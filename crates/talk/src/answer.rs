//! Joins a bare answer to the proposal that it answers.

use text::lang::Cue;
use text::terms::Terms;
use text::{is_unspaced, split, tokens};

use crate::Offer;
use crate::{Passage, Reply, Sentence};

const OPTION_TOKENS: u32 = 26;
const QUESTION_TOKENS: u32 = 56;
const MAX_OPTIONS: usize = 9;
/// Options are on offer if they stand within this many passages of a reply's end.
const MENU_REACH: usize = 6;
/// A longer clause is no mere pointing at an option.
const POINTER_WORDS: usize = 6;
/// An item that opens with more terms than this is a statement, and has no name.
const NAME_TERMS: usize = 4;

/// How a message answers an offer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// It accepts.
    Yes,
    /// It refuses.
    No,
    /// It picks the option with this text.
    Choice(String),
}

impl Offer {
    /// What a reply ends by asking or offering, if anything.
    pub fn of(reply: &Reply) -> Option<Self> {
        let passages = &reply.passages[..];
        let menu =
            passages.iter().rposition(Passage::is_menu).filter(|menu| passages.len() - menu <= MENU_REACH);
        let question = reply.closing_question().or_else(|| {
            let introduces = |index: &usize| menu.is_some_and(|menu| (*index..index + 3).contains(&menu));
            passages.iter().rposition(Passage::asks).filter(introduces)
        });
        let title = |passage: &Passage, limit| text::clip(passage.lead.trim_end_matches([':', '：']), limit);
        let proposal = match question {
            Some(index) => with_context(passages, index),
            None => title(&passages[menu?], 16),
        };
        let items = menu.iter().flat_map(|&menu| &passages[menu].items);
        let options = items.filter_map(|item| Some((item.label?, text::clip(&item.text, OPTION_TOKENS))));
        let titles = passages.iter().filter(|passage| passage.asks()).chain(menu.map(|menu| &passages[menu]));
        let subject = titles
            .filter(|passage| Terms::of(&passage.lead).len() >= 3)
            .min_by_key(|passage| !passage.asks());
        Some(Self {
            proposal,
            question: question
                .map(|index| text::clip(&passages[index].lead, QUESTION_TOKENS))
                .unwrap_or_default(),
            is_choice: question.is_some_and(|index| passages[index].cues.has(Cue::Which)),
            subject: subject.map(|passage| title(passage, 20)).unwrap_or_default(),
            options: options.take(MAX_OPTIONS).collect(),
        })
    }

    /// The question with its options, for a to-do that waits on the answer.
    pub fn in_full(&self) -> String {
        let options =
            self.options.iter().map(|(label, option)| format!(" {label}) {}", text::clip(option, 10)));
        let is_open_question = Terms::of(&self.proposal).len() < 6;
        self.proposal.clone() + &options.filter(|_| is_open_question).take(4).collect::<String>()
    }

    /// The answer that a message gives, if it gives one.
    pub fn answer(&self, said: &[Sentence]) -> Option<Answer> {
        let opening: Vec<&Sentence> = said
            .iter()
            .take(2)
            .take_while(|sentence| sentence.is_own())
            .flat_map(Sentence::clauses)
            .take(3)
            .collect();
        let first = opening.first().filter(|first| !first.cues.has(Cue::Unsure) && !first.asks())?;
        let numbered = first
            .text
            .split_once(". ")
            .and_then(|(label, _)| self.options.iter().position(|(own, _)| label.chars().eq([*own])));
        let chosen = numbered
            .filter(|_| self.asks() || !said.iter().any(Sentence::asks))
            .or_else(|| {
                opening
                    .iter()
                    .take(if self.asks() { 3 } else { 1 })
                    .find_map(|clause| pointed_at(&self.options, clause))
            })
            .or_else(|| {
                self.named(first)
                    .filter(|_| first.tokens <= 8 && (self.is_choice || said[0].terms().len() == 1))
            });
        match chosen {
            Some(index) => Some(Answer::Choice(self.options[index].1.clone())),
            None if first.cues.has(Cue::No) => Some(Answer::No),
            None if first.cues.has(Cue::Yes) => Some(Answer::Yes),
            None => None,
        }
    }

    /// The one option that a short clause names: "the lemon one".
    fn named(&self, clause: &Sentence) -> Option<usize> {
        let names = self.options.iter().map(|(_, option)| Terms::of(name_of(option)));
        let shared: Vec<usize> = names
            .map(|name| if name.len() <= NAME_TERMS { clause.terms().shared(&name) } else { 0 })
            .collect();
        // Under no question, a numbered list may be steps or findings, so the clause must say nothing else.
        let spare = usize::from(self.is_choice);
        let most =
            shared.iter().copied().max().filter(|&most| most > 0 && clause.terms().len() <= most + spare)?;
        let mut best = shared.iter().enumerate().filter(|&(_, &count)| count == most);
        best.next()
            .filter(|_| best.next().is_none() && !clause.cues.any(&[Cue::No, Cue::Forbid]))
            .map(|(index, _)| index)
    }
}

/// What an option is called: its first clause.
pub fn name_of(option: &str) -> &str {
    split::clauses(option).first().unwrap_or(&option).trim_end_matches(|c: char| !c.is_alphanumeric())
}

/// The option that a clause points at by its label or its place.
fn pointed_at(options: &[(char, String)], clause: &Sentence) -> Option<usize> {
    let places =
        [(Cue::First, 0), (Cue::Second, 1), (Cue::Third, 2), (Cue::Last, options.len().checked_sub(1)?)];
    if let Some(&(_, index)) =
        places.iter().find(|(cue, index)| clause.cues.has(*cue) && *index < options.len())
    {
        return Some(index);
    }
    let words = clause.text.split(|c: char| c.is_whitespace() || is_unspaced(c));
    let words: Vec<&str> = words
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    // In "2 more things" or "a good idea" the label is only a word; in "go with 2" or "2 please" it stands alone.
    let is_label = |index: usize, label: char| {
        let after = words[index + 1..].join(" ");
        let is_exact = words[index].chars().eq([label])
            || (words.len() == 1 && words[0].eq_ignore_ascii_case(&label.to_string()));
        is_exact && Terms::of(&after).is_empty() && clause.terms().len() <= 2
    };
    let find = |index| options.iter().position(|&(label, _)| is_label(index, label));
    (0..words.len()).find_map(find).filter(|_| words.len() <= POINTER_WORDS)
}

/// "Shall I book it?" means nothing without the sentence before it.
fn with_context(passages: &[Passage], index: usize) -> String {
    let question = &passages[index];
    let mut proposal = match question.lead.ends_with([':', '：']) {
        true => question.quote(QUESTION_TOKENS),
        false => text::clip(&question.lead, QUESTION_TOKENS),
    };
    let context = passages[..index].iter().rev().take(2).find(|passage| passage.informs() || passage.asks());
    if let Some(context) = context.filter(|_| question.terms().len() < 4) {
        let room = 44_u32.saturating_sub(tokens::estimate(&proposal));
        proposal = format!("{} {proposal}", context.quote(room.max(16)));
    }
    // The alternatives may follow the question.
    if let Some(next) =
        passages.get(index + 1).filter(|next| next.informs() && tokens::estimate(&proposal) < 28)
    {
        proposal = format!("{proposal} {}", next.quote(40));
    }
    proposal
}
