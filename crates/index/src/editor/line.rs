//! One line of the editor's.

use ilang::{Declaration, Field};
use serde::{Deserialize, Serialize};

use crate::ledger::{Edited, FileStatus, Grade, Item, ItemKind, Life, worth};

/// The sections that the editor writes, in the order of printing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Heading {
    Goal,
    Rules,
    Decisions,
    #[default]
    State,
    Done,
    Artifacts,
    Todo,
    Risks,
}

impl Heading {
    pub(super) const ALL: [Self; 8] = [
        Self::Goal,
        Self::Rules,
        Self::Decisions,
        Self::State,
        Self::Done,
        Self::Artifacts,
        Self::Todo,
        Self::Risks,
    ];

    pub(super) fn name(self) -> &'static str {
        ["GOAL", "RULES", "DECISIONS", "STATE", "DONE", "ARTIFACTS", "TODO", "RISKS"][self as usize]
    }

    /// Whether the agent will act on its lines, so that only talk may be their source.
    pub(super) fn gives_orders(self) -> bool {
        matches!(self, Self::Goal | Self::Rules | Self::Decisions | Self::Todo)
    }
}

/// A line as the journal stores it, format 1.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Line {
    /// What the editor calls it.
    pub(crate) id: String,
    pub(crate) heading: Heading,
    /// Its statement; for a file, its path.
    pub(crate) text: String,
    /// A rule's gloss, a fact's key or a file's role.
    pub(crate) note: String,
    /// A to-do's priority or a risk's level.
    pub(crate) grade: Option<Grade>,
    pub(crate) is_waiting: bool,
    /// Whether a rule is proposed for every project.
    pub(crate) is_everywhere: bool,
    /// Its source, that message's time, and the guest whose exchange it is in.
    pub(crate) at: u32,
    pub(crate) time: Option<i64>,
    pub(crate) by: Option<String>,
    /// The edition that wrote it, counted from 1.
    pub(crate) edition: u32,
    /// Whether that edition covered its messages well enough to stand for them.
    pub(crate) is_earned: bool,
}

impl Line {
    /// The id by which the owner and the agent know it. It starts with `E`, whatever the editor called it.
    pub(super) fn handle(&self) -> String {
        format!("E{}", self.id.trim_start_matches('E'))
    }

    /// The line as a brief shows it.
    pub(super) fn declaration(&self) -> Declaration {
        let (name, text, note) = match self.heading {
            Heading::Artifacts => ("FILE", "path", "role"),
            Heading::State => ("ITEM", "desc", "key"),
            _ => ("ITEM", "desc", "note"),
        };
        let (grade, grades) = match self.heading {
            Heading::Todo => ("prio", Grade::PRIORITIES),
            _ => ("level", Grade::LEVELS),
        };
        let fields = [
            ("id", self.id.clone()),
            (grade, self.grade.map(|grade| grades[grade as usize].to_owned()).unwrap_or_default()),
            (text, self.text.clone()),
            (note, self.note.clone()),
            ("status", if self.is_waiting { "waiting".to_owned() } else { String::new() }),
            ("at", if self.at > 0 { format!("m{}", self.at) } else { String::new() }),
        ];
        let fields = fields.into_iter().filter(|(_, value)| !value.is_empty());
        Declaration {
            fields: fields.map(|(key, value)| Field::new(key, value)).collect(),
            ..Declaration::new(name)
        }
    }

    /// The line as an item of the ledger. The goal is one too, of no section.
    pub(super) fn item(&self) -> Item {
        let grade = self.grade.unwrap_or(Grade::Medium);
        let (kind, note) = match self.heading {
            Heading::Goal => (ItemKind::Anchor, ""),
            Heading::Rules => (ItemKind::Rule(Life::Standing), &*self.note),
            Heading::Decisions => (ItemKind::Decision, ""),
            Heading::State => (ItemKind::Fact { key: self.note.clone(), conf: Grade::Medium }, ""),
            Heading::Done => (ItemKind::Done, ""),
            Heading::Artifacts => (ItemKind::File(FileStatus::Edited), &*self.note),
            Heading::Todo => (ItemKind::Todo { prio: grade, waiting: self.is_waiting }, ""),
            Heading::Risks => (ItemKind::Risk(grade), ""),
        };
        let edited = Edited { handle: self.handle(), note: note.to_owned(), edition: self.edition };
        let weight = if self.is_earned { worth::VITAL } else { worth::MINOR };
        let item = Item::new(kind, &*self.text, self.at, weight).by(self.by.as_deref());
        Item { time: self.time, edited: Some(edited), is_spare: !self.is_earned, ..item }
    }
}
