//! The lines that the owner has added to a session's index, and those struck from it.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::{replace, take};

use project::StruckLines;
use serde::{Deserialize, Serialize};
use text::fingerprint;
use transcript::Forgotten;

use super::Errand;
use crate::ledger::{FileStatus, Grade, Item, ItemKind, Ledger, Life, Section};

/// A pin's id starts here, clear of those that the ledger gives out.
const FIRST_ADDED: u32 = 1001;
/// More than any extracted item has.
const ADDED_WEIGHT: u32 = 400;
const MAX_ERRANDS: usize = 20;

/// A session's journal, format 1. It speaks of one project at a time, and keeps those of the others parked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionJournal {
    /// Pins, and lines written into the index file.
    pub(crate) added: Vec<AddedLine>,
    /// How many there have been, so that no id is used twice.
    issued: u32,
    /// The fingerprints of the items that were struck.
    pub(crate) struck: BTreeSet<u64>,
    /// When each of them was.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) struck_at: BTreeMap<u64, i64>,
    /// The message numbers at which `/index fresh` was typed.
    #[serde(rename = "slates")]
    fresh_starts: Vec<u32>,
    /// The lines of the index file as we last wrote it, each with its item's fingerprint.
    pub(super) written: BTreeMap<u64, u64>,
    /// The latest strikes by command, which can be taken back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) strikes: Vec<Strike>,
    /// What the latest subagents did.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errands: Vec<Errand>,
    shelf: u64,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    parked: BTreeMap<u64, Self>,
}

/// What one `unpin` took out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Strike {
    /// The id or the source that was typed.
    pub(crate) handle: String,
    pub(crate) lines: BTreeSet<u64>,
    /// Those of them that no transcript of this session's has.
    pub(crate) added: Vec<AddedLine>,
    pub(crate) in_project: StruckLines,
}

/// A line that the owner added.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AddedLine {
    /// A section's name, or `GOAL`.
    pub(crate) section: String,
    pub(crate) text: String,
    /// A fact's key.
    pub(super) key: String,
    /// A priority or a level, as it was written.
    pub(super) grade: String,
    pub(super) number: u32,
    /// How many messages there had been.
    pub(super) after: u32,
}

impl AddedLine {
    fn item(&self) -> Option<Item> {
        let grade = Grade::named(&self.grade).unwrap_or(Grade::Medium);
        let kind = match Section::ALL.into_iter().find(|section| section.name() == self.section)? {
            Section::Rules => ItemKind::Rule(Life::Standing),
            Section::Decisions => ItemKind::Decision,
            Section::State => ItemKind::Fact { key: self.key.clone(), conf: Grade::High },
            Section::Done => ItemKind::Done,
            Section::Artifacts => ItemKind::File(FileStatus::Written),
            Section::Todo => ItemKind::Todo { prio: grade, waiting: false },
            Section::Risks => ItemKind::Risk(grade),
            Section::Anchors => ItemKind::Anchor,
        };
        Some(Item { number: self.number, ..Item::new(kind, &*self.text, 0, ADDED_WEIGHT) })
    }
}

impl SessionJournal {
    /// The project that it speaks of, and that the session's file shows.
    pub fn shelf(&self) -> u64 {
        self.shelf
    }

    /// Parks what it has of one project, and takes up another's.
    pub fn turn_to(&mut self, shelf: u64) {
        if shelf == self.shelf {
            return;
        }
        let mut parked = take(&mut self.parked);
        let (issued, fresh_starts, written) =
            (self.issued, take(&mut self.fresh_starts), take(&mut self.written));
        let next = Self { shelf, issued, fresh_starts, written, ..parked.remove(&shelf).unwrap_or_default() };
        parked.insert(self.shelf, replace(self, next));
        self.parked = parked;
    }

