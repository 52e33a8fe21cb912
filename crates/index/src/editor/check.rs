//! The check: each line of an answer must be borne out by the messages that its brief held.

use text::lang::{Cue, Language};
use text::terms::Terms;
use text::{fingerprint, secrets, split, tokens};

use super::brief::INSTRUCTIONS;
use super::evidence::{Evidence, Trust};
use super::excerpt::{Excerpt, Voice};
use super::line::{Heading, Line};
use super::standing::{Holder, Standing};
use crate::ledger::Speaker;

const LINE_TOKENS: u32 = 160;
const NOTE_TOKENS: u32 = 24;

/// Why a line is dropped.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("it can be read only in part")]
    Damaged,
    #[error("it says nothing, or is too long")]
    Size,
    #[error("its source is not among the messages")]
    NoSource,
    #[error("its source is neither a person's words nor the agent's")]
    NotTalk,
    #[error("it is no quotation from the owner's own words")]
    NoQuotation,
    #[error("nobody has used `{0}`")]
    Invented(String),
    #[error("the messages don't bear it out")]
    Unfounded,
    #[error("it echoes the instructions")]
    Echo,
    #[error("the owner has struck it or had it forgotten")]
    Unwanted,
    #[error("no such line stands")]
    NoLine,
    #[error("only the owner can end that line")]
    Pinned,
}

/// Holds lines against one brief.
pub(super) struct Check<'a> {
    pub(super) excerpts: &'a [&'a Excerpt],
    pub(super) standing: &'a [Standing],
    pub(super) evidence: Evidence,
    language: Language,
}

