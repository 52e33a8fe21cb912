//! Brings what lasts from a session into the project.

use std::collections::{BTreeSet, HashSet};

use talk::Undoing;
use text::lang::Language;
use text::terms::Terms;

use crate::journal::{Basis, Provenance};
use crate::{Ending, Finding, Project, ProjectLine, Source};

const MAX_SESSIONS: usize = 200;
/// The most files and receipts that are kept as tools showed them. The editor's lines weigh more, and are not counted.
const MAX_FILES: usize = 12;
const MAX_RECEIPTS: usize = 8;
const RECEIPT_WEIGHT: u32 = 60;
/// Keys that say how a fact was learned and not what it is of, so that two facts may share one.
const OPEN_KEYS: &[&str] = &["", "update", "finding", "remark", "cause", "correction", "note"];

impl Project {
    /// The last message of a session's that has been promoted.
    pub fn promoted(&self, session: u64) -> Option<u32> {
        self.journal.promoted.iter().find(|(other, _)| *other == session).map(|&(_, message)| message)
    }

    /// Merges what is new in a session since it was last promoted, and drops what that ends. Returns the last message
    /// that was not new.
    pub fn promote(&mut self, source: &Source, budget: u32) -> u32 {
        self.free_lost_lines(source);
        let has_sources = self.promoted(source.id).is_some_and(|message| message <= source.messages);
        let since = self.note_progress(source);
        let reopened = self.reopen_guesses(source.id, has_sources);
        let last_edition = self.note_edition(source);
        let joined = self.journal.joined.get(&source.id).copied().filter(|joined| *joined <= source.messages);
        let is_new = |&Finding { at, edition, .. }: &Finding| match edition {
            _ if joined.is_some_and(|joined| (1..=joined).contains(&at)) && !reopened.contains(&at) => false,
            // An edition that is taken back leaves its place to the lines that it had replaced.
            _ if source.edition < last_edition => true,
            Some(edition) => edition > last_edition && source.edition > last_edition,
            // What the owner added has no message, and is always new.
            None => at > since || at == 0 || reopened.contains(&at),
        };
        let (mut news, known): (Vec<&Finding>, Vec<&Finding>) =
            source.findings.iter().partition(|found| is_new(found));
        let reworded = self.drop_abandoned(source);
        let Self { journal, .. } = self;
        let is_owed = |found: &&Finding| {
            let rule = found.line.as_ref().filter(|line| line.is_rule()).map(ProjectLine::fingerprint);
            rule.is_some_and(|id| {
                journal.absent.contains_key(&id)
                    || reworded.contains(&found.at) && !journal.ended.contains(&id)
            })
        };
        news.splice(..0, known.into_iter().filter(is_owed));
        journal.absent.retain(|_, origin| origin.session != source.id);
        self.drop_finished(source, &news);
        self.drop_retracted(source, since);
        news.extend(
            source.goal.as_ref().filter(|goal| is_new(goal) && self.make_room_for_goal(source, goal)),
        );
        news.into_iter().for_each(|found| self.merge(found, source));

        self.keep_latest(MAX_FILES, |line| matches!(line, ProjectLine::File(_)));
        self.keep_latest(MAX_RECEIPTS, |line| matches!(line, ProjectLine::Done(_)));
        self.shrink(budget, |project, line| project.origin(line).is_some() && !line.is_rule());
        since
    }

    /// Returns the last message that had been promoted. After a rewind, later messages have the numbers of earlier ones.
    fn note_progress(&mut self, source: &Source) -> u32 {
        let earlier = self.promoted(source.id).unwrap_or(0).min(source.settled);
        let Self { journal, .. } = self;
        let latest = journal.latest.get(&source.id).copied();
        let later = source.times.iter().filter(|(_, time)| latest.is_some_and(|latest| *time > latest));
        let since = later.map(|(at, _)| at - 1).fold(earlier, u32::min);
        journal.promoted.retain(|(session, _)| *session != source.id);
        journal.promoted.insert(0, (source.id, source.settled));
        journal.promoted.truncate(MAX_SESSIONS);
        journal.latest.extend(
            source.times.iter().map(|(_, time)| *time).chain(latest).max().map(|time| (source.id, time)),
        );
        journal.latest.retain(|session, _| journal.promoted.iter().any(|(known, _)| known == session));
        journal.promotions += u32::from(source.settled > since);
        since
    }

