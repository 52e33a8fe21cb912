//! What the owner has changed by hand: the one part of a session's state that no transcript can rebuild.

mod edits;
pub(crate) mod forgotten;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::ledger::{FileStatus, Grade, Item, Kind, Ledger, Life, Section};

/// A pin's id starts here, clear of those that the ledger gives out.
const FIRST_ADDED: u32 = 1001;
/// More than any extracted item has.
const ADDED_WEIGHT: u32 = 400;

/// Identifies some words without holding them, whatever their case and punctuation.
pub(crate) fn fingerprint(words: &str) -> u64 {
    let letters: String =
        words.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    text::hash(letters.as_bytes())
}

/// A session's journal, format 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Journal {
    /// Pins, and lines written into the index file.
    pub(crate) added: Vec<Added>,
    /// How many there have been, so that no id is used twice.
    issued: u32,
    /// The fingerprints of the items that were struck.
    pub(crate) struck: BTreeSet<u64>,
    /// The message numbers at which `/index fresh` was typed.
    pub(crate) slates: Vec<u32>,
    /// The lines of the index file as we last wrote it, each with its item's fingerprint.
    written: BTreeMap<u64, u64>,
}

/// A line that the owner added.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Added {
    /// A section's name, or `GOAL`.
    pub(crate) section: String,
    pub(crate) text: String,
    /// A fact's key.
    key: String,
    /// A priority or a level, as it was written.
    grade: String,
    number: u32,
    /// How many messages there had been.
    after: u32,
}

impl Added {
    fn item(&self) -> Option<Item> {
        let grade = match self.grade.as_str() {
            "P0" | "high" => Grade::High,
            "P2" | "low" => Grade::Low,
            _ => Grade::Medium,
        };
        let kind = match Section::ALL.into_iter().find(|section| section.name() == self.section)? {
            Section::Rules => Kind::Rule(Life::Standing),
            Section::Decisions => Kind::Decision,
            Section::State => Kind::Fact { key: self.key.clone(), conf: Grade::High },
            Section::Done => Kind::Done,
            Section::Artifacts => Kind::File(FileStatus::Written),
            Section::Todo => Kind::Todo { prio: grade, waiting: false },
            Section::Risks => Kind::Risk(grade),
            Section::Anchors => Kind::Anchor,
        };
        Some(Item { number: self.number, ..Item::new(kind, &*self.text, 0, ADDED_WEIGHT) })
    }
}

impl Journal {
    /// Adds a rule that outranks every other, and returns its id.
    pub(crate) fn pin(&mut self, text: String, after: u32) -> String {
        self.add(Added { section: Section::Rules.name().to_owned(), text, after, ..Added::default() });
        format!("R{}", FIRST_ADDED + self.issued - 1)
    }

    fn add(&mut self, line: Added) {
        self.added.retain(|earlier| fingerprint(&earlier.text) != fingerprint(&line.text));
        self.added.push(Added { number: FIRST_ADDED + self.issued, ..line });
        self.issued += 1;
    }

    /// Takes an item out of the index for good.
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

    /// A settled ledger with the owner's changes. What was added before a clean slate at `floor` is left out.
    pub(crate) fn applied(&self, ledger: &Ledger, floor: u32) -> Ledger {
        let mut ledger = ledger.settled();
        ledger.items.remove(|item| self.struck.contains(&fingerprint(&item.text)));
        for item in self.added.iter().filter(|added| added.after >= floor).filter_map(Added::item) {
            // A value written by hand outranks any other for its key.
            ledger.items.remove(|other| {
                fingerprint(&other.text) == fingerprint(&item.text) || has_same_key(other, &item)
            });
            ledger.items.put(item);
        }
        ledger
    }
}

fn has_same_key(a: &Item, b: &Item) -> bool {
    matches!((&a.kind, &b.kind), (Kind::Fact { key: a, .. }, Kind::Fact { key: b, .. }) if a == b)
}
