//! A project index as one list of lines, whatever their section.

use std::fmt;

use ilang::{Fact, Field, File, Goal, ProjectIndex, Risk, Statement, Task};
use text::fingerprint;
use text::terms::Terms;
use transcript::Forgotten;

/// One line of a project index.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "a variant for each section")]
pub enum ProjectLine {
    Goal(Goal),
    Rule(Statement),
    Fact(Fact),
    Decision(Statement),
    Done(Statement),
    File(File),
    Next(Task),
    Risk(Risk),
}

impl ProjectLine {
    /// Moves an index's lines out of it, leaving its META and whatever is unknown.
    pub(crate) fn take_all(index: &mut ProjectIndex) -> Vec<Self> {
        let goal = index.goal.primary.is_some().then(|| Self::Goal(std::mem::take(&mut index.goal)));
        (goal.into_iter())
            .chain(index.rules.drain(..).map(Self::Rule))
            .chain(index.facts.drain(..).map(Self::Fact))
            .chain(index.decisions.drain(..).map(Self::Decision))
            .chain(index.done.drain(..).map(Self::Done))
            .chain(index.artifacts.drain(..).map(Self::File))
            .chain(index.next.drain(..).map(Self::Next))
            .chain(index.risks.drain(..).map(Self::Risk))
            .collect()
    }

    pub(crate) fn add_to(self, index: &mut ProjectIndex) {
        match self {
            Self::Goal(goal) => index.goal = goal,
            Self::Rule(rule) => index.rules.push(rule),
            Self::Fact(fact) => index.facts.push(fact),
            Self::Decision(decision) => index.decisions.push(decision),
            Self::Done(done) => index.done.push(done),
            Self::File(file) => index.artifacts.push(file),
            Self::Risk(risk) => index.risks.push(risk),
            Self::Next(task) => {
                index.next.insert(index.next.partition_point(|earlier| earlier.prio <= task.prio), task)
            }
        }
    }

    /// What it says.
    pub fn words(&self) -> &str {
        let words = match self {
            Self::Goal(goal) => &goal.primary,
            Self::Rule(statement) | Self::Decision(statement) | Self::Done(statement) => &statement.desc,
            Self::Risk(risk) => &risk.desc,
            Self::Fact(fact) => &fact.value,
            Self::File(file) => &file.path,
            Self::Next(task) => &task.task,
        };
        words.as_deref().unwrap_or_default()
    }

    pub(crate) fn words_mut(&mut self) -> &mut Option<String> {
        match self {
            Self::Goal(goal) => &mut goal.primary,
            Self::Rule(statement) | Self::Decision(statement) | Self::Done(statement) => &mut statement.desc,
            Self::Risk(risk) => &mut risk.desc,
            Self::Fact(fact) => &mut fact.value,
            Self::File(file) => &mut file.path,
            Self::Next(task) => &mut task.task,
        }
    }

    /// The fields that the format does not name, such as its day.
    pub fn extra_mut(&mut self) -> &mut Vec<Field> {
        match self {
            Self::Goal(goal) => &mut goal.extra,
            Self::Rule(statement) | Self::Decision(statement) | Self::Done(statement) => &mut statement.extra,
            Self::Fact(fact) => &mut fact.extra,
            Self::File(file) => &mut file.extra,
            Self::Next(task) => &mut task.extra,
            Self::Risk(risk) => &mut risk.extra,
        }
    }

    /// What a fact or a failure is the latest state of.
    pub(crate) fn key(&self) -> Option<&str> {
        match self {
            Self::Fact(fact) => fact.key.as_deref(),
            Self::Risk(risk) => risk.extra.iter().find(|field| field.key == "key").map(|field| &*field.value),
            _ => None,
        }
    }

    /// Whether it is the branch of a repository.
    pub(crate) fn is_branch(&self) -> bool {
        self.key().is_some_and(|key| key == "branch" || key.starts_with("branch of "))
    }

    /// Whether it only says where the work stood on its day.
    pub(crate) fn is_fleeting(&self) -> bool {
        matches!(self, Self::Next(_) | Self::Risk(_) | Self::Done(_)) || self.is_branch()
    }

    /// Whether any part of it holds a forgotten text.
    pub fn holds(&self, forgotten: &Forgotten) -> bool {
        forgotten.is_in(&self.to_string()) || forgotten.is_in(self.words())
    }

    /// Whether it is a rule.
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Rule(_))
    }

    /// How a journal names it.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(self.words())
    }

    pub(crate) fn terms(&self) -> Terms {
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

    /// What the owner and the editor call it. A line with no id has a name that comes from its words, and so stays the
    /// same however the project changes.
    pub fn handle(&self) -> String {
        self.id().map_or_else(|| format!("P{}", self.fingerprint() % 65_521), str::to_owned)
    }

    /// What kind of line it is, in a word.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Goal(_) => "Goal",
            Self::Rule(_) => "Rule",
            Self::Fact(_) => "Fact",
            Self::Decision(_) => "Decision",
            Self::Done(_) => "Done",
            Self::File(_) => "File",
            Self::Next(_) => "Next",
            Self::Risk(_) => "Risk",
        }
    }
}

/// A path that is relative to a folder, as it is from anywhere.
pub fn path_from(folder: &str, path: &str) -> String {
    let is_rooted = path.starts_with(['/', '\\', '~']) || path.contains(':');
    if is_rooted { path.to_owned() } else { format!("{folder}/{}", path.trim_start_matches("./")) }
}

impl fmt::Display for ProjectLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Goal(goal) => f.write_str(goal.primary.as_deref().unwrap_or_default()),
            Self::Rule(statement) | Self::Decision(statement) | Self::Done(statement) => statement.fmt(f),
            Self::Risk(risk) => risk.fmt(f),
            Self::Fact(fact) => fact.fmt(f),
            Self::File(file) => file.fmt(f),
            Self::Next(task) => task.fmt(f),
        }
    }
}