    /// Of one kind of our lines, keeps so many: the weightiest, and of those the latest.
    fn keep_latest(&mut self, count: usize, is_of_kind: fn(&ProjectLine) -> bool) {
        let lines = self.lines.iter().rev().filter(|line| is_of_kind(line));
        let mut lines: Vec<(Provenance, u64)> = lines
            .filter_map(|line| Some((self.origin(line)?, line.fingerprint())))
            .filter(|(origin, _)| origin.weight < RECEIPT_WEIGHT && origin.at > 0)
            .collect();
        text::order::by(&mut lines, |(a, _), (b, _)| self.faded(*b).total_cmp(&self.faded(*a)));
        let beyond: Vec<u64> = lines.into_iter().skip(count).map(|(_, line)| line).collect();
        self.end(&beyond);
    }

    /// A session that was deleted and begun again, or whose ledger is full, has lost lines that nobody ended.
    pub(crate) fn free_lost_lines(&mut self, Source { id, began, evicted_rules, .. }: &Source) {
        let Self { journal, .. } = self;
        let earlier = began.and_then(|began| journal.began.insert(*id, began));
        if earlier.is_some() && earlier != *began {
            journal.orphan(*id, |_| true);
            journal.promoted.retain(|(session, _)| session != id);
            journal.editions.remove(id);
            journal.joined.remove(id);
        }
        journal.orphan(*id, |line| evicted_rules.contains(&line));
        let sources: BTreeSet<u64> = journal.origins.values().map(|origin| origin.session).collect();
        journal.began.retain(|session, _| session == id || sources.contains(session));
    }

    /// The editor's lines come later than their messages, so they are counted apart. Returns the last edition that had
    /// been promoted.
    fn note_edition(&mut self, source: &Source) -> u32 {
        let Self { journal, .. } = self;
        let earlier = journal.editions.remove(&source.id).unwrap_or(0);
        for by_session in [&mut journal.editions, &mut journal.joined] {
            by_session.retain(|session, _| journal.promoted.iter().any(|(known, _)| known == session));
        }
        journal.editions.extend((source.edition > 0).then_some((source.id, source.edition)));
        earlier
    }

    /// The session that a line came from knows best whether it still stands. Returns the messages whose rules went,
    /// since the session may hold those in other words.
    pub(crate) fn drop_abandoned(&mut self, source: &Source) -> HashSet<u32> {
        let abandoned = |project: &Self, line: &ProjectLine| {
            let origin = project.origin(line).filter(|&origin| source.brought(origin))?;
            let id = line.fingerprint();
            let stays = match line {
                // What the owner added goes only when they strike it.
                _ if origin.at == 0 => !source.struck.contains(&id),
                // An errand after a reset takes the session's goal, and not the project's.
                ProjectLine::Goal(_) => origin.at <= source.reset_at,
                ProjectLine::Done(_) => source.finished.contains(&id),
                _ => line.is_unconfirmed(),
            };
            (!stays && !source.standing.contains(&id)).then_some(origin.at)
        };
        let rules = self.lines.iter().filter(|line| line.is_rule());
        let sources = rules.filter_map(|line| abandoned(self, line)).collect();
        self.remove(|project, line| abandoned(project, line).is_some());
        sources
    }

    /// Work is finished wherever it is done, even work that the owner wrote in by hand.
    fn drop_finished(&mut self, source: &Source, news: &[&Finding]) {
        let is_ended = |line: &ProjectLine, ending: &Ending| {
            let is_open = source.standing.contains(&line.fingerprint());
            let is_done =
                |work, share| line.terms().shared(work) >= 2 && line.terms().covered_by(work) >= share;
            match (line, ending) {
                (ProjectLine::Next(_) | ProjectLine::Risk(_), Ending::Work(work)) => {
                    !is_open && is_done(work, 0.5)
                }
                (ProjectLine::Goal(_), Ending::Work(work)) => is_done(work, 0.8),
                (ProjectLine::Risk(_), Ending::Failure(check)) => line.key() == Some(check),
                (ProjectLine::File(_), Ending::File(file)) => line.fingerprint() == *file,
                _ => false,
            }
        };
        self.remove(|_, line| {
            news.iter().filter_map(|found| found.ends.as_ref()).any(|ending| is_ended(line, ending))
        });
    }

