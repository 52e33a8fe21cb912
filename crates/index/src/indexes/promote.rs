//! Brings what lasts from a session into its project.

use std::collections::BTreeSet;

use ilang::{Fact, Field, File, Goal, Risk, Statement, Task};
use project::{Ending, Finding, ProjectLine, Source};
use text::fingerprint;
use transcript::calendar;

use super::Indexes;
use crate::extract;
use crate::ledger::{FileStatus, Grade, Item, ItemKind, Ledger, Life, worth};

const GOAL_WEIGHT: u32 = 100;

impl Indexes<'_> {
    /// Brings what lasts from the session into the project, and its rules for everywhere among the owner's.
    pub fn promote(&mut self) {
        if self.project_file.is_none() || self.seat.has_rules_alone {
            return;
        }
        let mut source =
            Source { struck: self.journal.struck.clone(), ..self.source(&self.amended_ledger()) };
        // A strike holds in one project, so it takes no rule from the others.
        let unstruck = self.everywhere.is_some().then(|| self.source(&self.editions.merged(self.ledger)));
        let Some(project) = self.project_file.as_mut().map(|file| &mut file.project) else { return };
        let Some((everywhere, unstruck)) =
            self.everywhere.as_mut().map(|file| &mut file.project).zip(unstruck)
        else {
            project.promote(&source, self.project_budget);
            return;
        };
        source
            .findings
            .retain(|found| found.line.as_ref().is_none_or(|line| !everywhere.has(line.fingerprint())));
        let since = project.promote(&source, self.project_budget);
        for rule in self.editions.rules_for_everywhere(self.ledger) {
            if !everywhere.journal.struck.contains(&rule) {
                project.share_rule(rule, everywhere, self.seat.salt);
            }
        }
        everywhere.review(unstruck, self.seat.salt, since);
    }

    fn source(&self, ledger: &Ledger) -> Source {
        let own_folder = self.seat.workspaces.as_ref().map(|(own, _)| own.as_str());
        let (mut standing, mut finished) = (BTreeSet::new(), BTreeSet::new());
        let mut findings = Vec::new();
        for item in ledger.items.iter().filter(|item| item.kind != ItemKind::Anchor) {
            let words = match (&item.kind, own_folder) {
                (ItemKind::File(_), Some(folder)) => project::path_from(folder, &item.text),
                _ => item.text.clone(),
            };
            let id = fingerprint(&words);
            let ends = match &item.kind {
                ItemKind::Done => Some(Ending::Work(item.about.clone())),
                ItemKind::File(FileStatus::Deleted) => Some(Ending::File(id)),
                _ => extract::passed_check(item).map(|check| Ending::Failure(check.to_owned())),
            };
            // The session's index shows such a deed only beside the words that changed it, or after the editor's.
            let is_doubtful = item.kind == ItemKind::Done
                && ((item.is_spare && !item.is_in(extract::COMMIT))
                    || ledger.items.iter().any(|later| later.may_override(item)));
            if !is_doubtful {
                (if ends.is_some() { &mut finished } else { &mut standing }).insert(id);
            }
            findings.push(Finding { ends, ..finding(item, line(item, words).filter(|_| !is_doubtful)) });
        }
        let goal = ledger.aim.as_ref().filter(|aim| !aim.is_delivered).map(|aim| &aim.request);
        standing.extend(goal.map(|goal| fingerprint(&goal.text)));
        let goal = goal.filter(|goal| is_ours(goal)).map(|goal| {
            let line = ProjectLine::Goal(Goal { primary: Some(goal.text.clone()), ..Goal::default() });
            Finding { weight: GOAL_WEIGHT, ..finding(goal, Some(line)) }
        });
        let quoted = self.ledger.items.iter().filter(|item| item.at > 0);
        Source {
            id: text::hash(self.session_key.as_bytes()),
            began: ledger.began,
            messages: ledger.messages,
            settled: self.ledger.exchange.at.checked_sub(1).unwrap_or(ledger.messages),
            reset_at: ledger.reset_at,
            wiped_before: ledger.wiped_before,
            edition: ledger.edition,
            times: quoted.filter_map(|item| Some((item.at, item.time? - ledger.utc_offset_ms))).collect(),
            goal,
            findings,
            standing,
            finished,
            struck: BTreeSet::new(),
            evicted_rules: ledger.items.evicted_rules.clone(),
            retractions: ledger.retractions.clone(),
        }
    }
}

/// A line has its day, without which "tomorrow" can't be read, and no `at`, which would mean nothing in another chat.
fn finding(item: &Item, mut line: Option<ProjectLine>) -> Finding {
    if let Some((line, day)) = line.as_mut().zip(item.time.filter(|_| item.at > 0).and_then(calendar::day)) {
        line.extra_mut().push(Field::new("on", day));
    }
    let edition = item.edited.as_ref().map(|edited| edited.edition);
    Finding { line, ends: None, at: item.at, weight: item.weight, edition }
}

/// Whether an item is the owner's or their agent's.
fn is_ours(item: &Item) -> bool {
    item.by.as_deref().is_none_or(|by| by == Item::AGENT || by == Item::SUBAGENT)
}

/// The line for an item, if that lasts beyond its session.
fn line(item: &Item, words: String) -> Option<ProjectLine> {
    // Any change to a file and any commit is worth knowing of, however light.
    let is_work =
        item.is_in(extract::COMMIT) || (matches!(item.kind, ItemKind::File(_)) && item.edited.is_none());
    if (item.weight < worth::HIGH && !is_work) || !is_ours(item) || extract::is_passing(item) {
        return None;
    }
    let (text, by) = (Some(words), item.by.clone());
    let note = item.edited.as_ref().map(|edited| edited.note.clone()).filter(|note| !note.is_empty());
    let statement = Statement { desc: text.clone(), by: by.clone(), ..Statement::default() };
    Some(match &item.kind {
        ItemKind::Rule(Life::Standing) => ProjectLine::Rule(Statement {
            extra: Vec::from_iter(note.map(|note| Field::new("note", note))),
            ..statement
        }),
        ItemKind::Decision => ProjectLine::Decision(statement),
        ItemKind::Done => ProjectLine::Done(statement),
        ItemKind::Fact { key, .. } => {
            let key = Some(key.clone()).filter(|key| !key.is_empty());
            ProjectLine::Fact(Fact { key, value: text, by, ..Fact::default() })
        }
        ItemKind::File(status @ (FileStatus::Written | FileStatus::Edited)) => {
            let status = if *status == FileStatus::Written { "written" } else { "edited" };
            let status = item.edited.is_none().then(|| status.to_owned());
            let role = note.or_else(|| Some(extract::role(&item.text).to_owned()));
            ProjectLine::File(File { path: text, role, status, ..File::default() })
        }
        ItemKind::Todo { prio, waiting } if *prio != Grade::Low || item.edited.is_some() => {
            let (prio, status) =
                (Some(Grade::PRIORITIES[*prio as usize].to_owned()), waiting.then(|| "waiting".to_owned()));
            ProjectLine::Next(Task { prio, task: text, status, by, ..Task::default() })
        }
        ItemKind::Risk(level) => {
            let extra = Vec::from_iter(extract::check_of(item).map(|check| Field::new("key", check)));
            let level = Some(Grade::LEVELS[*level as usize].to_owned());
            ProjectLine::Risk(Risk { level, desc: text, by, extra, ..Risk::default() })
        }
        _ => return None,
    })
}
