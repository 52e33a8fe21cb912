//! What the editor has written: one edition for each answer that was accepted.

use serde::{Deserialize, Serialize};
use transcript::Forgotten;

use super::line::{Heading, Line};
use crate::ledger::Ledger;

/// A project's older editions are merged into one, which a rewind can only take back whole.
const MAX_EDITIONS: usize = 12;
const MAX_LINES: usize = 400;
const MAX_ENDED_RULES: usize = 120;

/// The changes that one answer made, or several in a row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Edition {
    /// Counted from 1, and never used twice.
    pub(super) number: u32,
    /// The last message that was read, and the ledger's seal after it.
    pub(super) last: u32,
    pub(super) seal: u64,
    /// The project that they were said in.
    pub(super) shelf: u64,
    /// The last of them that a person sent.
    pub(super) last_prompt: u32,
    /// The stretches that its lines stand for, each as the message before it and its last.
    pub(super) covered: Vec<(u32, u32)>,
    pub(super) lines: Vec<Line>,
    /// The ids of the earlier lines that it ends.
    pub(super) closed: Vec<String>,
    /// The rules that it ends, whoever had found them.
    pub(super) ended_rules: Vec<Line>,
    pub(super) summary: Option<String>,
}

impl Edition {
    /// This edition and the next, as one.
    pub(super) fn then(mut self, next: &Self) -> Self {
        self.lines.retain(|old| {
            let replaces = |new: &Line| new.id == old.id || [new.heading, old.heading] == [Heading::Goal; 2];
            !next.closed.contains(&old.id) && !next.lines.iter().any(replaces)
        });
        self.lines.extend(next.lines.iter().cloned());
        while self.lines.len() > MAX_LINES {
            self.lines.remove(self.lines.iter().position(|line| line.heading != Heading::Rules).unwrap_or(0));
        }
        self.ended_rules.extend(next.ended_rules.iter().cloned());
        self.ended_rules.drain(..self.ended_rules.len().saturating_sub(MAX_ENDED_RULES));
        for &(after, last) in &next.covered {
            match self.covered.last_mut() {
                Some((_, end)) if *end == after => *end = last,
                _ => self.covered.push((after, last)),
            }
        }
        let Self { number, last, seal, shelf, last_prompt, .. } = *next;
        let last_prompt = last_prompt.max(self.last_prompt);
        Self {
            number,
            last,
            seal,
            shelf,
            last_prompt,
            closed: Vec::new(),
            summary: next.summary.clone(),
            ..self
        }
    }

    /// Whether neither a rewind nor a fresh start has left it behind.
    fn is_in_force(&self, ledger: &Ledger) -> bool {
        self.last <= ledger.messages && (self.shelf != ledger.shelf || self.last >= ledger.wiped_before)
    }

    /// Whether the editor's lines stand for a message.
    pub(super) fn covers(&self, message: u32) -> bool {
        self.covered.iter().any(|&(after, last)| after < message && message <= last)
    }
}

/// A session's editions, format 1. Each holds the seal of the history that it was written from, so the index stays
/// a function of the transcript and the journals.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EditorJournal {
    editions: Vec<Edition>,
    /// How many editions there have been, and the highest number that an id has had.
    pub(super) issued: u32,
    pub(super) highest_id: u32,
    /// How many lines have passed the check.
    pub accepted: u32,
    /// How many have not.
    pub dropped: u32,
}

impl EditorJournal {
    /// Takes back what was written from another history than the ledger's. To be called after each entry is folded.
    pub fn verify(&mut self, ledger: &Ledger) {
        let is_foreign = |edition: &Edition| edition.last == ledger.messages && edition.seal != ledger.seal;
        self.editions.truncate(self.editions.iter().position(is_foreign).unwrap_or(usize::MAX));
    }

    /// Takes back the editions from the first that holds a forgotten text.
    pub fn forget(&mut self, forgotten: &Forgotten) {
        let holds = |edition: &Edition| {
            let lines = edition.lines.iter().chain(&edition.ended_rules);
            lines
                .flat_map(|line| [&line.text, &line.note])
                .chain(&edition.summary)
                .any(|text| forgotten.is_in(text))
        };
        self.editions.truncate(self.editions.iter().position(holds).unwrap_or(usize::MAX));
    }

    /// Takes back the editions that were written after reading a message.
    pub fn unread(&mut self, message: u32) {
        self.editions.retain(|edition| edition.last < message);
    }

    /// What stands while the editor is off: its rules, which are the owner's own words. Nobody would keep its other
    /// lines true.
    pub fn rules_alone(mut self) -> Self {
        for edition in &mut self.editions {
            edition.lines.retain(|line| line.heading == Heading::Rules);
            (edition.number, edition.covered) = (0, Vec::new());
        }
        self
    }

    /// The last message that the editor has read, or that a fresh start has put out of its reach.
    pub fn cursor(&self, ledger: &Ledger) -> u32 {
        let read = self
            .editions
            .iter()
            .map(|edition| edition.last)
            .rfind(|&last| last <= ledger.messages)
            .unwrap_or(0);
        read.max(ledger.wiped_before.saturating_sub(1))
    }

    /// The rules that the editor has ended, oldest first, each after the id by which it can be brought back.
    pub fn ended_rules(&self, ledger: &Ledger) -> Vec<(String, String)> {
        self.current(ledger).ended_rules.into_iter().map(|rule| (rule.id, rule.text)).collect()
    }

    /// The lines that its latest editions have closed or ended, newest first, each with its source.
    pub fn closed_lines(&self, ledger: &Ledger) -> Vec<(String, u32)> {
        let (mut standing, mut closed) = (Edition::default(), Vec::new());
        for edition in self.in_force(ledger) {
            let ended = standing.lines.iter().filter(|line| edition.closed.contains(&line.id));
            for line in ended.chain(&edition.ended_rules) {
                closed.retain(|(text, _)| *text != line.text);
                closed.insert(0, (line.text.clone(), line.at));
            }
            standing = standing.then(edition);
        }
        closed
    }

    /// Whether it has written a line with these words.
    pub fn has_written(&self, words: &str) -> bool {
        self.editions.iter().flat_map(|edition| &edition.lines).any(|line| words.ends_with(&line.text))
    }

    /// The fingerprints of the rules that it proposes for every project.
    pub(crate) fn rules_for_everywhere(&self, ledger: &Ledger) -> Vec<u64> {
        let lines = self.current(ledger).lines.into_iter().filter(|line| line.is_everywhere);
        lines.map(|line| text::fingerprint(&line.text)).collect()
    }

    /// All that stands in the ledger's project, as one edition.
    pub(super) fn current(&self, ledger: &Ledger) -> Edition {
        self.in_force(ledger).fold(Edition::default(), Edition::then)
    }

    fn in_force(&self, ledger: &Ledger) -> impl Iterator<Item = &Edition> {
        self.editions.iter().filter(|edition| edition.shelf == ledger.shelf && edition.is_in_force(ledger))
    }

    pub(super) fn add(&mut self, edition: Edition, ledger: &Ledger) {
        let Self { editions, .. } = self;
        editions.retain(|edition| edition.is_in_force(ledger));
        editions.push(edition);
        let own: Vec<usize> = (0..editions.len()).filter(|&at| editions[at].shelf == ledger.shelf).collect();
        if own.len() > MAX_EDITIONS {
            editions[own[1]] = editions[own[0]].clone().then(&editions[own[1]]);
            editions.remove(own[0]);
        }
    }
}
