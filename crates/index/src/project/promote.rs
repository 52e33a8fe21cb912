//! Brings what lasts from a session into the project.

use std::collections::BTreeSet;

use ilang::Goal;
use text::lang::Language;
use text::terms::Terms;

use super::journal::{Basis, Provenance};
use super::{Project, ProjectLine};
use crate::extract;
use crate::ledger::{Item, ItemKind, Ledger, Undoing, fingerprint};

const MAX_SESSIONS: usize = 200;
const MAX_FILES: usize = 6;
/// Keys that say how a fact was learned and not what it is of, so that two facts may share one.
const OPEN_KEYS: &[&str] = &["", "update", "finding", "remark", "cause", "correction", "note"];

/// A session, as promotion reads it.
struct Source<'a> {
    /// The hash of its key.
    id: u64,
    /// Its settled ledger, with the journal applied.
    ledger: &'a Ledger,
    /// What the owner has struck there.
    struck: &'a BTreeSet<u64>,
    /// The fingerprints of what stands in it.
    standing: BTreeSet<u64>,
}

impl<'a> Source<'a> {
    fn new(session_key: &str, ledger: &'a Ledger, struck: &'a BTreeSet<u64>) -> Self {
        let source =
            Self { id: text::hash(session_key.as_bytes()), ledger, struck, standing: BTreeSet::new() };
        let items =
            ledger.items.iter().filter(|item| !matches!(item.kind, ItemKind::Anchor | ItemKind::Done));
        let standing = items.chain(source.open_goal()).map(|item| fingerprint(&item.text)).collect();
        Self { standing, ..source }
    }

    fn open_goal(&self) -> Option<&Item> {
        self.ledger.aim.as_ref().filter(|aim| !aim.is_delivered).map(|aim| &aim.request)
    }

    /// Whether a line came from it, and not before a fresh start.
    fn brought(&self, origin: Provenance) -> bool {
        origin.session == self.id && (origin.at > self.ledger.wiped_before || origin.at == 0)
    }
}

impl Project {
    /// Merges what is new in a session since it was last promoted, and drops what that ends. `settled` is the
    /// last message whose exchange is over.
    pub(crate) fn promote(
        &mut self,
        session_key: &str,
        ledger: &Ledger,
        struck: &BTreeSet<u64>,
        settled: u32,
        budget: u32,
    ) {
        let source = &Source::new(session_key, ledger, struck);
        self.free_lost_lines(source);
        let earlier = self.journal.promoted.extract_if(.., |(session, _)| *session == source.id).next();
        let since = earlier.map_or(0, |(_, message)| message.min(settled));
        self.journal.promoted.insert(0, (source.id, settled));
        self.journal.promoted.truncate(MAX_SESSIONS);
        self.journal.promotions += u32::from(settled > since);

        let has_sources = earlier.is_some_and(|(_, message)| message <= ledger.messages);
        let reopened = self.reopen_guesses(source.id, has_sources);
        // An item that the owner added has no message, and is always new.
        let last_edition = self.note_edition(source);
        let joined = self.journal.joined.get(&source.id).copied().filter(|joined| *joined <= ledger.messages);
        let is_new = |item: &Item| match &item.edited {
            _ if joined.is_some_and(|joined| (1..=joined).contains(&item.at))
                && !reopened.contains(&item.at) =>
            {
                false
            }
            // An edition that is taken back leaves its place to the lines that it had replaced.
            _ if ledger.edition < last_edition => true,
            Some(edited) => edited.edition > last_edition && ledger.edition > last_edition,
            None => item.at > since || item.at == 0 || reopened.contains(&item.at),
        };
        let mut news: Vec<&Item> = ledger.items.iter().filter(|item| is_new(item)).collect();
        let reworded = self.drop_abandoned(source);
        let Self { journal, .. } = self;
        let is_owed = |item: &&Item| {
            let id = fingerprint(&item.text);
            journal.absent.contains_key(&id) || reworded.contains(&item.at) && !journal.ended.contains(&id)
        };
        let owed = ledger.items.iter().filter(|item| item.is_rule() && !is_new(item)).filter(is_owed);
        news.splice(..0, owed);
        journal.absent.retain(|_, origin| origin.session != source.id);
        self.drop_ended(source, since, &news);
        self.adopt_goal(source, is_new);
        for item in news {
            if let Some(line) = ProjectLine::of(item) {
                self.merge(line, source, item.at, item.weight);
            }
        }

        let files: Vec<u64> = self
            .lines
            .iter()
            .filter(|line| matches!(line, ProjectLine::File(_)))
            .map(ProjectLine::fingerprint)
            .collect();
        let older = &files[..files.len().saturating_sub(MAX_FILES)];
        self.remove(|project, line| older.contains(&line.fingerprint()) && project.origin(line).is_some());
        self.shrink(budget, |project, line| project.origin(line).is_some() && !line.is_rule());
    }

    /// A session that was deleted and begun again, or whose ledger is full, has lost lines that nobody ended.
    fn free_lost_lines(&mut self, Source { id, ledger, .. }: &Source) {
        let Self { journal, .. } = self;
        let began = ledger.began.and_then(|began| journal.began.insert(*id, began));
        if began.is_some() && began != ledger.began {
            journal.orphan(*id, |_| true);
            journal.promoted.retain(|(session, _)| session != id);
            journal.editions.remove(id);
            journal.joined.remove(id);
        }
        journal.orphan(*id, |line| ledger.items.evicted_rules.contains(&line));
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
        journal.editions.extend((source.ledger.edition > 0).then_some((source.id, source.ledger.edition)));
        earlier
    }

