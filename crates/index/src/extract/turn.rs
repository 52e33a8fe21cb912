//! A finished exchange, read once for all the extractors.

use std::cell::OnceCell;

use text::lang::{Cue, Cues, Language};
use text::split;
use text::terms::{self, Terms};

use crate::ledger::{Exchange, Ledger, Offer, Remark};
use crate::talk::{Answer, Passage, Reply, Sentence};

const REPORT_TOKENS: u32 = 44;
const BRIEF_TOKENS: u32 = 64;
/// The strength from which a sentence is a rule. A weaker one is kept as an anchor.
pub(super) const RULE_STRENGTH: i32 = 10;

/// An exchange, with its talk parsed.
pub(super) struct Turn<'a> {
    pub(super) exchange: &'a Exchange,
    pub(super) language: Language,
    /// The sentences of the prompt.
    pub(super) said: Vec<Sentence<'a>>,
    /// What they signal, and what they are about, taken together.
    pub(super) cues: Cues,
    pub(super) terms: Terms,
    /// What the agent had proposed before the prompt, and how the prompt answers it.
    pub(super) offer: Option<Offer>,
    pub(super) answer: Option<Answer>,
    /// The closing reply; empty if there was none.
    pub(super) reply: Reply,
    pub(super) is_answered: bool,
    /// How the agent first responded to the prompt: its first remark, or else the closing reply's opening.
    pub(super) echo: Terms,
    pub(super) echo_cues: Cues,
    pub(super) echo_text: Option<String>,
    /// How strongly each sentence reads as a rule, once the rules have weighed them.
    pub(super) strengths: Vec<i32>,
    /// Which sentences of the prompt, and which passages of the reply, an extractor has already quoted.
    pub(super) said_claimed: Vec<bool>,
    pub(super) reply_claimed: Vec<bool>,
    /// For each passage that has been weighed as a report, its merit wherever it stands.
    merits: Vec<OnceCell<i32>>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(ledger: &Ledger, exchange: &'a Exchange, closing: Option<&Remark>) -> Self {
        let language = ledger.language;
        let read = |remark: &Remark| Reply::new(&remark.text, remark.at, language);
        let said = Sentence::all(&exchange.words, language);
        let reply = closing.map(read).unwrap_or_default();
        let first = exchange.first_remark.as_ref().map(read);
        let first = first.as_ref().unwrap_or(&reply);
        Self {
            exchange,
            language,
            strengths: Vec::new(),
            cues: said.iter().map(|sentence| sentence.cues).collect(),
            terms: Terms::of(&exchange.words),
            answer: ledger.offer.as_ref().and_then(|offer| offer.answer(&said, language)),
            offer: ledger.offer.clone(),
            is_answered: closing.is_some(),
            echo: first.opening_terms(),
            echo_cues: first.opening_cues(),
            echo_text: first.lead().map(|lead| lead.quote(32)),
            said_claimed: vec![false; said.len()],
            reply_claimed: vec![false; reply.passages.len()],
            merits: vec![OnceCell::new(); reply.passages.len()],
            said,
            reply,
        }
    }

    pub(super) fn by(&self) -> Option<&'a str> {
        self.exchange.speaker.by()
    }

    /// The indexes of the prompt's sentences that say something and are not yet quoted.
    pub(super) fn free_sentences(&self) -> Vec<usize> {
        (0..self.said.len())
            .filter(|&index| !self.said_claimed[index] && !self.said[index].is_chatter())
            .collect()
    }

    /// The passages of the reply that tell something and are not yet quoted.
    pub(super) fn free_passages(&self) -> impl Iterator<Item = (usize, &Passage)> {
        self.reply
            .passages
            .iter()
            .enumerate()
            .filter(|&(index, passage)| !self.reply_claimed[index] && passage.informs())
    }

    /// A run of the prompt's sentences, word for word.
    pub(super) fn quote(&self, first: usize, last: usize) -> String {
        let run = split::stretch(&self.exchange.words, self.said[first].text, self.said[last].text);
        let lines =
            run.lines().map(|line| line.trim().trim_start_matches("- ")).filter(|line| !line.is_empty());
        let joined = lines.fold(String::new(), |joined, line| match joined.chars().next_back() {
            None => line.to_owned(),
            Some(last) if last.is_alphanumeric() || last == ')' => format!("{joined}; {line}"),
            Some(_) => format!("{joined} {line}"),
        });
        // A thought from the middle of a run-on sentence ends in its comma.
        text::one_line(joined.trim_end_matches([',', '，']))
    }

    /// One sentence within `limit` tokens. Of a rambling one, the part that signals any of `cues` and that
    /// the agent took up.
    pub(super) fn excerpt(&self, index: usize, limit: u32, cues: &[Cue]) -> String {
        let echo = self.echo.with(&self.reply.opening_terms());
        let worth = |clause: &Sentence| {
            let signals = cues.iter().filter(|&&cue| clause.cues.has(cue)).count();
            (2 * signals + clause.terms.shared(&echo).min(3)) as i32
        };
        self.said[index].excerpt(limit, self.language, worth).trim_start_matches("- ").to_owned()
    }

    /// The sentence at `index` with as many of its free neighbours as pass `fits` and stay within `limit`
    /// tokens. Returns the quotation and the sentences that it covers.
    pub(super) fn quote_around(
        &self,
        index: usize,
        limit: u32,
        cues: &[Cue],
        fits: impl Fn(&Sentence) -> bool,
    ) -> (String, std::ops::RangeInclusive<usize>) {
        let Some(mut room) = limit.checked_sub(self.said[index].tokens) else {
            return (self.excerpt(index, limit, cues), index..=index);
        };
        let mut takes = |index: &usize| {
            let sentence = &self.said[*index];
            let takes = !self.said_claimed[*index]
                && sentence.tokens <= room
                && !sentence.is_chatter()
                && fits(sentence);
            room -= if takes { sentence.tokens } else { 0 };
            takes
        };
        let last = (index + 1..self.said.len()).take_while(&mut takes).last().unwrap_or(index);
        let first = (0..index).rev().take_while(&mut takes).last().unwrap_or(index);
        (self.quote(first, last), first..=last)
    }

    /// The prompt's free sentences after the one at `index`, if they fit `limit` tokens.
    pub(super) fn rest_after(&self, index: usize, limit: u32) -> Option<String> {
        let rest = (index + 1..self.said.len()).take_while(|&later| !self.said_claimed[later]);
        let last = rest
            .scan(0, |size, later| Some((later, *size += self.said[later].tokens, *size)))
            .take_while(|(.., size)| *size <= limit)
            .last()?
            .0;
        Some(self.quote(index + 1, last))
    }

    /// Marks sentences as quoted in a line's detail. A detail may not be shown, so one that is nearly a rule
    /// stays free for a line of its own.
    pub(super) fn claim_asides(&mut self, sentences: std::ops::RangeInclusive<usize>) {
        for index in sentences {
            self.said_claimed[index] |= self.strengths[index] < RULE_STRENGTH / 2;
        }
    }

    /// Whether the prompt is short enough to be all on one matter.
    pub(super) fn is_brief(&self) -> bool {
        self.said.iter().map(|sentence| sentence.tokens).sum::<u32>() <= BRIEF_TOKENS
    }

    /// Whether the person takes back an earlier choice, in their own words or as the agent understood them.
    pub(super) fn is_reversal(&self) -> bool {
        let says_so = |sentence: &Sentence| {
            sentence.cues.has(Cue::Reverse) && (!sentence.asks() || sentence.cues.has(Cue::Request))
        };
        let is_swap = self.delivered() && self.reply.opening_cues().has(Cue::Swapped);
        (self.said.iter().any(says_so) || is_swap) && !self.cues.has(Cue::Once)
    }

    /// The passage of the reply that best tells what was done, and its text.
    pub(super) fn report(&self) -> Option<(usize, String)> {
        let marks = || self.exchange.side_effects.iter().flat_map(|effect| &effect.marks);
        let merit = |passage: &Passage| {
            let quote = passage.quote(REPORT_TOKENS);
            let signals = 4 * usize::from(passage.cues.has(Cue::Done))
                + 4 * usize::from(marks().any(|mark| quote.contains(mark)))
                + terms::specifics(&quote).min(3)
                + passage.terms.len().min(4)
                + passage.terms.shared(&self.terms).min(2);
            signals as i32 - 4 * i32::from(passage.cues.any(&[Cue::Courtesy, Cue::Outstanding]))
        };
        let candidates: Vec<_> = self.free_passages().take(6).enumerate().collect();
        let (_, (index, passage)) =
            candidates.into_iter().rev().max_by_key(|&(place, (index, passage))| {
                self.merits[index].get_or_init(|| merit(passage)) - 2 * place as i32
            })?;
        let quote = passage.quote(REPORT_TOKENS);
        // "All set." says what was done only beside the request.
        let request = self.said.iter().find(|sentence| sentence.terms.len() >= 2 && sentence.tokens <= 20);
        let request = request.filter(|_| passage.terms.len() < 3);
        Some((index, request.map_or(quote.clone(), |request| format!("{} → {quote}", request.text))))
    }

    /// Whether the agent changed something and says that it is done.
    pub(super) fn delivered(&self) -> bool {
        let cues = self.reply.opening_cues();
        let changed = self.exchange.wrote || !self.exchange.side_effects.is_empty();
        let is_stuck = self.exchange.ended_badly && (!self.exchange.is_long() || cues.has(Cue::Blocked));
        self.is_answered && !is_stuck && (changed || (self.exchange.acted && cues.has(Cue::Done)))
    }

    /// What the prompt, the offer that it took up and the reply's opening are about.
    pub(super) fn subject(&self) -> Terms {
        let accepted = match (&self.answer, &self.offer) {
            (Some(Answer::Choice(option)), _) => Terms::of(option),
            (Some(Answer::Yes), Some(offer)) => Terms::of(&offer.proposal),
            _ => Terms::default(),
        };
        self.terms.with(&accepted).with(&self.reply.opening_terms())
    }

    /// Where the work stands after this exchange, unless it was small talk.
    pub(super) fn summary(&self) -> Option<Remark> {
        let remark = self.exchange.last_remark.as_ref().filter(|_| !self.is_answered);
        let unfinished = remark.map(|remark| Reply::new(&remark.text, remark.at, self.language));
        let reply = unfinished.as_ref().unwrap_or(&self.reply);
        let lead = self.report().map(|(index, _)| &reply.passages[index]).or(reply.lead())?;
        let is_work = self.exchange.calls > 0 || terms::specifics(&lead.quote(60)) >= 3;
        is_work.then(|| Remark { text: lead.quote(40), at: reply.at })
    }
}
