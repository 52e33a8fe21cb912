//! The two kinds of index, with their sections by name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::names::{PROJECT_INDEX, SESSION_INDEX};
use crate::parser::{ParseTree, parse};
use crate::record::{Anchor, Fact, File, Goal, ProjectMeta, Risk, SessionMeta, Statement, Summary, Task};
use crate::sections::{Packer, Unpacker};
use crate::tree::{Declaration, Field};

/// The result of [`read`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reading {
    /// The indexes, in the order of the text.
    pub indexes: Vec<Index>,
    /// The damage inside them, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads every index in `source` and ignores the text around them.
///
/// It never fails: a damaged index yields what is readable, and diagnostics for the rest. A known
/// section that is written twice is read as one.
///
/// ```
/// let reading = session_index_ilang::read("::PROJECT_INDEX{\n::GOAL{primary:ship}\n::NEXT{\n::ITEM{ta");
///
/// assert_eq!(reading.indexes[0].to_string(), "::PROJECT_INDEX{\n::GOAL{primary:ship}\n}");
/// assert_eq!(reading.diagnostics[0].to_string(), "4:1: `::ITEM` is cut off and is left out");
/// ```
pub fn read(source: &str) -> Reading {
    let ParseTree { declarations, diagnostics } = parse(source);
    Reading { indexes: declarations.into_iter().map(Index::unpack).collect(), diagnostics }
}

/// An index of either kind. Displays as its canonical text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(
    clippy::large_enum_variant,
    reason = "a text holds one or two, and a box would get in the way of patterns"
)]
pub enum Index {
    /// `::SESSION_INDEX{…}`
    Session(SessionIndex),
    /// `::PROJECT_INDEX{…}`
    Project(ProjectIndex),
}

impl Index {
    fn unpack(index: Declaration) -> Self {
        if index.name == PROJECT_INDEX {
            Self::Project(ProjectIndex::unpack(Unpacker::new(index)))
        } else {
            Self::Session(SessionIndex::unpack(Unpacker::new(index)))
        }
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Session(index) => index.fmt(f),
            Self::Project(index) => index.fmt(f),
        }
    }
}

/// What one chat has established. Displays as its canonical text, without the empty sections.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SessionIndex {
    /// Which chat this is.
    pub meta: SessionMeta,
    /// What the work is for.
    pub goal: Goal,
    /// The owner's standing instructions.
    pub rules: Vec<Statement>,
    /// What has been settled.
    pub decisions: Vec<Statement>,
    /// What is true now.
    pub state: Vec<Fact>,
    /// What has been finished.
    pub done: Vec<Statement>,
    /// The files that matter.
    pub artifacts: Vec<File>,
    /// What remains to be done.
    pub todo: Vec<Task>,
    /// What is wrong or may go wrong.
    pub risks: Vec<Risk>,
    /// Where to look for more.
    pub anchors: Vec<Anchor>,
    /// How many items of each section the budget left out, and how to get them.
    pub omitted: Vec<Field>,
    /// Where things stand.
    pub summary: Summary,
    /// Unknown sections. Unknown content of a known section, or of the index itself, is here too,
    /// in a declaration of that name, and is printed back where it was.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra: Vec<Declaration>,
}

impl SessionIndex {
    fn unpack(mut sections: Unpacker) -> Self {
        Self {
            meta: sections.record(),
            goal: sections.record(),
            rules: sections.list("RULES"),
            decisions: sections.list("DECISIONS"),
            state: sections.list("STATE"),
            done: sections.list("DONE"),
            artifacts: sections.list("ARTIFACTS"),
            todo: sections.list("TODO"),
            risks: sections.list("RISKS"),
            anchors: sections.list("ANCHORS"),
            omitted: sections.fields("OMITTED"),
            summary: sections.record(),
            extra: sections.extra(),
        }
    }
}

impl fmt::Display for SessionIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Packer::new(SESSION_INDEX, &self.extra)
            .record(&self.meta)
            .record(&self.goal)
            .list("RULES", &self.rules)
            .list("DECISIONS", &self.decisions)
            .list("STATE", &self.state)
            .list("DONE", &self.done)
            .list("ARTIFACTS", &self.artifacts)
            .list("TODO", &self.todo)
            .list("RISKS", &self.risks)
            .list("ANCHORS", &self.anchors)
            .unknown()
            .fields("OMITTED", &self.omitted)
            .record(&self.summary)
            .finish()
            .fmt(f)
    }
}

/// What outlasts any one chat. Displays as its canonical text, without the empty sections.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ProjectIndex {
    /// Which project this is.
    pub meta: ProjectMeta,
    /// What the work is for.
    pub goal: Goal,
    /// The owner's standing instructions.
    pub rules: Vec<Statement>,
    /// What is true of the project.
    pub facts: Vec<Fact>,
    /// What has been settled.
    pub decisions: Vec<Statement>,
    /// Work that is finished.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub done: Vec<Statement>,
    /// The files that matter.
    pub artifacts: Vec<File>,
    /// What remains to be done.
    pub next: Vec<Task>,
    /// Failures and hazards that are still open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub risks: Vec<Risk>,
    /// How many items of each section the budget left out, and how to get them.
    pub omitted: Vec<Field>,
    /// Unknown sections. Unknown content of a known section, or of the index itself, is here too,
    /// in a declaration of that name, and is printed back where it was.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra: Vec<Declaration>,
}

impl ProjectIndex {
    fn unpack(mut sections: Unpacker) -> Self {
        Self {
            meta: sections.record(),
            goal: sections.record(),
            rules: sections.list("RULES"),
            facts: sections.list("FACTS"),
            decisions: sections.list("DECISIONS"),
            done: sections.list("DONE"),
            artifacts: sections.list("ARTIFACTS"),
            next: sections.list("NEXT"),
            risks: sections.list("RISKS"),
            omitted: sections.fields("OMITTED"),
            extra: sections.extra(),
        }
    }
}

impl fmt::Display for ProjectIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Packer::new(PROJECT_INDEX, &self.extra)
            .record(&self.meta)
            .record(&self.goal)
            .list("RULES", &self.rules)
            .list("FACTS", &self.facts)
            .list("DECISIONS", &self.decisions)
            .list("DONE", &self.done)
            .list("ARTIFACTS", &self.artifacts)
            .list("NEXT", &self.next)
            .list("RISKS", &self.risks)
            .unknown()
            .fields("OMITTED", &self.omitted)
            .finish()
            .fmt(f)
    }
}