    /// Leaves a session's messages so far out of any later promotion.
    pub fn skip(&mut self, session_key: &str, ledger: &Ledger) {
        let session = text::hash(session_key.as_bytes());
        self.journal.promoted.retain(|(other, _)| *other != session);
        self.journal.promoted.insert(0, (session, ledger.messages));
        self.journal.joined.insert(session, ledger.messages);
    }

    /// The session that a line came from knows best whether it still stands. Returns the messages whose rules went,
    /// since the session may hold those in other words.
    fn drop_abandoned(&mut self, source: &Source) -> BTreeSet<u32> {
        let abandoned = |project: &Self, line: &ProjectLine| {
            let origin = project.origin(line).filter(|&origin| source.brought(origin))?;
            let id = line.fingerprint();
            let stays = match line {
                // What the owner added goes only when they strike it.
                _ if origin.at == 0 => !source.struck.contains(&id),
                // An errand after a reset takes the session's goal, and not the project's.
                ProjectLine::Goal(_) => origin.at <= source.ledger.reset_at,
                _ => line.is_unconfirmed(),
            };
            (!stays && !source.standing.contains(&id)).then_some(origin.at)
        };
        let rules = self.lines.iter().filter(|line| line.is_rule());
        let sources = rules.filter_map(|line| abandoned(self, line)).collect();
        self.remove(|project, line| abandoned(project, line).is_some());
        sources
    }

    fn drop_ended(&mut self, source: &Source, since: u32, news: &[&Item]) {
        // Work is finished wherever it is done, even work that the owner wrote in by hand.
        let done: Vec<&Terms> =
            news.iter().filter(|item| item.kind == ItemKind::Done).map(|item| &item.about).collect();
        self.remove(|_, line| {
            let is_finished = |share| {
                done.iter()
                    .any(|done| line.terms().shared(done) >= 2 && line.terms().covered_by(done) >= share)
            };
            matches!(line, ProjectLine::Next(_))
                && !source.standing.contains(&line.fingerprint())
                && is_finished(0.5)
                || matches!(line, ProjectLine::Goal(_)) && is_finished(0.8)
        });

        for retraction in source.ledger.retractions.iter().filter(|retraction| retraction.at > since) {
            let about = Terms::of(&retraction.words);
            let is_named = |line: &&ProjectLine| {
                let is_ours = self.origin(line).is_some_and(|origin| !source.brought(origin));
                match line {
                    ProjectLine::Rule(_) => {
                        is_ours
                            && retraction.kind == Undoing::Lift
                            && extract::lifts(&retraction.words, line.words())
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

    /// A project keeps its goal until that ends, so that an errand in another chat does not replace it.
    fn adopt_goal(&mut self, source: &Source, is_new: impl Fn(&Item) -> bool) {
        let is_ours = |by: Option<&str>| by.is_none_or(|by| by == Item::AGENT);
        let aim = source.open_goal().filter(|aim| is_new(aim) && is_ours(aim.by.as_deref()));
        if let Some(aim) = aim.filter(|_| !self.lines.iter().any(|line| matches!(line, ProjectLine::Goal(_))))
        {
            self.merge(
                ProjectLine::Goal(Goal {
                    primary: Some(aim.text.clone()),
                    extra: ProjectLine::day_of(aim),
                    ..Goal::default()
                }),
                source,
                aim.at,
                100,
            );
        }
    }

    fn merge(&mut self, mut new: ProjectLine, source: &Source, at: u32, weight: u32) {
        let origin = Provenance {
            session: source.id,
            at,
            weight,
            promotion: self.journal.promotions,
            basis: Basis::Evidence,
        };
        let id = new.fingerprint();
        self.remove(|_, line| line.is_unconfirmed() && line.fingerprint() == id);
        if self.lines.iter().any(|line| line.fingerprint() == id) {
            // Said again, it is as good as new.
            self.journal.origins.entry(id).and_modify(|earlier| earlier.promotion = origin.promotion);
            return;
        }
        // A rule that the owner says stands after the one that they wrote in.
        let is_overruled = !new.is_rule()
            && self.lines.iter().any(|line| self.origin(line).is_none() && supersedes(&new, line));
        if is_overruled || self.journal.struck.contains(&id) {
            return;
        }
        // Two items that one session holds side by side are not rivals.
        self.remove(|project, line| {
            supersedes(&new, line) && project.origin(line).is_some_and(|old| old.session != source.id)
        });
        let prefix = if matches!(new, ProjectLine::Rule(_)) { "PR" } else { "PD" };
        if let ProjectLine::Rule(statement) | ProjectLine::Decision(statement) = &mut new {
            let numbers = self.lines.iter().filter_map(|line| line.id()?.get(2..)?.parse::<u32>().ok());
            self.journal.issued = numbers.fold(self.journal.issued, u32::max).saturating_add(1);
            statement.id = Some(format!("{prefix}{}", self.journal.issued));
        }
        self.journal.absent.remove(&id);
        self.journal.origins.insert(id, origin);
        self.lines.push(new);
    }
}

/// Whether a line is a later version of another: the same fact, or nearly the same words, or the same words
/// about another figure.
fn supersedes(new: &ProjectLine, old: &ProjectLine) -> bool {
    match (new, old) {
        (ProjectLine::Fact(new), ProjectLine::Fact(old))
            if new.key == old.key && !OPEN_KEYS.contains(&new.key.as_deref().unwrap_or_default()) =>
        {
            true
        }
        (ProjectLine::File(_), _) => false,
        (ProjectLine::Rule(_), ProjectLine::Rule(_)) => {
            extract::replaces(Language::default().detect(new.words()), new.words(), old.words())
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
