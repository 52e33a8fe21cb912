//! One fact in the ledger: a candidate for a line of the index.

use serde::{Deserialize, Serialize};
use text::terms::Terms;

use super::worth;

/// The index's lists, in the order of printing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Section {
    Rules,
    Decisions,
    State,
    Done,
    Artifacts,
    Todo,
    Risks,
    Anchors,
}

impl Section {
    pub(crate) const ALL: [Self; 8] = [
        Self::Rules,
        Self::Decisions,
        Self::State,
        Self::Done,
        Self::Artifacts,
        Self::Todo,
        Self::Risks,
        Self::Anchors,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["RULES", "DECISIONS", "STATE", "DONE", "ARTIFACTS", "TODO", "RISKS", "ANCHORS"][self as usize]
    }
}

/// A fact's confidence, a to-do's priority or a risk's level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Grade {
    High,
    Medium,
    Low,
}

impl Grade {
    pub(crate) const PRIORITIES: [&str; 3] = ["P0", "P1", "P2"];
    pub(crate) const LEVELS: [&str; 3] = ["high", "medium", "low"];

    /// The grade that a priority or a level stands for.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_it = |grade: &Self| {
            [Self::PRIORITIES, Self::LEVELS].iter().any(|names| names[*grade as usize] == name)
        };
        [Self::High, Self::Medium, Self::Low].into_iter().find(is_it)
    }
}

/// What was last done to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum FileStatus {
    Read,
    Attached,
    Edited,
    Written,
    Deleted,
}

/// How long a rule lasts unless it is lifted or superseded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Life {
    Standing,
    /// Until the owner says to go ahead.
    Hold,
}

/// What an item is, with the fields that only its section has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum ItemKind {
    Rule(Life),
    Decision,
    Fact { key: String, conf: Grade },
    Done,
    File(FileStatus),
    Todo { prio: Grade, waiting: bool },
    Risk(Grade),
    Anchor,
}

/// One fact.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub(crate) kind: ItemKind,
    /// A whole statement; for a file, its path.
    pub(crate) text: String,
    /// What follows the statement when the budget allows.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) detail: String,
    /// The message that it comes from.
    pub(crate) at: u32,
    /// Which of that message's sentences it starts at.
    pub(crate) place: u32,
    /// The fingerprints of the other quotations of that message which would share words with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) overlaps: Vec<u64>,
    /// The messages whose lines it may change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) revises: Vec<u32>,
    /// Who said it, where the section's usual speaker did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) by: Option<String>,
    /// Its [worth](super::worth) when new.
    pub(crate) weight: u32,
    /// Its subject, for finding it when something later reverses, repeats or finishes it.
    pub(crate) about: Terms,
    /// Names the thing whose latest value this is. A new item replaces the one in its slot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) slot: Option<String>,
    /// How often it has happened.
    pub(crate) count: u32,
    /// The exchange in which it was added. The ledger sets this.
    pub(crate) turn: u32,
    /// When that was. The ledger sets this.
    pub(crate) time: Option<i64>,
    /// The `3` of `R3` or `D3`. The ledger sets this.
    pub(crate) number: u32,
    /// Whether the editor wrote it. This and the next are set by a merge, and never stored.
    #[serde(skip)]
    pub(crate) edited: Option<Edited>,
    /// Whether it is shown only within a small allowance, after all else.
    #[serde(skip)]
    pub(crate) is_spare: bool,
}

/// What only a line of the editor's has.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edited {
    /// Its id, such as `E3`.
    pub(crate) handle: String,
    /// A rule's gloss or a file's role.
    pub(crate) note: String,
    /// The edition that wrote it.
    pub(crate) edition: u32,
}

impl Item {
    /// The `by` of the agent's own words and notes.
    pub(crate) const AGENT: &str = "agent";
    /// The `by` of text that came with a person's message, and of text that may have.
    pub(crate) const PASTED: &str = "pasted";
    pub(crate) const MAYBE_PASTED: &str = "pasted?";
    /// The `by` of what a subagent did.
    pub(crate) const SUBAGENT: &str = "subagent";
    /// The slot family of what other agents have sent.
    pub(crate) const RELAYED: &str = "relayed:";

    pub(crate) fn new(kind: ItemKind, text: impl Into<String>, at: u32, weight: u32) -> Self {
        let text = text.into();
        let about = Terms::of(&text);
        Self {
            kind,
            text,
            detail: String::new(),
            at,
            place: 0,
            overlaps: Vec::new(),
            revises: Vec::new(),
            by: None,
            weight,
            about,
            slot: None,
            count: 1,
            turn: 0,
            time: None,
            number: 0,
            edited: None,
            is_spare: false,
        }
    }

