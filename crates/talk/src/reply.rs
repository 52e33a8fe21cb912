//! The agent's reply, as passages that can be quoted on their own.

use std::cell::OnceCell;

use text::lang::{Cue, Cues, Language};
use text::markdown::{self, END_BYTES, Line, ListItem};
use text::terms::{self, Terms};
use text::{secrets, split, tokens};

const ITEM_TOKENS: u32 = 26;

/// A sentence, with the list that it introduces if there is one.
pub struct Passage {
    /// The sentence.
    pub lead: String,
    /// The list.
    pub items: Vec<ListItem>,
    /// What the lead signals.
    pub cues: Cues,
    /// Nobody asks for those of most passages.
    terms: OnceCell<Terms>,
}

impl Passage {
    /// What the lead and the list are about.
    pub fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| {
            Terms::of_all([self.lead.as_str()].into_iter().chain(self.items.iter().map(|item| &*item.text)))
        })
    }

    /// Whether it is a question, and no mere "anything else?".
    pub fn asks(&self) -> bool {
        self.lead.ends_with(['?', '？']) && !self.cues.has(Cue::Courtesy)
    }

    /// Whether it lists options that can be chosen by a number or a letter.
    pub fn is_menu(&self) -> bool {
        self.items.iter().filter(|item| item.label.is_some()).count() >= 2
    }

    /// Whether it has a subject and is more than good manners.
    pub fn informs(&self) -> bool {
        let is_courtesy =
            self.cues.has(Cue::Courtesy) && self.items.is_empty() && terms::specifics(&self.lead) == 0;
        let is_dangling = self.items.is_empty() && self.lead.ends_with([':', '：']) && self.terms().len() < 4;
        !self.lead.ends_with(['?', '？'])
            && !is_courtesy
            && !is_dangling
            && (self.terms().len() >= 2 || (!self.terms().is_empty() && terms::specifics(&self.lead) > 0))
    }

    /// The passage on one line, with as many of its items as fit `limit` tokens.
    pub fn quote(&self, limit: u32) -> String {
        let mut quote = text::clip(&self.lead, limit);
        let share = (limit / self.items.len().max(1) as u32).max(ITEM_TOKENS);
        for (index, item) in self.items.iter().enumerate() {
            let item = text::clip(item.text.trim_end_matches(['.', '。']), share);
            if index > 0 && tokens::estimate(&quote) + tokens::estimate(&item) > limit {
                return quote + "; …";
            }
            let joint = match index {
                0 if quote.is_empty() => "",
                0 if quote.ends_with([':', '：', '?', '？', '.', '。']) => " ",
                0 => ": ",
                _ => "; ",
            };
            quote.extend([joint, &item]);
        }
        quote.trim_end_matches([':', '：']).to_owned()
    }
}

/// A reply of the agent's, with its secrets masked.
#[derive(Default)]
pub struct Reply {
    /// Those of its two ends, if it is long.
    pub passages: Vec<Passage>,
    /// The message that it is.
    pub at: u32,
}

impl Reply {
    /// Reads message number `at`.
    pub fn new(text: &str, at: u32, language: Language) -> Self {
        let mut lines = markdown::lines(&secrets::mask(text::head(text, 40 * END_BYTES)));
        keep_ends(&mut lines);
        let mut drafts: Vec<(String, Vec<ListItem>)> = Vec::new();
        let mut lines = lines.into_iter().peekable();
        while let Some(line) = lines.next() {
            match (line, drafts.last_mut()) {
                (Line::Item(item), Some((_, items))) => items.push(item),
                (Line::Item(item), None) => drafts.push((String::new(), vec![item])),
                (Line::Heading(title), _) if matches!(lines.peek(), Some(Line::Item(_))) => {
                    drafts.push((title, Vec::new()))
                }
                // Under "Limitation" or "Next steps", a plain sentence is one.
                (Line::Heading(title), _) => {
                    if let Some(Line::Prose(prose)) = lines.peek_mut().filter(|_| title.len() <= 48) {
                        *prose = format!("{}: {prose}", title.trim_end_matches([':', '：']));
                    }
                }
                (Line::Prose(prose), _) => {
                    drafts.extend(
                        split::sentences(&prose)
                            .into_iter()
                            .map(|sentence| (sentence.to_owned(), Vec::new())),
                    );
                }
            }
        }
        let passage = |(lead, items): (String, _)| Passage {
            cues: language.cues(&lead),
            lead,
            items,
            terms: OnceCell::new(),
        };
        Self { passages: drafts.into_iter().map(passage).collect(), at }
    }

    /// What the first few sentences signal.
    pub fn opening_cues(&self) -> Cues {
        self.passages.iter().take(2).map(|passage| passage.cues).collect()
    }

    /// Where the question stands with which it ends. One more sentence may follow it.
    pub fn closing_question(&self) -> Option<usize> {
        self.passages.iter().rposition(Passage::asks).filter(|index| self.passages.len() - index <= 2)
    }

    /// The first passage that tells something.
    pub fn lead(&self) -> Option<&Passage> {
        self.passages.iter().find(|passage| passage.informs())
    }

    /// What the first few passages are about.
    pub fn opening_terms(&self) -> Terms {
        let opening = self.passages.iter().filter(|passage| passage.informs()).take(2);
        opening.fold(Terms::default(), |terms, passage| terms.with(passage.terms()))
    }
}

fn keep_ends(lines: &mut Vec<Line>) {
    let fitting = |lines: &mut dyn Iterator<Item = &Line>| {
        let sizes = lines
            .map(|(Line::Heading(text) | Line::Prose(text) | Line::Item(ListItem { text, .. }))| text.len());
        sizes
            .scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size)))
            .take_while(|&sum| sum < END_BYTES)
            .count()
    };
    let (head, tail) = (fitting(&mut lines.iter()), fitting(&mut lines.iter().rev()));
    lines.drain(head..(lines.len() - tail).max(head));
}
