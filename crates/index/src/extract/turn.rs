//! A finished exchange, read once for all the extractors.

use std::cell::OnceCell;
use std::ops::Range;

use talk::{Answer, Authorship, Offer, Passage, Reply, Sentence};
use text::lang::{Cue, Cues, Language};
use text::terms::{self, Terms};
use text::{fingerprint, split};

use crate::ledger::{Ending, Exchange, Item, ItemKind, Ledger, Remark, Speaker, worth};

const REPORT_TOKENS: u32 = 44;
const ERRAND_CALLS: u32 = 3;
/// The most that one line quotes of a prompt, unless a single sentence has more.
pub(super) const QUOTE_TOKENS: u32 = 72;
/// Words with fewer terms than this mean little without what they answer or what came of them.
pub(super) const TERSE_TERMS: usize = 3;

/// An exchange, with its talk parsed.
pub(super) struct Turn<'a> {
    pub(super) exchange: &'a Exchange,
    pub(super) language: Language,
    /// The sentences of the prompt.
    pub(super) said: Vec<Sentence<'a>>,
    /// What those that are surely the sender's signal, and what all are about.
    pub(super) cues: Cues,
    pub(super) terms: Terms,
    /// What the agent had put before the person, and how the prompt answers it.
    pub(super) offer: Option<Offer>,
    pub(super) answer: Option<Answer>,
    /// The closing reply; empty if there was none.
    pub(super) reply: Reply,
    pub(super) is_answered: bool,
    /// Whether the agent had not finished.
    pub(super) is_cut_off: bool,
    /// Which sentences of the prompt, and which passages of the reply, an extractor has already quoted.
    pub(super) said_claimed: Vec<bool>,
    pub(super) reply_claimed: Vec<bool>,
    subject: OnceCell<Terms>,
    first_remark: OnceCell<Reply>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(ledger: &Ledger, exchange: &'a Exchange, ending: &Ending) -> Self {
        let language = ledger.language;
        let said = Sentence::all(&exchange.prompt, language);
        let reply =
            if let Ending::Reply(closing) = ending { read(closing, language) } else { Reply::default() };
        let mut turn = Self {
            exchange,
            language,
            cues: said.iter().filter(|sentence| sentence.is_own()).map(|sentence| sentence.cues).collect(),
            terms: terms_of(&said),
            offer: None,
            answer: None,
            is_answered: matches!(ending, Ending::Reply(_)),
            is_cut_off: matches!(ending, Ending::CutOff),
            said_claimed: vec![false; said.len()],
            reply_claimed: vec![false; reply.passages.len()],
            subject: OnceCell::new(),
            first_remark: OnceCell::new(),
            said,
            reply,
        };
        // A reply to some message may be to an older one. How the agent took it shows whether it is.
        let is_meant = |offer: &Offer| {
            !exchange.is_threaded
                || turn.first_response().opening_terms().shared(&Terms::of(&offer.in_full())) > 0
        };
        turn.offer = ledger.offer.clone().filter(is_meant);
        turn.answer = turn.offer.as_ref().and_then(|offer| offer.answer(&turn.said));
        turn
    }

    /// Where the agent first puts what it was asked: its first remark, or else the closing reply.
    fn first_response(&self) -> &Reply {
        let remark = self.exchange.first_remark.as_ref();
        remark.map_or(&self.reply, |remark| self.first_remark.get_or_init(|| read(remark, self.language)))
    }

    /// What the first words of that response signal.
    pub(super) fn uptake(&self) -> Cues {
        self.first_response().opening_cues()
    }

    pub(super) fn by(&self) -> Option<&'a str> {
        self.exchange.speaker.by()
    }

    pub(super) fn is_owners(&self) -> bool {
        self.exchange.speaker == Speaker::Owner
    }

    /// The sentences that are surely the sender's, ask nothing and have a cue.
    pub(super) fn statements(&self, cue: Cue) -> impl Iterator<Item = &Sentence<'a>> {
        self.said
            .iter()
            .filter(move |sentence| sentence.is_own() && sentence.cues.has(cue) && !sentence.asks())
    }

    /// The sentences that are not yet quoted, in runs that each fit a line. Chatter starts none.
    pub(super) fn free_runs(&self) -> Vec<Range<usize>> {
        let (mut runs, mut size): (Vec<Range<usize>>, u32) = (Vec::new(), 0);
        for (index, sentence) in self.said.iter().enumerate().filter(|(index, _)| !self.said_claimed[*index])
        {
            size += sentence.tokens;
            match runs.last_mut() {
                Some(run)
                    if run.end == index && self.said[index - 1].adjoins(sentence) && size <= QUOTE_TOKENS =>
                {
                    run.end += 1;
                }
                _ if sentence.is_chatter() => {}
                _ => {
                    runs.push(index..index + 1);
                    size = sentence.tokens;
                }
            }
        }
        runs
    }

    /// Whether one line can quote the whole prompt.
    pub(super) fn is_brief(&self) -> bool {
        self.said.iter().map(|sentence| sentence.tokens).sum::<u32>() <= QUOTE_TOKENS
    }

    /// Whether a cue colours the whole prompt. In a long one, "today" or "not sure" may be about anything.
    pub(super) fn is_all(&self, cue: Cue) -> bool {
        self.is_brief() && self.cues.has(cue)
    }

    /// What a run of sentences signals.
    pub(super) fn cues_of(&self, run: &Range<usize>) -> Cues {
        self.said[run.clone()].iter().map(|sentence| sentence.cues).collect()
    }

    /// A run of the prompt's sentences, word for word.
    pub(super) fn words(&self, run: &Range<usize>) -> String {
        let (first, last) = (&self.said[run.start], &self.said[run.end - 1]);
        let lines = split::stretch(&first.stretch.text, first.text, last.text).lines();
        let lines = lines.map(|line| line.trim().trim_start_matches("- ")).filter(|line| !line.is_empty());
        let joined = lines.fold(String::new(), |joined, line| match joined.chars().next_back() {
            None => line.to_owned(),
            Some(last) if last.is_alphanumeric() || last == ')' => joined + "; " + line,
            Some(_) => joined + " " + line,
        });
        // A thought from the middle of a run-on sentence ends in its comma.
        text::one_line(joined.trim_end_matches([',', '，']))
    }

    /// An item that quotes a run of the prompt's sentences.
    pub(super) fn quote(&self, kind: ItemKind, run: &Range<usize>, worth: u32) -> Item {
        let by = if self.said[run.start].is_own() || self.by().is_some() {
            self.by()
        } else {
            Some(Item::MAYBE_PASTED)
        };
        let item = Item::new(kind, self.words(run), self.exchange.at, worth).by(by);
        Item { place: run.start as u32, overlaps: self.overlaps(run), ..item }
    }

    /// A quoted answer after its question, and other short words before what the agent made of them.
    pub(super) fn in_context(&self, quoted: Item) -> Item {
        let is_terse = quoted.about.len() < 2;
        let question = self.offer.as_ref().filter(|offer| offer.asks() && quoted.place == 0);
        match question {
            Some(offer)
                if self.answer.is_some() || ((is_terse || offer.is_choice) && !self.said[0].asks()) =>
            {
                let question =
                    if Terms::of(&offer.question).len() < 2 { &offer.proposal } else { &offer.question };
                Item { text: format!("{question} → {}", quoted.text), ..quoted }
            }
            _ if self.terms.len() < TERSE_TERMS
                && let Some(reading) = self.first_response().lead() =>
            {
                quoted.with_detail(format!("(agent: {})", reading.quote(32)))
            }
            _ => quoted,
        }
    }

    /// The part of the prompt that asks for something, or else its first that says anything.
    pub(super) fn request(&self) -> Option<Item> {
        let runs = self.free_runs();
        // A path or a shell's prompt that stands above a paste asks for nothing.
        let is_word = |word: &str| word.chars().all(char::is_alphabetic) || word.contains(text::is_unspaced);
        let mut telling = runs.iter().filter(|run| {
            terms_of(&self.said[(*run).clone()]).len() >= 2 && self.words(run).split(' ').any(is_word)
        });
        let first = telling.next()?;
        let is_request = |run: &&Range<usize>| self.cues_of(run).has(Cue::Request);
        let asked = Some(first).filter(is_request).or_else(|| telling.next_back().filter(is_request));
        // In a message with a paste, a later line that asks for nothing may be a stray part of it.
        let has_paste = self.exchange.prompt.iter().any(|stretch| stretch.authorship == Authorship::Pasted);
        let is_own =
            |run: &&Range<usize>| self.said[run.start].is_own() && !(has_paste && self.said_claimed[0]);
        let run = asked.or(Some(first).filter(is_own))?;
        Some(self.quote(ItemKind::Anchor, run, worth::VITAL))
    }

    /// The fingerprints of the other short runs that share a sentence with this one.
    fn overlaps(&self, run: &Range<usize>) -> Vec<u64> {
        const REACH: usize = 3;
        let starts = run.start.saturating_sub(REACH)..run.end;
        let others = starts.flat_map(|start| {
            (start.max(run.start) + 1..=self.said.len().min(run.end + REACH)).map(move |end| start..end)
        });
        let is_short = |other: &Range<usize>| {
            self.said[other.clone()].iter().map(|sentence| sentence.tokens).sum::<u32>() <= QUOTE_TOKENS
        };
        let spills = |other: &Range<usize>| other.start < run.start || other.end > run.end;
        let words =
            |other: Range<usize>| self.said[other].iter().map(|sentence| sentence.text).collect::<String>();
        others.filter(spills).filter(is_short).take(16).map(|other| fingerprint(&words(other))).collect()
    }

    /// The passages of the reply that tell something and are not yet quoted.
    pub(super) fn free_passages(&self) -> impl Iterator<Item = (usize, &Passage)> {
        self.free_passages_that(|_| true)
    }

    /// Those among them that pass a test, which is put first since it costs less.
    pub(super) fn free_passages_that(
        &self,
        test: fn(&Passage) -> bool,
    ) -> impl Iterator<Item = (usize, &Passage)> {
        let passages = self.reply.passages.iter().enumerate();
        passages
            .filter(move |&(index, passage)| test(passage) && !self.reply_claimed[index] && passage.informs())
    }

    /// The passage of the reply that tells what was done, and its text: the first that names a side effect or
    /// says that something is done, or else the first of all.
    fn report(&self) -> Option<(usize, String)> {
        let marks = || self.exchange.side_effects.iter().flat_map(|effect| &effect.marks);
        let candidates = || {
            let told = self
                .free_passages_that(|passage| !passage.cues.any(&[Cue::Courtesy, Cue::Unsure, Cue::Next]));
            told.take(4).map(|(index, passage)| (index, passage, passage.quote(REPORT_TOKENS)))
        };
        let tells = |(_, passage, quote): &(usize, &Passage, String)| {
            marks().any(|mark| quote.contains(mark))
                || (passage.cues.has(Cue::Done) && passage.terms().len() >= 3)
        };
        if let Some((index, _, quote)) = candidates().find(tells) {
            return Some((index, quote));
        }
        // Other words say what was done only beside the request.
        let (index, _, quote) = candidates().next()?;
        let request = self.said.iter().find(|sentence| sentence.is_own() && sentence.terms().len() >= 2);
        Some((
            index,
            request.map_or(quote.clone(), |request| format!("{} → {quote}", text::clip(request.text, 20))),
        ))
    }

    /// The report, if the agent changed something.
    pub(super) fn delivery(&self) -> Option<(usize, String)> {
        self.delivered().then(|| self.report())?
    }

    /// Whether the agent changed something and reports on it.
    pub(super) fn delivered(&self) -> bool {
        let cues = self.reply.opening_cues();
        let changed = self.exchange.wrote || !self.exchange.side_effects.is_empty();
        let is_stuck = self.exchange.ended_badly && !(self.exchange.is_long() && cues.has(Cue::Done));
        self.is_answered && !is_stuck && (changed || (self.exchange.acted && cues.has(Cue::Done)))
    }

    /// Whether it did something, in a few calls.
    pub(super) fn acted_at_once(&self) -> bool {
        self.exchange.acted
            && self.exchange.calls <= ERRAND_CALLS
            && self.is_answered
            && !self.exchange.ended_badly
    }

    /// What the prompt, the offer that it took up and the reply's opening are about.
    pub(super) fn subject(&self) -> &Terms {
        self.subject.get_or_init(|| {
            let accepted = match (&self.answer, &self.offer) {
                (Some(Answer::Choice(option)), _) => Terms::of(option),
                (Some(Answer::Yes), Some(offer)) => Terms::of(&offer.proposal),
                _ => Terms::default(),
            };
            self.terms.with(&accepted).with(&self.reply.opening_terms())
        })
    }

    /// Where the work stands after this exchange, unless it was small talk.
    pub(super) fn summary(&self) -> Option<Remark> {
        let remark = self.exchange.last_remark.as_ref().filter(|_| !self.is_answered);
        let unfinished = remark.map(|remark| read(remark, self.language));
        let reply = unfinished.as_ref().unwrap_or(&self.reply);
        let lead = self.report().map(|(index, _)| &reply.passages[index]).or(reply.lead())?;
        let is_work = self.exchange.calls > 0
            || reply.opening_cues().has(Cue::Retract)
            || terms::specifics(&lead.quote(60)) >= 3;
        is_work.then(|| Remark { text: lead.quote(40), at: reply.at })
    }
}

fn read(remark: &Remark, language: Language) -> Reply {
    Reply::new(&remark.text, remark.at, language)
}

fn terms_of(sentences: &[Sentence]) -> Terms {
    sentences.iter().fold(Terms::default(), |all, sentence| all.with(sentence.terms()))
}