    pub(crate) fn by(self, by: Option<&str>) -> Self {
        Self { by: by.map(str::to_owned), ..self }
    }

    pub(crate) fn in_slot(self, slot: impl Into<String>) -> Self {
        Self { slot: Some(slot.into()), ..self }
    }

    pub(crate) fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Widens the subject.
    pub(crate) fn also_about(self, terms: &Terms) -> Self {
        Self { about: self.about.with(terms), ..self }
    }

    /// Whether its slot is one of a family, such as `plan:`.
    pub(crate) fn is_in(&self, family: &str) -> bool {
        self.slot.as_deref().is_some_and(|slot| slot.starts_with(family))
    }

    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.kind, ItemKind::Rule(_))
    }

    /// Whether it is a rule or a decision, which stands until later words change it.
    pub(crate) fn is_settled(&self) -> bool {
        matches!(self.section(), Section::Rules | Section::Decisions)
    }

    /// Whether later words can make it untrue.
    pub(crate) fn can_be_revised(&self) -> bool {
        self.is_settled() || self.is_owners_word() || self.kind == ItemKind::Done
    }

    /// Whether it can make earlier words untrue.
    pub(crate) fn can_revise(&self) -> bool {
        self.is_owners_word() || !self.revises.is_empty()
    }

    /// Whether it is later and on the same matter, and so may override the other.
    pub(crate) fn returns_to(&self, earlier: &Self) -> bool {
        let needed = earlier.about.len().clamp(1, 2).max(earlier.about.len().div_ceil(2));
        self.at > earlier.at && earlier.about.shared(&self.about) >= needed
    }

    /// Whether it quotes the owner's wishes.
    pub(crate) fn is_owners_word(&self) -> bool {
        let is_said = self.is_settled() || self.kind == ItemKind::Anchor;
        is_said && self.by.is_none() && self.at > 0
    }

    /// Whether an index that shows the earlier item would mislead without this one.
    pub(crate) fn may_override(&self, earlier: &Self) -> bool {
        let is_newer_version = || self.weight >= earlier.weight.min(worth::HIGH) && self.returns_to(earlier);
        // The editor has weighed its own lines against each other, and against the words that it has read.
        let is_weighed = earlier.edited.is_some() && (self.edited.is_some() || self.is_spare);
        let is_later_word = self.is_owners_word() && earlier.is_owners_word() && is_newer_version();
        !is_weighed && (is_later_word || (self.revises.contains(&earlier.at) && earlier.can_be_revised()))
    }

    pub(crate) fn section(&self) -> Section {
        match self.kind {
            ItemKind::Rule(_) => Section::Rules,
            ItemKind::Decision => Section::Decisions,
            ItemKind::Fact { .. } => Section::State,
            ItemKind::Done => Section::Done,
            ItemKind::File(_) => Section::Artifacts,
            ItemKind::Todo { .. } => Section::Todo,
            ItemKind::Risk(_) => Section::Risks,
            ItemKind::Anchor => Section::Anchors,
        }
    }

    /// `R3`, `D3` or `E3`, for the sections whose items have ids.
    pub(crate) fn id(&self) -> Option<String> {
        self.is_settled().then(|| match &self.edited {
            Some(edited) => edited.handle.clone(),
            None => format!("{}{}", &self.section().name()[..1], self.number),
        })
    }

    /// Its weight, faded by the exchanges that have passed. Each section fades at its own pace.
    pub(crate) fn value(&self, now: u32) -> f32 {
        let (half_life, floor) = match self.kind {
            ItemKind::Rule(_) => (60.0, 0.8),
            ItemKind::Decision => (25.0, 0.3),
            ItemKind::Done | ItemKind::Anchor => (25.0, 0.35),
            ItemKind::File(_) => (12.0, 0.25),
            ItemKind::Fact { .. } => (15.0, 0.15),
            ItemKind::Todo { .. } | ItemKind::Risk(_) => (25.0, 0.1),
        };
        // What matters more also fades less.
        let floor = f32::min(floor + self.weight.saturating_sub(36) as f32 / 80.0, 0.85);
        let freshness = half_life / (half_life + now.saturating_sub(self.turn) as f32);
        // The latest exchange is the work in hand.
        let in_hand = if self.turn == now { 1.4 } else { 1.0 };
        self.weight as f32 * (floor + (1.0 - floor) * freshness) * in_hand
    }
}
