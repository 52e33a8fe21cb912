//! The project index: what lasts beyond a session, shared by all the owner's chats in a workspace.
//!
//! Its file is the truth. The journal beside it remembers which lines we wrote, so any other line is the
//! owner's own and outranks ours, and one of ours that is missing was deleted and stays so.

mod line;
mod promote;
pub(crate) mod store;

use std::collections::{BTreeMap, BTreeSet};

use ilang::{Field, ProjectIndex};
use serde::{Deserialize, Serialize};
use text::tokens;

pub(crate) use self::line::Line;
pub(crate) use self::promote::{Retraction, Source};

/// A project's journal, format 1. It holds no text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Journal {
    /// Where each line that we wrote came from, by its fingerprint.
    origins: BTreeMap<u64, Origin>,
    /// The fingerprints of the lines that the owner deleted or struck.
    pub(crate) struck: BTreeSet<u64>,
    /// The last message that was promoted from each of the latest sessions, by the hash of its key.
    promoted: Vec<(u64, u32)>,
    /// How many promotions there have been, and how many ids have been given out.
    promotions: u32,
    issued: u32,
    /// The fingerprints of the lines that are in the daily notes, and the days that have any.
    pub(crate) flushed: BTreeSet<u64>,
    pub(crate) flushed_days: BTreeSet<String>,
    /// The lines that a write in progress adds or removes. One of them that is missing was not deleted by hand.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    unsettled: BTreeSet<u64>,
}

impl Journal {
    /// A journal that is true of the file both before and after the write that leads to `next`.
    fn bridge(&self, next: &Self) -> Self {
        let [before, after] =
            [self, next].map(|journal| journal.origins.keys().copied().collect::<BTreeSet<u64>>());
        let mut origins = self.origins.clone();
        origins.extend(&next.origins);
        Self { origins, unsettled: &before ^ &after, promoted: self.promoted.clone(), ..next.clone() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Origin {
    session: u64,
    at: u32,
    weight: u32,
    promotion: u32,
}

/// A project, as it stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Project {
    /// META, and whatever the file holds that we don't know.
    frame: ProjectIndex,
    pub(crate) lines: Vec<Line>,
    pub(crate) journal: Journal,
}

impl Project {
    /// Joins a file and its journal. In a damaged file a line may be missing only because it could not be read.
    fn new(mut file: ProjectIndex, mut journal: Journal, is_damaged: bool) -> Self {
        let lines = Line::take_all(&mut file);
        let present: BTreeSet<u64> = lines.iter().map(Line::fingerprint).collect();
        let deleted = journal.origins.extract_if(.., |line, _| !present.contains(line));
        let unsettled = std::mem::take(&mut journal.unsettled);
        journal
            .struck
            .extend(deleted.map(|(line, _)| line).filter(|line| !is_damaged && !unsettled.contains(line)));
        // Writing a line back in takes its deletion back.
        journal.struck.retain(|line| !present.contains(line));
        Self { frame: file, lines, journal }
    }

    fn origin(&self, line: &Line) -> Option<Origin> {
        self.journal.origins.get(&line.fingerprint()).copied()
    }

    /// Removes the lines that pass a test, and returns them.
    pub(crate) fn remove(&mut self, test: impl Fn(&Self, &Line) -> bool) -> Vec<Line> {
        let (removed, kept): (Vec<Line>, Vec<Line>) =
            self.lines.iter().cloned().partition(|line| test(self, line));
        self.lines = kept;
        self.journal.origins.retain(|line, _| self.lines.iter().any(|kept| kept.fingerprint() == *line));
        removed
    }

    /// Removes the lines that pass a test, for good.
    pub(crate) fn strike(&mut self, test: impl Fn(&Line) -> bool) -> Vec<Line> {
        let struck = self.remove(|_, line| test(line));
        self.journal.struck.extend(struck.iter().map(Line::fingerprint));
        struck
    }

    /// The whole index, as its file holds it.
    pub(crate) fn index(&self) -> ProjectIndex {
        let mut index = self.frame.clone();
        self.lines.iter().cloned().for_each(|line| line.add_to(&mut index));
        index
    }

    /// The index within a budget, of the lines that pass a test; nothing if there are none. Only lines written by
    /// hand can make the file itself go over the budget.
    pub(crate) fn view(&self, budget: u32, is_wanted: impl Fn(&Line) -> bool) -> Option<ProjectIndex> {
        let mut view = self.clone();
        view.lines.retain(is_wanted);
        let omitted = view.shrink(budget, |_, _| true);
        let mut index = view.index();
        if omitted > 0 {
            index.omitted = vec![
                Field::new("other", omitted.to_string()),
                Field::new("recall", "the project's file under index/"),
            ];
        }
        (!view.lines.is_empty()).then_some(index)
    }

    /// Drops the least valuable of the lines that may go, until the index fits. Returns how many went.
    fn shrink(&mut self, budget: u32, may_go: impl Fn(&Self, &Line) -> bool) -> usize {
        let mut excess = i64::from(tokens::estimate(&self.index().to_string())) - i64::from(budget);
        let mut candidates: Vec<&Line> = self.lines.iter().filter(|line| may_go(self, line)).collect();
        candidates.sort_by(|a, b| self.value(a).total_cmp(&self.value(b)));
        let going = candidates.into_iter().take_while(|line| {
            let is_over = excess > 0;
            excess -= i64::from(tokens::estimate(&line.to_string())) - 1;
            is_over
        });
        let going: BTreeSet<u64> = going.map(Line::fingerprint).collect();
        self.remove(|_, line| going.contains(&line.fingerprint())).len()
    }

    /// The goal stands first and rules next, then the owner's own lines, then ours as they fade.
    fn value(&self, line: &Line) -> f32 {
        let faded = |origin: Origin| {
            origin.weight.min(100) as f32 * 12.0
                / (12 + self.journal.promotions.saturating_sub(origin.promotion)) as f32
        };
        let rank = match line {
            Line::Goal(_) => 10_000.0,
            Line::Rule(_) => 1000.0,
            Line::Next(_) | Line::Decision(_) => 15.0,
            Line::Fact(_) | Line::File(_) => 0.0,
        };
        rank + self.origin(line).map_or(500.0, faded)
    }
}