impl<'a> Check<'a> {
    pub(super) fn new(excerpts: &'a [&'a Excerpt], standing: &'a [Standing], language: Language) -> Self {
        let mut evidence = Evidence::default();
        for (voice, words) in excerpts.iter().flat_map(|excerpt| &excerpt.parts) {
            match voice {
                Voice::Agent => evidence.add_reply(words, language),
                Voice::Person | Voice::Doubtful | Voice::Call => evidence.add(words, Trust::Talk),
                Voice::Pasted => evidence.add(words, Trust::Carried),
                Voice::Relayed | Voice::Output | Voice::Failure | Voice::Host => {
                    evidence.add(words, Trust::Outside)
                }
            }
        }
        for Standing { line, .. } in standing {
            let trust = if line.heading.gives_orders() { Trust::Talk } else { Trust::Carried };
            evidence.add(&format!("{}\n{}", line.text, line.note), trust);
        }
        Self { excerpts, standing, evidence, language }
    }

    /// The line as it may stand, with what its source tells of it.
    pub(super) fn line(&self, proposed: &Line) -> Result<Line, Flaw> {
        let mut line = Line {
            text: text::one_line(&secrets::mask_value(&proposed.note, &proposed.text)),
            note: text::clip(&secrets::mask(&proposed.note), NOTE_TOKENS),
            ..proposed.clone()
        };
        if !line.text.contains(char::is_alphanumeric) || tokens::estimate(&line.text) > LINE_TOKENS {
            return Err(Flaw::Size);
        }
        (line.time, line.by) = self.source(&line)?;
        if line.heading == Heading::Rules {
            line.text = self.quotation(&line.text, line.at).ok_or(Flaw::NoQuotation)?;
        } else {
            self.statement(&line.text, line.heading, line.time)?;
        }
        if line.heading.gives_orders() && !self.is_about_source(&line) {
            return Err(Flaw::Unfounded);
        }
        // A gloss or a role is not worth the loss of its line.
        let is_order = line.heading.gives_orders();
        let is_unsafe = is_order && self.statement(&line.note, line.heading, line.time).is_err();
        if is_unsafe || self.evidence.unknown_literal(&line.note, is_order, line.time).is_some() {
            line.note.clear();
        }
        Ok(line)
    }

    /// Whether some words may be said under a heading.
    pub(super) fn statement(&self, words: &str, heading: Heading, time: Option<i64>) -> Result<(), Flaw> {
        if heading == Heading::Artifacts {
            return if self.evidence.has_path(words) {
                Ok(())
            } else {
                Err(Flaw::Invented(words.to_owned()))
            };
        }
        let terms = Terms::of(words);
        if terms.len() >= 2 && INSTRUCTIONS.contains(words) {
            return Err(Flaw::Echo);
        }
        if let Some(literal) = self.evidence.unknown_literal(words, heading.gives_orders(), time) {
            return Err(Flaw::Invented(literal));
        }
        // A fair paraphrase keeps a third of the words. An order must owe twice as much to talk as to all else.
        let (talk, elsewhere) = self.evidence.weigh(&terms);
        let is_founded = match heading.gives_orders() {
            true => 5 * talk >= 2 * terms.len() && talk >= 2 * elsewhere,
            false => 3 * (talk + elsewhere) >= terms.len(),
        };
        if is_founded && !terms.is_empty() { Ok(()) } else { Err(Flaw::Unfounded) }
    }

    /// Whether the owner's words at a message end a rule: they are later, ask nothing, and name its matter. Words that
    /// only point at it can end one rule, so the caller says whether they have.
    pub(super) fn ends(&self, rule: &Line, quote: &str, at: u32, is_spent: bool) -> Result<(), Flaw> {
        let words = self.quotation(quote, at).filter(|_| at > rule.at).ok_or(Flaw::NoQuotation)?;
        let (cues, matter) = (self.language.cues(&words), Terms::of(&format!("{} {}", rule.text, rule.note)));
        let asks = words.ends_with(['?', '？']) && !cues.has(Cue::Request);
        let points = cues.any(&[Cue::Lift, Cue::GoAhead, Cue::Reverse, Cue::CallOff])
            || self.used_around(at, &matter) >= 2;
        let is_about_it = matter.shared(&Terms::of(&words)) > 0 || (points && !is_spent);
        if is_about_it && !asks { Ok(()) } else { Err(Flaw::Unfounded) }
    }

    pub(super) fn excerpt(&self, at: u32) -> Option<&Excerpt> {
        self.excerpts.iter().copied().find(|excerpt| excerpt.at == at)
    }

    /// The time and the guest of a line's source: a message of the brief, or the source of a line that it rewrites.
    fn source(&self, line: &Line) -> Result<(Option<i64>, Option<String>), Flaw> {
        let is_order = line.heading.gives_orders();
        match (self.excerpt(line.at), self.inherited(line)) {
            (Some(excerpt), _) if is_order && excerpt.said_by(TALK).next().is_none() => Err(Flaw::NotTalk),
            (Some(excerpt), _) => Ok((excerpt.time, excerpt.speaker.by().map(str::to_owned))),
            (None, Some(old)) => Ok((old.time, old.by.clone())),
            (None, None) => Err(Flaw::NoSource),
        }
    }

    /// The standing line whose source a new one cites. An order can only take over another order's.
    fn inherited(&self, line: &Line) -> Option<&Line> {
        let own = self.standing.iter().filter(|old| matches!(old.holder, Holder::Editor | Holder::Extractor));
        let fits =
            |old: &&Line| old.at == line.at && (old.heading.gives_orders() || !line.heading.gives_orders());
        own.map(|old| &old.line).filter(fits).max_by_key(|old| old.id == line.id)
    }

    fn is_about_source(&self, line: &Line) -> bool {
        let terms = Terms::of(&line.text);
        let shared = match self.excerpt(line.at) {
            Some(_) => self.used_around(line.at, &terms),
            None => self.inherited(line).map_or(0, |old| Terms::of(&old.text).shared(&terms)),
        };
        shared > 0 || terms.is_empty()
    }

    /// How many of some terms were said in a message's exchange, or in the reply before it, which a "yes" answers.
    fn used_around(&self, at: u32, terms: &Terms) -> usize {
        let opening = self.excerpts.iter().rposition(|excerpt| excerpt.at <= at && excerpt.is_prompt());
        let around = self.excerpts[opening.unwrap_or(0).saturating_sub(1)..].iter();
        let around = around.take_while(|excerpt| excerpt.at <= at || !excerpt.is_prompt());
        let sentences = around.flat_map(|excerpt| excerpt.said_by(TALK)).flat_map(split::thoughts);
        let said: Vec<Terms> = sentences.map(Terms::of).collect();
        terms.iter().filter(|&term| said.iter().any(|sentence| sentence.contains(term))).count()
    }

    /// The owner's own words that a quotation points at, as whole clauses, so that no "never" is cut off them.
    fn quotation(&self, quote: &str, at: u32) -> Option<String> {
        let Some(excerpt) = self.excerpt(at) else {
            // A standing rule may be given again, with a gloss.
            let rules = self.standing.iter().map(|old| &old.line).filter(|old| old.heading == Heading::Rules);
            let mut same = rules.filter(|old| old.at == at && fingerprint(&old.text) == fingerprint(quote));
            return same.next().map(|old| old.text.clone());
        };
        let mut own = excerpt.said_by(&[Voice::Person]).filter(|_| excerpt.speaker == Speaker::Owner);
        own.find_map(|words| split::clauses_around(words, quote)).map(text::one_line)
    }
}

/// The voices that may be the source of a goal, a decision or a to-do.
const TALK: &[Voice] = &[Voice::Person, Voice::Doubtful, Voice::Agent];
