//! The lines that the owner has added to a session's index, and those struck from it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::ledger::{FileStatus, Grade, Item, ItemKind, Ledger, Life, Section, fingerprint};

/// A pin's id starts here, clear of those that the ledger gives out.
const FIRST_ADDED: u32 = 1001;
/// More than any extracted item has.
const ADDED_WEIGHT: u32 = 400;

/// A session's journal, format 1.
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

    pub(super) fn add(&mut self, line: AddedLine) {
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
