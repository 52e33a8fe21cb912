//! Joins a bare answer to the proposal that it answers.

use text::lang::{Cue, Language};
use text::terms::Terms;
use text::{is_unspaced, tokens};

use super::{Passage, Reply, Sentence};
use crate::ledger::Offer;

const OPTION_TOKENS: u32 = 26;
const QUESTION_TOKENS: u32 = 56;
const MAX_OPTIONS: usize = 9;

/// How a message answers an offer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    No,
    /// It picks the option with this text.
    Choice(String),
}

impl Offer {
    pub(crate) fn of(reply: &Reply, language: Language) -> Option<Self> {
        let passages = &reply.passages[..];
        let is_menu =
            |passage: &Passage| passage.items.iter().filter(|item| item.label.is_some()).count() >= 2;
        let menu = passages.iter().rposition(is_menu).filter(|menu| passages.len() - menu <= 6);
        let is_open = |&index: &usize| {
            passages.len() - index <= 4 || menu.is_some_and(|menu| (index..index + 3).contains(&menu))
        };
        let is_question = |passage: &Passage| passage.asks() && !passage.cues.has(Cue::Courtesy);
        let is_explicit = |passage: &Passage| is_question(passage) && passage.lead.ends_with(['?', '？']);
        let explicit = passages.iter().rposition(is_explicit).filter(is_open);
        let question = explicit.or_else(|| passages.iter().rposition(is_question).filter(is_open));

        let proposal = match (question, menu) {
            (Some(index), _) => with_context(passages, index),
            (None, Some(menu)) => text::clip(passages[menu].lead.trim_end_matches([':', '：']), 16),
            (None, None) => {
                let advice =
                    passages.iter().rfind(|passage| passage.informs() && passage.cues.has(Cue::Recommend));
                advice.or(reply.lead())?.quote(OPTION_TOKENS)
            }
        };
        let items = menu.iter().flat_map(|&menu| &passages[menu].items);
        let options: Vec<(char, String)> = items
            .filter_map(|item| Some((item.label?, text::clip(&item.text, OPTION_TOKENS))))
            .take(MAX_OPTIONS)
            .collect();
        let marked = options.iter().position(|(_, option)| language.cues(option).has(Cue::Recommend));
        let advice = passages.iter().rfind(|passage| passage.cues.has(Cue::Recommend));
        let recommended =
            marked.or_else(|| pointed_at(&options, &Sentence::new(&advice?.lead, language), usize::MAX));
        let lapses = question.is_some_and(|index| passages[index].cues.has(Cue::Offer));
        let titles =
            passages.iter().filter(|passage| is_question(passage)).chain(menu.map(|menu| &passages[menu]));
        let title = titles
            .filter(|title| Terms::of(&title.lead).len() >= 3)
            .min_by_key(|title| (!title.asks(), title.cues.has(Cue::Offer)));
        let subject =
            title.map(|title| text::clip(title.lead.trim_end_matches([':', '：']), 20)).unwrap_or_default();
        Some(Self { proposal, asks: question.is_some(), lapses, subject, options, recommended })
    }

    /// The question with its options, for a to-do that waits on the answer.
    pub(crate) fn question(&self) -> String {
        let options =
            self.options.iter().map(|(label, option)| format!(" {label}) {}", text::clip(option, 10)));
        let is_open_question = Terms::of(&self.proposal).len() < 6;
        self.proposal.clone() + &options.filter(|_| is_open_question).take(4).collect::<String>()
    }

    /// The answer that a message gives, if it gives one.
    pub(crate) fn answer(&self, said: &[Sentence], language: Language) -> Option<Answer> {
        let opening: Vec<Sentence> =
            said.iter().take(2).flat_map(|sentence| sentence.clauses(language)).take(3).collect();
        let first = opening.first().filter(|first| !first.cues.has(Cue::Unsure) && !first.asks())?;
        let chosen = opening
            .iter()
            .find_map(|clause| pointed_at(&self.options, clause, 6))
            .or_else(|| self.named(first).filter(|_| first.tokens <= 8));
        let option = |index: usize| Answer::Choice(self.options[index].1.clone());
        match chosen {
            Some(index) => Some(option(index)),
            None if first.cues.has(Cue::No) => Some(Answer::No),
            None if first.cues.has(Cue::Yes) => Some(self.recommended.map_or(Answer::Yes, option)),
            None => None,
        }
    }

    /// The one option that a short clause names: "the lemon one".
    fn named(&self, clause: &Sentence) -> Option<usize> {
        let shared: Vec<usize> =
            self.options.iter().map(|(_, option)| clause.terms.shared(&Terms::of(option))).collect();
        let most = shared.iter().copied().max().filter(|&most| most > 0 && clause.terms.len() <= most + 1)?;
        let mut best = shared.iter().enumerate().filter(|&(_, &count)| count == most);
        best.next()
            .filter(|_| best.next().is_none() && !clause.cues.any(&[Cue::No, Cue::Forbid]))
            .map(|(index, _)| index)
    }
}

/// The option that a clause of at most `max_words` words points at by its label or its place.
fn pointed_at(options: &[(char, String)], clause: &Sentence, max_words: usize) -> Option<usize> {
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
        is_exact && (max_words == usize::MAX || (Terms::of(&after).is_empty() && clause.terms.len() <= 2))
    };
    let find = |index| options.iter().position(|&(label, _)| is_label(index, label));
    (0..words.len()).find_map(find).filter(|_| words.len() <= max_words)
}

/// "Shall I book it?" means nothing without the sentence before it.
fn with_context(passages: &[Passage], index: usize) -> String {
    let question = &passages[index];
    let mut proposal = match question.lead.ends_with([':', '：']) {
        true => question.quote(QUESTION_TOKENS),
        false => text::clip(&question.lead, QUESTION_TOKENS),
    };
    let context = passages[..index].iter().rev().take(2).find(|passage| passage.informs() || passage.asks());
    if let Some(context) = context.filter(|_| question.terms.len() < 4) {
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
