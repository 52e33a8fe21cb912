//! Puts the editor's lines into a ledger, in place of the guessed ones.
//!
//! Where an edition covers its messages, the extractors' reading of talk goes. What they know from tools, and the
//! owner's words that no line speaks of, become spare: they share a small allowance. After the editor's last
//! message the extractors fill in as ever, and what they find there can end a line of the editor's.

use talk::Undoing;
use text::fingerprint;
use text::terms::Terms;

use super::edition::{Edition, EditorJournal};
use super::line::{Heading, Line};
use crate::extract::{self, Ground};
use crate::ledger::{Aim, Footing, Item, ItemKind, Ledger, Remark, worth};

/// After this many exchanges that the editor has not read, what it knew to be open or true may be neither.
const STALE_EXCHANGES: u32 = 24;
/// An editor that has written this many lines has passed over the owner's lighter words on purpose.
const FULL_LINES: usize = 8;

impl EditorJournal {
    /// A ledger, settled, with the editor's lines in it.
    pub(crate) fn merged(&self, ledger: &Ledger) -> Ledger {
        let (edition, mut ledger) = (self.current(ledger), ledger.settled());
        if edition.last > 0 {
            edition.merge_into(&mut ledger);
        }
        ledger
    }
}

impl Edition {
    fn merge_into(self, ledger: &mut Ledger) {
        ledger.edition = self.number;
        let lines: Vec<&Line> = self.lines.iter().filter(|line| still_holds(line, &self, ledger)).collect();
        let items: Vec<Item> =
            lines.iter().map(|line| Item { turn: ledger.items.turn, ..line.item() }).collect();
        set_guesses_aside(ledger, &self, &items);

        if ledger
            .aim
            .as_ref()
            .is_some_and(|aim| self.covers(aim.request.at) && aim.footing != Footing::Declared)
        {
            ledger.aim = None;
        }
        for (line, item) in lines.iter().zip(items) {
            match line.heading {
                Heading::Goal
                    if line.is_earned
                        && ledger.aim.as_ref().is_none_or(|aim| aim.request.at <= self.last) =>
                {
                    ledger.aim = Some(Aim { request: item, footing: Footing::Latest, is_delivered: false });
                }
                Heading::Goal => {}
                _ if ledger.items.iter().any(|other| says_as_much(other, &item)) => {}
                _ => ledger.items.insert(item),
            }
        }
        if self.covers(self.last) && ledger.summary.as_ref().is_none_or(|summary| summary.at <= self.last) {
            ledger.summary = self.summary.map(|text| Remark { text, at: self.last });
        }
    }
}

fn set_guesses_aside(ledger: &mut Ledger, edition: &Edition, lines: &[Item]) {
    let earned = || lines.iter().filter(|line| !line.is_spare);
    let is_told = |item: &Item| {
        let words = Terms::of(&item.text);
        earned().any(|line| match item.kind {
            ItemKind::File(_) => {
                line.section() == item.section() && item.text.ends_with(line.text.trim_start_matches('~'))
            }
            ItemKind::Todo { .. } => line.section() == item.section() && words.same_matter(&line.about, 0.3),
            _ => {
                words.covered_by(&line.about) >= 0.5 || (line.at == item.at && words.shared(&line.about) > 0)
            }
        })
    };
    // The words that changed an order are gone, as told by a line. The order must not outlive them.
    let is_overtaken = |item: &Item| {
        let choices = earned().filter(|line| line.kind == ItemKind::Decision || line.is_rule());
        choices.filter(|line| line.at > item.at).any(|line| Terms::of(&item.text).shared(&line.about) >= 2)
    };
    let is_ended = |rule: &Item| {
        edition
            .ended_rules
            .iter()
            .any(|ended| ended.at == rule.at && fingerprint(&ended.text) == fingerprint(&rule.text))
    };
    let least_worth = if earned().count() < FULL_LINES { worth::USUAL } else { worth::HIGH };
    let revised: Vec<u32> = ledger.items.iter().flat_map(|item| item.revises.clone()).collect();

    ledger.items.remove(|item| match extract::ground(item) {
        Ground::Rule => is_ended(item) || earned().any(|line| says_as_much(line, item)),
        Ground::Relay => false,
        _ if !edition.covers(item.at) => false,
        Ground::Open => is_told(item),
        Ground::Words if is_overtaken(item) => true,
        Ground::Tool | Ground::Output | Ground::Words => {
            is_told(item) || revised.contains(&item.at) || item.weight < least_worth
        }
        Ground::Guess => true,
    });
    for item in ledger.items.iter_mut().filter(|item| edition.covers(item.at)) {
        let ground = extract::ground(item);
        item.is_spare = matches!(ground, Ground::Tool | Ground::Output | Ground::Words);
        if ground == Ground::Words {
            item.kind = ItemKind::Anchor;
        }
    }
}

/// Whether one line makes another needless: it is the same, or quotes more of the same rule.
fn says_as_much(one: &Item, other: &Item) -> bool {
    let is_same_rule = one.is_rule() && one.at == other.at && one.text.contains(&other.text);
    one.section() == other.section() && (is_same_rule || fingerprint(&one.text) == fingerprint(&other.text))
}

/// Whether nothing that the editor has yet to read speaks against a line.
fn still_holds(line: &Line, edition: &Edition, ledger: &Ledger) -> bool {
    let about = Terms::of(&line.text);
    let mut later = ledger.items.iter().filter(|item| item.at > edition.last);
    let unread = later.clone().map(|item| ledger.items.turn - item.turn).max().unwrap_or(0);
    let mut retractions = ledger.retractions.iter().filter(|retraction| retraction.at > edition.last);
    let mut is_taken_back = |kinds: &[Undoing], test: &dyn Fn(&str) -> bool| {
        retractions.any(|retraction| kinds.contains(&retraction.kind) && test(&retraction.words))
    };
    let is_named = |words: &str| about.same_matter(&Terms::of(words), 0.3);
    match line.heading {
        Heading::Rules => !is_taken_back(&[Undoing::Lift], &|words| talk::lifts(words, &line.text)),
        Heading::Decisions => !is_taken_back(&[Undoing::CallOff, Undoing::Reversal], &is_named),
        Heading::Done | Heading::Artifacts => true,
        _ if unread > STALE_EXCHANGES => false,
        Heading::Goal => !is_taken_back(&[Undoing::CallOff], &is_named),
        Heading::Todo => {
            let is_answered =
                line.is_waiting && line.at > edition.last_prompt && ledger.last_prompt > edition.last;
            let is_done =
                later.any(|item| item.kind == ItemKind::Done && about.covered_by(&item.about) >= 0.5);
            !is_answered && !is_done && !is_taken_back(&[Undoing::CallOff], &is_named)
        }
        Heading::State | Heading::Risks => true,
    }
}
