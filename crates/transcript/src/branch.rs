//! Finds the live branch of a transcript's tree.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::entry::{Entry, Kind, Link};

/// The entries from the root to the current leaf, in order; rewound and side entries are left out.
///
/// An entry whose parent is missing follows the entry before it, so a damaged line hides nothing above it.
/// As in the host, no link leads back past a reset.
pub fn live_branch(mut entries: Vec<Entry>) -> Vec<Entry> {
    let mut tree = Tree::default();
    entries.iter().for_each(|entry| tree.push(entry));
    let mut live = tree.live().into_iter();
    entries.retain(|_| live.next() == Some(true));
    entries
}

/// A transcript's links without its content, for finding the [`live_branch`] of one that is too big to hold.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tree {
    parents: Vec<Option<usize>>,
    /// What a link to each id resolves to: the entry itself or, for one outside the branch, where it points.
    places: HashMap<String, Option<usize>>,
    leaf: Option<usize>,
    reset: Option<usize>,
}

impl Tree {
    /// Takes the next entry of the log into account.
    pub fn push(&mut self, entry: &Entry) {
        let named = match &entry.link {
            Link::Parent(id) => self.places.get(id).copied().unwrap_or(self.leaf),
            Link::Root if entry.kind == Kind::Leaf => None,
            Link::Root | Link::Implied | Link::Side => self.leaf,
        };
        let parent = if named < self.reset { self.leaf } else { named };
        match entry.kind {
            Kind::Leaf => self.leaf = parent,
            _ if is_aside(entry) => {}
            _ => self.leaf = Some(self.parents.len()),
        }
        self.parents.push(parent);
        if matches!(entry.kind, Kind::Reset(_)) {
            self.reset = self.leaf;
        }
        if let Some(id) = &entry.id {
            self.places.insert(id.clone(), self.leaf);
        }
    }

    /// Whether each entry so far is on the live branch.
    pub fn live(&self) -> Vec<bool> {
        let mut live = vec![false; self.parents.len()];
        for index in std::iter::successors(self.leaf, |&index| self.parents[index]) {
            live[index] = true;
        }
        live
    }
}

fn is_aside(entry: &Entry) -> bool {
    entry.link == Link::Side || matches!(entry.kind, Kind::Header | Kind::Foreign)
}

/// The end of the live branch, for following a transcript without holding it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tip {
    /// The last entry of the branch, then the latest entries that only point at it.
    ids: Vec<String>,
}

/// What a newly appended entry does to the live branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// It extends the branch.
    Extends,
    /// It is no part of the branch.
    Aside,
    /// It may have moved the branch: only [`live_branch`] on the whole transcript can tell.
    Diverges,
}

impl Tip {
    const MAX_IDS: usize = 32;

    /// The tip after a whole transcript, given the id of its live branch's last entry.
    pub fn at(id: Option<String>) -> Self {
        Self { ids: id.into_iter().collect() }
    }

    /// The id of the branch's last entry.
    pub fn id(&self) -> Option<&str> {
        self.ids.first().map(String::as_str)
    }

    /// Takes the next entry of the log into account.
    pub fn follow(&mut self, entry: &Entry) -> Step {
        let follows = match &entry.link {
            Link::Parent(id) => self.ids.is_empty() || self.ids.contains(id),
            Link::Root => entry.kind != Kind::Leaf,
            Link::Implied | Link::Side => true,
        };
        if is_aside(entry) || (follows && entry.kind == Kind::Leaf) {
            if !self.ids.is_empty() {
                self.ids.truncate(Self::MAX_IDS - 1);
                self.ids.splice(1..1, entry.id.clone());
            }
            Step::Aside
        } else if follows {
            *self = Self::at(entry.id.clone());
            Step::Extends
        } else {
            Step::Diverges
        }
    }
}