    /// Removes all that holds a forgotten text, in every project.
    pub(crate) fn forget(&mut self, forgotten: &Forgotten) {
        let is_clean = |added: &AddedLine| !forgotten.is_in(&added.text);
        self.added.retain(is_clean);
        self.strikes.retain(|strike| {
            strike.added.iter().all(is_clean)
                && !strike.in_project.lines().iter().any(|line| line.holds(forgotten))
        });
        self.errands.iter_mut().for_each(|errand| errand.forget(forgotten));
        self.parked.values_mut().for_each(|parked| parked.forget(forgotten));
    }

    /// Notes what a subagent has done, in place of what was known of it.
    pub fn note(&mut self, errand: Errand) {
        self.errands.retain(|earlier| earlier.key != errand.key);
        self.errands.push(errand);
        self.errands.drain(..self.errands.len().saturating_sub(MAX_ERRANDS));
    }

    /// Notes that a subagent no longer runs.
    pub fn end_errand(&mut self, key: &str) {
        if !self.errands.iter().any(|errand| errand.key == key) {
            self.note(Errand::idle(key));
        }
        self.errands.iter_mut().filter(|errand| errand.key == key).for_each(|errand| errand.has_ended = true);
    }

    /// Adds a rule that outranks every other, and returns its id.
    pub(crate) fn pin(&mut self, text: String, after: u32) -> String {
        self.add(AddedLine {
            section: Section::Rules.name().to_owned(),
            text,
            after,
            ..AddedLine::default()
        });
        format!("R{}", FIRST_ADDED + self.issued - 1)
    }

    pub(crate) fn add(&mut self, line: AddedLine) {
        self.struck.remove(&fingerprint(&line.text));
        self.added.retain(|earlier| fingerprint(&earlier.text) != fingerprint(&line.text));
        self.added.push(AddedLine { number: FIRST_ADDED + self.issued, ..line });
        self.issued += 1;
    }

    /// Masks the secrets that an earlier release left in pins.
    pub fn mask_secrets(&mut self) {
        for added in self.added.iter_mut().filter(|added| added.section != Section::Artifacts.name()) {
            added.text = text::secrets::mask(&added.text);
        }
    }

    /// Takes an item out of the index, until the owner says it again.
    pub(crate) fn strike(&mut self, item: u64) {
        self.added.retain(|added| fingerprint(&added.text) != item);
        self.struck.insert(item);
    }

    /// The goal that the owner wrote in since message `since`.
    pub(crate) fn goal(&self, since: u32) -> Option<&str> {
        self.added
            .iter()
            .rfind(|added| added.section == "GOAL" && added.after >= since)
            .map(|added| added.text.as_str())
    }

    /// Makes the session's next reset a fresh start.
    pub fn ask_for_fresh_start(&mut self, ledger: &Ledger) {
        self.fresh_starts.push(ledger.messages + 1);
    }

    /// Whether that was asked for in the conversation that a ledger has come to.
    pub fn asks_for_fresh_start(&self, ledger: &Ledger) -> bool {
        self.fresh_starts.iter().any(|at| (ledger.reset_at + 1..=ledger.messages + 1).contains(at))
    }

    /// Makes the owner's changes in a settled ledger. What was added before a fresh start is left out.
    pub(crate) fn apply_to(&self, ledger: &mut Ledger) {
        let since = ledger.wiped_before;
        self.errands.iter().for_each(|errand| errand.apply_to(ledger));
        ledger.remove_struck(&self.struck);
        for item in self.added.iter().filter(|added| added.after >= since).filter_map(AddedLine::item) {
            // A value written by hand outranks any other for its key.
            ledger.items.remove(|other| {
                fingerprint(&other.text) == fingerprint(&item.text) || has_same_key(other, &item)
            });
            ledger.items.put(item);
        }
    }
}

fn has_same_key(a: &Item, b: &Item) -> bool {
    matches!((&a.kind, &b.kind), (ItemKind::Fact { key: a, .. }, ItemKind::Fact { key: b, .. }) if a == b)
}
