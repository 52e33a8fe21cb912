//! A project index as one list of lines, whatever their section.

use std::fmt;

use ilang::{Fact, Field, File, Goal, ProjectIndex, Statement, Task};
use text::terms::Terms;
use transcript::calendar;

use crate::extract;
use crate::ledger::{FileStatus, Grade, Item, ItemKind, Life, fingerprint, worth};

/// One line of a project index.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "a variant for each section")]
pub enum ProjectLine {
    Goal(Goal),
    Rule(Statement),
    Fact(Fact),
    Decision(Statement),
    File(File),
    Next(Task),
}

impl ProjectLine {
    /// Moves an index's lines out of it, leaving its META and whatever is unknown.
    pub(super) fn take_all(index: &mut ProjectIndex) -> Vec<Self> {
        let goal = index.goal.primary.is_some().then(|| Self::Goal(std::mem::take(&mut index.goal)));
        (goal.into_iter())
            .chain(index.rules.drain(..).map(Self::Rule))
            .chain(index.facts.drain(..).map(Self::Fact))
            .chain(index.decisions.drain(..).map(Self::Decision))
            .chain(index.artifacts.drain(..).map(Self::File))
            .chain(index.next.drain(..).map(Self::Next))
            .collect()
    }

    pub(super) fn add_to(self, index: &mut ProjectIndex) {
        match self {
            Self::Goal(goal) => index.goal = goal,
            Self::Rule(rule) => index.rules.push(rule),
            Self::Fact(fact) => index.facts.push(fact),
            Self::Decision(decision) => index.decisions.push(decision),
            Self::File(file) => index.artifacts.push(file),
            Self::Next(task) => {
                index.next.insert(index.next.partition_point(|earlier| earlier.prio <= task.prio), task)
            }
        }
    }

    /// The line for a session's item, if that lasts beyond the session and is the owner's or the agent's. It has
    /// no `at`, which would mean nothing in another chat.
    pub(super) fn of(item: &Item) -> Option<Self> {
        let (text, by, extra) = (Some(item.text.clone()), item.by.clone(), Self::day_of(item));
        if item.weight < worth::HIGH || by.as_deref().is_some_and(|by| by != Item::AGENT) {
            return None;
        }
        Some(match &item.kind {
            ItemKind::Rule(Life::Standing) => {
                let gloss = item.edited.iter().filter(|edited| !edited.note.is_empty());
                let extra = gloss.map(|edited| Field::new("note", &*edited.note)).collect();
                Self::Rule(Statement { desc: text, extra, ..Statement::default() })
            }
            ItemKind::Decision => Self::Decision(Statement { desc: text, by, extra, ..Statement::default() }),
            // What a tool measured in passing (a test run, a process) is true of that session only.
            ItemKind::Fact { key, .. }
                if !item.is_in("state:") && !item.is_in("running:") && !item.is_in("report:") =>
            {
                Self::Fact(Fact {
                    key: Some(key.clone()).filter(|key| !key.is_empty()),
                    value: text,
                    by,
                    extra,
                    ..Fact::default()
                })
            }
            ItemKind::File(status @ (FileStatus::Written | FileStatus::Edited)) => {
                let status = if *status == FileStatus::Written { "written" } else { "edited" };
                Self::File(File {
                    path: text,
                    role: Some(extract::role(&item.text).to_owned()),
                    status: Some(status.to_owned()),
                    ..File::default()
                })
            }
            ItemKind::Todo { prio, waiting } if *prio != Grade::Low && !item.is_in("held:") => {
                let (prio, status) =
                    (Some(format!("P{}", *prio as u8)), waiting.then(|| "waiting".to_owned()));
                Self::Next(Task { prio, task: text, status, by, extra, ..Task::default() })
            }
            _ => return None,
        })
    }

    /// The field that says when an item was said, without which "tomorrow" can't be read.
    pub(super) fn day_of(item: &Item) -> Vec<Field> {
        let day = item.time.filter(|_| item.at > 0).and_then(calendar::day);
        Vec::from_iter(day.map(|day| Field::new("on", day)))
    }

    /// What it says.
    pub fn words(&self) -> &str {
        let words = match self {
            Self::Goal(goal) => &goal.primary,
            Self::Rule(statement) | Self::Decision(statement) => &statement.desc,
            Self::Fact(fact) => &fact.value,
            Self::File(file) => &file.path,
            Self::Next(task) => &task.task,
        };
        words.as_deref().unwrap_or_default()
    }

    pub(super) fn words_mut(&mut self) -> &mut Option<String> {
        match self {
            Self::Goal(goal) => &mut goal.primary,
            Self::Rule(statement) | Self::Decision(statement) => &mut statement.desc,
            Self::Fact(fact) => &mut fact.value,
            Self::File(file) => &mut file.path,
            Self::Next(task) => &mut task.task,
        }
    }

    /// Whether it is a rule.
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Rule(_))
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        fingerprint(self.words())
    }

    pub(super) fn terms(&self) -> Terms {
        Terms::of(self.words())
    }

    /// `PR3` or `PD3`, for the kinds that have ids.
    pub fn id(&self) -> Option<&str> {
        if let Self::Rule(statement) | Self::Decision(statement) = self {
            statement.id.as_deref()
        } else {
            None
        }
    }

    /// What kind of line it is, in a word.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Goal(_) => "Goal",
            Self::Rule(_) => "Rule",
            Self::Fact(_) => "Fact",
            Self::Decision(_) => "Decision",
            Self::File(_) => "File",
            Self::Next(_) => "Next",
        }
    }
}

impl fmt::Display for ProjectLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Goal(goal) => f.write_str(goal.primary.as_deref().unwrap_or_default()),
            Self::Rule(statement) | Self::Decision(statement) => statement.fmt(f),
            Self::Fact(fact) => fact.fmt(f),
            Self::File(file) => file.fmt(f),
            Self::Next(task) => task.fmt(f),
        }
    }
}
