//! A project: its lines, and what is known of where they came from.

use std::collections::BTreeSet;

use ilang::{Field, ProjectIndex};
use text::tokens;
use transcript::Forgotten;

use crate::journal::Provenance;
use crate::{ProjectJournal, ProjectLine};

/// A project, as it stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Project {
    /// META, and whatever the file holds that we don't know.
    pub(crate) frame: ProjectIndex,
    pub(crate) lines: Vec<ProjectLine>,
    /// What must be stored beside its file.
    pub journal: ProjectJournal,
}

impl Project {
    pub(crate) fn origin(&self, line: &ProjectLine) -> Option<Provenance> {
        self.journal.origins.get(&line.fingerprint()).copied()
    }

    /// The hash of the key of the session that a line came from, and its message there. The owner's own lines have none.
    pub fn source_of(&self, line: &ProjectLine) -> Option<(u64, u32)> {
        self.origin(line).filter(|origin| origin.at > 0).map(|origin| (origin.session, origin.at))
    }

    /// Its lines, in the order of its file.
    pub fn lines(&self) -> &[ProjectLine] {
        &self.lines
    }

    /// Whether it has the line with a fingerprint.
    pub fn has(&self, line: u64) -> bool {
        self.lines.iter().any(|own| own.fingerprint() == line)
    }

    /// Whether any of its lines came from a session.
    pub fn draws_on(&self, session_key: &str) -> bool {
        let session = text::hash(session_key.as_bytes());
        self.journal.origins.values().any(|origin| origin.session == session && origin.at > 0)
    }

    /// Its rules, and nothing else.
    pub fn rules_alone(mut self) -> Self {
        self.lines.retain(ProjectLine::is_rule);
        Self { frame: ProjectIndex { meta: self.frame.meta, ..ProjectIndex::default() }, ..self }
    }

    /// Without the lines that a session brought after one of its messages.
    pub fn without_lines_after(mut self, session_key: &str, message: u32) -> Self {
        let session = text::hash(session_key.as_bytes());
        self.remove(|project, line| {
            project.source_of(line).is_some_and(|(from, at)| from == session && at > message)
        });
        self
    }

    /// Makes its files' relative paths start from a folder.
    pub fn place_in(&mut self, folder: &str) {
        for line in self.lines.iter_mut().filter(|line| matches!(line, ProjectLine::File(_))) {
            let origin = self.journal.origins.remove(&line.fingerprint());
            *line.words_mut() = Some(crate::path_from(folder, line.words()));
            self.journal.origins.extend(origin.map(|origin| (line.fingerprint(), origin)));
        }
    }

    /// Adds a line, with the next id of a series if its kind has ids. Returns that.
    pub(crate) fn add(&mut self, mut line: ProjectLine, series: &str) -> Option<String> {
        if let ProjectLine::Rule(statement) | ProjectLine::Decision(statement) = &mut line {
            let numbers = self.lines.iter().filter_map(|line| line.id()?.get(2..)?.parse::<u32>().ok());
            self.journal.issued = numbers.fold(self.journal.issued, u32::max).saturating_add(1);
            statement.id = Some(format!("{series}{}", self.journal.issued));
        }
        self.journal.absent.remove(&line.fingerprint());
        self.lines.push_mut(line).id().map(str::to_owned)
    }

    /// The lines that no daily note has yet. A note is never revised, so what is soon out of date is not among
    /// them.
    pub fn unflushed(&self) -> impl Iterator<Item = &ProjectLine> {
        self.lines
            .iter()
            .filter(|line| !line.is_fleeting() && !self.journal.flushed.contains(&line.fingerprint()))
    }

    /// Notes that those lines are now in the note of a day.
    pub fn flushed_on(&mut self, day: String) {
        let lines: Vec<u64> = self.unflushed().map(ProjectLine::fingerprint).collect();
        self.journal.flushed.extend(lines);
        self.journal.flushed_days.insert(day);
    }

    /// The days whose notes have lines of the project's.
    pub fn flushed_days(&self) -> impl Iterator<Item = &str> {
        self.journal.flushed_days.iter().map(String::as_str)
    }

    /// Removes the lines that pass a test, and returns them.
    pub(crate) fn remove(&mut self, test: impl Fn(&Self, &ProjectLine) -> bool) -> Vec<ProjectLine> {
        let (removed, kept): (Vec<ProjectLine>, Vec<ProjectLine>) =
            self.lines.iter().cloned().partition(|line| test(self, line));
        self.lines = kept;
        if !removed.is_empty() {
            let kept: BTreeSet<u64> = self.lines.iter().map(ProjectLine::fingerprint).collect();
            self.journal.origins.retain(|line, _| kept.contains(line));
        }
        removed
    }

