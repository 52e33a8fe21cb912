//! The owner's strikes, and their undoing.

use std::collections::{BTreeMap, BTreeSet};

use ilang::{Index, ProjectIndex};
use serde::{Deserialize, Serialize};

use crate::journal::Provenance;
use crate::{Project, ProjectLine};

/// What it takes to put struck lines back, format 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StruckLines {
    /// An index of the lines.
    index: String,
    origins: BTreeMap<u64, Provenance>,
}

impl StruckLines {
    /// The lines.
    pub fn lines(&self) -> Vec<ProjectLine> {
        match ilang::read(&self.index).indexes.pop() {
            Some(Index::Project(mut index)) => ProjectLine::take_all(&mut index),
            _ => Vec::new(),
        }
    }
}

impl Project {
    /// Takes out the lines with these fingerprints, and keeps them out.
    pub fn strike(&mut self, lines: &BTreeSet<u64>) -> StruckLines {
        let mut origins = self.journal.origins.clone();
        origins.retain(|line, _| lines.contains(line));
        let mut index = ProjectIndex::default();
        self.remove(|_, line| lines.contains(&line.fingerprint()))
            .into_iter()
            .for_each(|line| line.add_to(&mut index));
        self.journal.struck.extend(lines);
        StruckLines { index: index.to_string(), origins }
    }

    /// Takes a strike back. A goal returns only if there is no other.
    pub fn unstrike(&mut self, lines: &BTreeSet<u64>, struck: &StruckLines) {
        self.journal.struck.retain(|line| !lines.contains(line));
        for line in struck.lines() {
            let id = line.fingerprint();
            let is_rival = |other: &ProjectLine| {
                other.fingerprint() == id
                    || matches!((other, &line), (ProjectLine::Goal(_), ProjectLine::Goal(_)))
            };
            if !self.lines.iter().any(is_rival) {
                self.journal.origins.extend(struck.origins.get_key_value(&id));
                self.lines.push(line);
            }
        }
    }
}
