//! Makes an edition of an answer, a line at a time.

use serde::Serialize;
use text::fingerprint;

use super::answer::{Answer, Closing};
use super::check::{Check, Flaw};
use super::edition::Edition;
use super::line::{Heading, Line};
use super::standing::{Holder, Standing};

const SUMMARY_TOKENS: u32 = 40;

/// What came of an answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Receipt {
    /// How many lines were added, rewritten or ended.
    pub accepted: u32,
    /// Those that failed the check.
    pub dropped: Vec<Dropped>,
    /// The fingerprints of the project's lines that it ends.
    #[serde(skip)]
    pub(crate) ended_in_project: Vec<u64>,
}

/// A line that failed the check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Dropped {
    /// What it said, masked.
    pub line: String,
    /// Why it was dropped.
    pub reason: String,
}

/// An edition in the making.
pub(super) struct Draft<'a> {
    check: Check<'a>,
    pub(super) edition: Edition,
    pub(super) highest_id: u32,
    pub(super) receipt: Receipt,
    /// The messages that have ended a rule.
    endings: Vec<u32>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(check: Check<'a>, edition: Edition, highest_id: u32) -> Self {
        Self { check, edition, highest_id, receipt: Receipt::default(), endings: Vec::new() }
    }

    /// Takes in what passes the check, and counts the rest.
    pub(super) fn take(&mut self, answer: &Answer, is_unwanted: impl Fn(&Line) -> bool) {
        let numbers = answer.lines.iter().filter_map(|line| line.id.strip_prefix('E')?.parse().ok());
        self.highest_id = numbers.fold(self.highest_id, u32::max);
        answer.damaged.iter().for_each(|item| self.count(item, Err(Flaw::Damaged)));
        for closing in &answer.closings {
            let verdict = self.close(closing);
            self.count(&format!("CLOSED {}", closing.id), verdict);
        }
        for proposed in &answer.lines {
            let line = self
                .check
                .line(proposed)
                .and_then(|line| if is_unwanted(&line) { Err(Flaw::Unwanted) } else { Ok(line) });
            let verdict = line.map(|line| self.add(line));
            self.count(&proposed.text, verdict);
        }
        let summary =
            answer.summary.as_ref().map(|summary| text::clip(&text::secrets::mask(summary), SUMMARY_TOKENS));
        let time = self.check.excerpts.last().and_then(|excerpt| excerpt.time);
        self.edition.summary = summary.filter(|summary| {
            let line = Line { text: summary.clone(), ..Line::default() };
            self.check.statement(summary, Heading::State, time).is_ok() && !is_unwanted(&line)
        });
    }

    fn count(&mut self, line: &str, verdict: Result<(), Flaw>) {
        match verdict {
            Ok(()) => self.receipt.accepted += 1,
            Err(flaw) => self
                .receipt
                .dropped
                .push(Dropped { line: text::secrets::mask(line), reason: flaw.to_string() }),
        }
    }

    fn close(&mut self, Closing { id, at, quote }: &Closing) -> Result<(), Flaw> {
        let Standing { line, holder } =
            self.check.standing.iter().find(|old| old.line.id == *id).ok_or(Flaw::NoLine)?;
        match holder {
            Holder::Owner => return Err(Flaw::Pinned),
            _ if line.heading == Heading::Rules => {
                self.check.ends(line, quote, *at, self.endings.contains(at))?;
                self.endings.push(*at);
                self.edition.ended_rules.push(line.clone());
            }
            // Its own lines it may drop for room. Another session's need a reason.
            Holder::Project if self.check.excerpt(*at).is_none() => return Err(Flaw::NoSource),
            _ => {}
        }
        match holder {
            Holder::Project => self.receipt.ended_in_project.push(fingerprint(&line.text)),
            Holder::Editor => self.edition.closed.push(id.clone()),
            Holder::Extractor | Holder::Owner => {}
        }
        Ok(())
    }

    /// A line takes the place of the one that has its id, if that may be ended. If not, both stand.
    fn add(&mut self, mut line: Line) {
        let old = self
            .check
            .standing
            .iter()
            .find(|old| old.line.id == line.id && !self.edition.closed.contains(&line.id));
        let is_same = old.is_some_and(|old| fingerprint(&old.line.text) == fingerprint(&line.text));
        let is_free = match old {
            Some(Standing { line: old, holder: Holder::Editor })
                if old.heading != Heading::Rules || (is_same && line.heading == Heading::Rules) =>
            {
                line.is_earned = old.is_earned;
                true
            }
            Some(Standing { holder, .. }) => {
                let closing = Closing { id: line.id.clone(), at: line.at, quote: line.text.clone() };
                !is_same && self.close(&closing).is_ok() && *holder == Holder::Editor
            }
            None => !line.id.is_empty() && !line.id.starts_with(['P', 'O']),
        };
        self.edition.lines.retain(|other| [other.heading, line.heading] != [Heading::Goal; 2]);
        if !is_free || self.edition.lines.iter().any(|other| other.id == line.id) {
            self.highest_id += 1;
            line.id = format!("E{}", self.highest_id);
        }
        self.edition.lines.push(Line { edition: self.edition.number, ..line });
    }
}