    /// Removes the lines that hold a forgotten text.
    pub fn forget(&mut self, forgotten: &Forgotten) {
        let holders = self.lines.iter().filter(|line| line.holds(forgotten));
        self.strike(&holders.map(ProjectLine::fingerprint).collect());
    }

    /// Removes the lines with these fingerprints, which have run their course.
    pub fn end(&mut self, lines: &[u64]) {
        self.remove(|_, line| lines.contains(&line.fingerprint()));
    }

    /// The lines that fit a budget and that a session did not bring, each with whether it is the owner's own: a pin,
    /// or written by hand.
    pub fn lines_from_elsewhere(&self, session_key: &str, budget: u32) -> Vec<(ProjectLine, bool)> {
        let session = text::hash(session_key.as_bytes());
        let mut view = self.clone();
        view.remove(|project, line| project.origin(line).is_some_and(|origin| origin.session == session));
        view.shrink(budget, |_, _| true);
        view.lines
            .iter()
            .map(|line| (line.clone(), self.origin(line).is_none_or(|origin| origin.at == 0)))
            .collect()
    }

    /// The whole index, as its file holds it.
    pub fn index(&self) -> ProjectIndex {
        let mut index = self.frame.clone();
        self.lines.iter().cloned().for_each(|line| line.add_to(&mut index));
        index
    }

    /// The index of the lines that pass a test; nothing if there are none. It takes `room` tokens at most, or as much of
    /// `budget` as its rules need.
    pub fn view(
        &self,
        room: u32,
        budget: u32,
        is_wanted: impl Fn(&ProjectLine) -> bool,
    ) -> Option<ProjectIndex> {
        let mut view = self.clone();
        view.lines.retain(is_wanted);
        let mut omitted = view
            .shrink(room.min(budget), |_, line| !matches!(line, ProjectLine::Goal(_) | ProjectLine::Rule(_)));
        omitted.extend(view.shrink(budget, |_, _| true));
        let rules = omitted.iter().filter(|line| line.is_rule()).count();
        let counts = [("RULES", rules), ("other", omitted.len() - rules)];
        let counts = counts.into_iter().filter(|(_, count)| *count > 0);
        let mut index = view.index();
        index.omitted.extend(counts.map(|(name, count)| Field::new(name, count.to_string())));
        index.omitted.extend((!omitted.is_empty()).then(|| Field::new("recall", "index_recall ref=PROJECT")));
        (!view.lines.is_empty()).then_some(index)
    }

    /// How many rules don't fit a budget.
    pub fn rules_beyond(&self, budget: u32) -> usize {
        self.clone().shrink(budget, |_, line| line.is_rule()).len()
    }

    /// Finds the least valuable lines, as many as the index is over a budget. Drops those that may go, and returns
    /// them.
    pub(crate) fn shrink(
        &mut self,
        budget: u32,
        may_go: impl Fn(&Self, &ProjectLine) -> bool,
    ) -> Vec<ProjectLine> {
        let mut excess = i64::from(tokens::estimate(&self.index().to_string())) - i64::from(budget);
        let mut lines: Vec<(f32, &ProjectLine)> =
            self.lines.iter().map(|line| (self.value(line), line)).collect();
        text::order::by(&mut lines, |a, b| a.0.total_cmp(&b.0));
        let beyond = lines.into_iter().map(|(_, line)| line).take_while(|line| {
            let is_over = excess > 0;
            excess -= i64::from(tokens::estimate(&line.to_string())) - 1;
            is_over
        });
        let beyond: BTreeSet<u64> = beyond.map(ProjectLine::fingerprint).collect();
        self.remove(|project, line| beyond.contains(&line.fingerprint()) && may_go(project, line))
    }

    /// The goal stands first and rules next, then the owner's own lines, then ours as they fade.
    fn value(&self, line: &ProjectLine) -> f32 {
        let rank = match line {
            ProjectLine::Goal(_) => 10_000.0,
            ProjectLine::Rule(_) => 1000.0,
            ProjectLine::Next(_) | ProjectLine::Decision(_) | ProjectLine::Risk(_) => 15.0,
            ProjectLine::Fact(_) if line.is_unconfirmed() => 15.0,
            ProjectLine::Fact(_) | ProjectLine::Done(_) | ProjectLine::File(_) => 0.0,
        };
        rank + self.origin(line).map_or(500.0, |origin| self.faded(origin))
    }

    /// A line's weight, less for each promotion since it was last brought.
    pub(crate) fn faded(&self, origin: Provenance) -> f32 {
        origin.weight.min(100) as f32 * 12.0
            / (12 + self.journal.promotions.saturating_sub(origin.promotion)) as f32
    }
}
