//! The ledger's bounded collection of items.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use text::fingerprint;
use text::terms::Terms;

use super::{Item, ItemKind, Section, worth};

const FEW_EXCHANGES: usize = 4;

/// The items, in the order in which they were filed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Items {
    list: Vec<Item>,
    /// How many items each section has ever had, so that an id is never used twice.
    issued: [u32; Section::ALL.len()],
    /// How many each section has lost to its cap.
    evicted: [u32; Section::ALL.len()],
    /// The fingerprints of the rules among those.
    pub(crate) evicted_rules: BTreeSet<u64>,
    /// The number of exchanges with a person so far: the clock by which items fade.
    pub(crate) turn: u32,
    /// When the latest message was written.
    pub(crate) time: Option<i64>,
}

impl Items {
    fn cap(section: Section) -> usize {
        match section {
            Section::Rules | Section::Artifacts | Section::Anchors => 120,
            Section::Decisions | Section::Done => 60,
            Section::State | Section::Todo | Section::Risks => 40,
        }
    }

    /// An item as of now.
    pub(crate) fn stamped(&self, item: Item) -> Item {
        Item { turn: self.turn, time: self.time, ..item }
    }

    /// Adds an item in place of the one in its slot. A full section loses its least valuable item.
    pub(crate) fn put(&mut self, item: Item) {
        if let Some(slot) = &item.slot {
            self.take(slot);
        }
        self.insert(self.stamped(item));
    }

    /// Takes the label off every item that passes a test. What a person said stays as an anchor.
    pub(crate) fn demote(&mut self, test: impl Fn(&Item) -> bool) {
        let demoted: Vec<Item> = self.list.extract_if(.., |item| test(item)).collect();
        for item in demoted {
            self.insert(Item { kind: ItemKind::Anchor, weight: worth::USUAL, slot: None, number: 0, ..item });
        }
    }

    /// Adds an item as it is.
    pub(crate) fn insert(&mut self, mut item: Item) {
        let section = item.section();
        if item.number == 0 {
            self.issued[section as usize] += 1;
            item.number = self.issued[section as usize];
        }
        self.list.push(item);

        let members = || self.list.iter().enumerate().filter(|(_, item)| item.section() == section);
        if members().count() > Self::cap(section)
            && let Some((least, _)) =
                members().min_by(|(_, a), (_, b)| a.value(self.turn).total_cmp(&b.value(self.turn)))
        {
            let lost = self.list.remove(least);
            self.evicted_rules.extend(lost.is_rule().then(|| fingerprint(&lost.text)));
            self.evicted[section as usize] += 1;
        }
    }

    /// Removes and returns the item in a slot.
    pub(crate) fn take(&mut self, slot: &str) -> Option<Item> {
        self.take_latest(|item| item.slot.as_deref() == Some(slot))
    }

    /// Removes and returns the newest item that passes a test.
    pub(crate) fn take_latest(&mut self, test: impl Fn(&Item) -> bool) -> Option<Item> {
        self.list.iter().rposition(test).map(|index| self.list.remove(index))
    }

    /// Removes every item that passes a test.
    pub(crate) fn remove(&mut self, test: impl Fn(&Item) -> bool) {
        self.list.retain(|item| !test(item));
    }

    /// The terms that few exchanges have used. The others are what the whole session is about, and name nothing in it.
    pub(crate) fn distinctive(&self, terms: &Terms) -> Terms {
        terms.filtered(|term| {
            let mut turns = Vec::new();
            self.list.iter().filter(|item| item.about.contains(term)).all(|item| {
                turns.extend((!turns.contains(&item.turn)).then_some(item.turn));
                turns.len() <= FEW_EXCHANGES
            })
        })
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Item> {
        self.list.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> std::slice::IterMut<'_, Item> {
        self.list.iter_mut()
    }

    pub(crate) fn evicted(&self, section: Section) -> u32 {
        self.evicted[section as usize]
    }
}