    pub(crate) fn drop_retracted(&mut self, source: &Source, since: u32) {
        for retraction in source.retractions.iter().filter(|retraction| retraction.at > since) {
            let about = Terms::of(&retraction.words);
            let is_named = |line: &&ProjectLine| {
                let is_ours = self.origin(line).is_some_and(|origin| !source.brought(origin));
                match line {
                    ProjectLine::Rule(_) => {
                        is_ours
                            && retraction.kind == Undoing::Lift
                            && talk::lifts(&retraction.words, line.words())
                    }
                    ProjectLine::Decision(_) => is_ours && line.terms().same_matter(&about, 0.3),
                    ProjectLine::Goal(_) | ProjectLine::Next(_) => {
                        retraction.kind == Undoing::CallOff
                            && self.origin(line).is_some()
                            && line.terms().same_matter(&about, 0.5)
                    }
                    _ => false,
                }
            };
            let named = self.lines.iter().filter(is_named).max_by_key(|line| line.terms().shared(&about));
            let named = named.map(ProjectLine::fingerprint);
            self.remove(|_, line| Some(line.fingerprint()) == named);
        }
    }

    /// A project keeps its goal until that ends, so that an errand does not replace it. The editor has weighed its
    /// goal against the one that its own chat had before.
    fn make_room_for_goal(&mut self, source: &Source, goal: &Finding) -> bool {
        let is_goal = |line: &ProjectLine| matches!(line, ProjectLine::Goal(_));
        self.remove(|project, line| {
            is_goal(line)
                && goal.edition.is_some()
                && project.origin(line).is_some_and(|old| source.brought(old))
        });
        !self.lines.iter().any(is_goal)
    }

    fn merge(&mut self, &Finding { ref line, at, weight, .. }: &Finding, source: &Source) {
        let Some(new) = line else { return };
        let (id, promotion) = (new.fingerprint(), self.journal.promotions);
        // A to-do may become finished work in the same words, and a file that is changed again has another day.
        self.remove(|project, line| {
            let is_outdated = || line.id().is_none() && line != new && project.origin(line).is_some();
            line.fingerprint() == id && (line.is_unconfirmed() || is_outdated())
        });
        if self.has(id) {
            // Said again, it is as good as new.
            self.journal.origins.entry(id).and_modify(|earlier| earlier.promotion = promotion);
            return;
        }
        // A rule that the owner says stands after the one that they wrote in.
        let is_overruled = !new.is_rule()
            && self.lines.iter().any(|line| self.origin(line).is_none() && supersedes(new, line));
        if is_overruled || self.journal.struck.contains(&id) {
            return;
        }
        // Two items that one session holds side by side are not rivals.
        self.remove(|project, line| {
            supersedes(new, line) && project.origin(line).is_some_and(|old| old.session != source.id)
        });
        let origin = Provenance { session: source.id, at, weight, promotion, basis: Basis::Evidence };
        self.journal.origins.insert(id, origin);
        self.add(new.clone(), if new.is_rule() { "PR" } else { "PD" });
    }
}

/// Whether a line is a later version of another: the same fact, or nearly the same words, or the same words
/// about another figure.
pub(crate) fn supersedes(new: &ProjectLine, old: &ProjectLine) -> bool {
    match (new, old) {
        _ if new.key().is_some_and(|key| !OPEN_KEYS.contains(&key) && old.key() == Some(key)) => true,
        (ProjectLine::File(_) | ProjectLine::Done(_), _) => false,
        // Two repositories' branches are told in nearly the same words.
        _ if new.is_branch() => false,
        (ProjectLine::Rule(_), ProjectLine::Rule(_)) => {
            talk::replaces(Language::default().detect(new.words()), new.words(), old.words())
        }
        _ if new.kind() != old.kind() => false,
        _ => {
            let (words, figures) = (
                |line: &ProjectLine| Terms::of_words(line.words()),
                |line: &ProjectLine| Terms::of_numbers(line.words()),
            );
            let sets_figure =
                !figures(new).is_empty() && !figures(old).is_empty() && figures(new) != figures(old);
            words(new).shared(&words(old)) >= 2
                && words(new).likeness(&words(old)) >= if sets_figure { 0.4 } else { 0.6 }
        }
    }
}
