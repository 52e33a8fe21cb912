//! Where a brief is written and its answer is taken in.

use std::collections::BTreeSet;

use text::fingerprint;
use text::terms::Terms;
use transcript::Forgotten;

use super::answer::{Answer, Closing, Unreadable};
use super::backlog::{Backlog, Ticket};
use super::brief::Brief;
use super::check::Check;
use super::draft::{Draft, Dropped, Receipt};
use super::edition::{Edition, EditorJournal};
use super::excerpt::{Excerpt, Voice};
use super::line::{Heading, Line};
use super::standing::{Holder, Standing};
use crate::ledger::{Item, Ledger};

/// The share of the budget that the editor's lines are asked to keep to.
const ROOM: f32 = 0.42;
/// An index has no room for much more than this many exchanges of one brief.
const MANY_EXCHANGES: u32 = 10;
/// An answer may end this many lines for nothing, or half of those that stand if that is more.
const FREE_CLOSINGS: usize = 8;

/// Why an answer changes nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each is told by its message")]
pub enum Failure {
    #[error("the history has changed since the brief was written")]
    Stale,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("most of the answer failed the check, the first line because {}", .0[0].reason)]
    Rejected(Vec<Dropped>),
    #[error("the answer would empty the index")]
    Sweeping,
}

/// What the owner has struck.
#[derive(Default)]
pub(crate) struct Struck {
    pub(crate) fingerprints: BTreeSet<u64>,
    /// The items that have those.
    pub(crate) items: Vec<Item>,
}

/// A session as its editor finds it now.
pub(crate) struct Desk<'a> {
    /// Settled, and with the editor's lines and the owner's changes in it.
    pub(crate) ledger: &'a Ledger,
    pub(crate) backlog: &'a Backlog,
    /// The project's lines that are not the session's own.
    pub(crate) project: Vec<Standing>,
    pub(crate) struck: Struck,
    pub(crate) budget: u32,
}

impl<'a> Desk<'a> {
    /// For a transcript alone, with no project and no owner's changes.
    pub(crate) fn bare(ledger: &'a Ledger, backlog: &'a Backlog, budget: u32) -> Self {
        Self { ledger, backlog, project: Vec::new(), struck: Struck::default(), budget }
    }

    /// The next brief, if there is anything to read.
    pub(crate) fn brief(&self, journal: &EditorJournal) -> Option<Brief> {
        let cursor = journal.cursor(self.ledger);
        let ticket = self.backlog.next(cursor, self.ledger)?;
        let excerpts = self.backlog.of(ticket, cursor, self.ledger)?;
        let room = (self.budget as f32 * ROOM) as u32;
        Some(Brief::new(&self.standing(journal, ticket), &excerpts, ticket, journal.highest_id + 1, room))
    }

    /// Checks an answer against the session as it is now, and adds what passes to the journal.
    pub(crate) fn accept(
        &self,
        journal: &mut EditorJournal,
        ticket: Ticket,
        answer: &str,
        forgotten: &Forgotten,
    ) -> Result<Receipt, Failure> {
        let excerpts =
            self.backlog.of(ticket, journal.cursor(self.ledger), self.ledger).ok_or(Failure::Stale)?;
        let answer = Answer::read(answer)?;
        let standing = self.standing(journal, ticket);
        let edition = Edition {
            number: journal.issued + 1,
            last: ticket.last,
            seal: ticket.seal,
            shelf: self.ledger.shelf,
            ..Edition::default()
        };
        let mut draft =
            Draft::new(Check::new(&excerpts, &standing, self.ledger.language), edition, journal.highest_id);
        draft.take(&answer, |line| {
            self.is_unwanted(line, &excerpts) || forgotten.is_in(&line.text) || forgotten.is_in(&line.note)
        });
        let Draft { mut edition, highest_id, receipt, .. } = draft;

        journal.dropped += receipt.dropped.len() as u32;
        let own = standing.iter().filter(|standing| standing.holder == Holder::Editor).count();
        match () {
            () if receipt.dropped.len() > receipt.accepted as usize => {
                return Err(Failure::Rejected(receipt.dropped));
            }
            () if receipt.accepted == 0 && edition.summary.is_none() => return Err(Unreadable::Empty.into()),
            () if edition.closed.len() > edition.lines.len() + FREE_CLOSINGS.max(own / 2) => {
                return Err(Failure::Sweeping);
            }
            () => {}
        }
        edition.last_prompt =
            excerpts.iter().rfind(|excerpt| excerpt.is_prompt()).map_or(0, |prompt| prompt.at);
        if covers(&edition, &answer.closings, &excerpts) {
            edition.covered.push((ticket.after, ticket.last));
            edition.lines.iter_mut().for_each(|line| line.is_earned = true);
        }
        (journal.issued, journal.highest_id) = (edition.number, highest_id);
        journal.accepted += receipt.accepted;
        journal.add(edition, self.ledger);
        Ok(receipt)
    }

    /// The editor's own lines, the rules that were found up to the brief's end, the pins, and the project's lines.
    fn standing(&self, journal: &EditorJournal, ticket: Ticket) -> Vec<Standing> {
        let own = journal.current(self.ledger).lines.into_iter().filter(|line| !self.is_struck(line));
        let rules = self.ledger.items.iter().filter(|item| item.is_rule() && item.edited.is_none());
        let rules = rules.filter(|rule| rule.at <= ticket.last).map(|rule| Standing {
            line: Line {
                id: rule.id().unwrap_or_default(),
                heading: Heading::Rules,
                text: rule.text.clone(),
                at: rule.at,
                time: rule.time,
                ..Line::default()
            },
            holder: if rule.at == 0 { Holder::Owner } else { Holder::Extractor },
        });
        let own = own.map(|line| Standing { line, holder: Holder::Editor });
        self.project.iter().cloned().chain(rules).chain(own).collect()
    }

    fn is_struck(&self, line: &Line) -> bool {
        self.struck.fingerprints.contains(&fingerprint(&line.text))
    }

    /// A struck line stays gone in other words too, unless a person says it again.
    fn is_unwanted(&self, line: &Line, excerpts: &[&Excerpt]) -> bool {
        let terms = Terms::of(&line.text);
        let retells = |struck: &Item| {
            let is_alike = |terms: &Terms| Terms::of(&struck.text).same_matter(terms, 0.6);
            let later = excerpts.iter().filter(|excerpt| excerpt.at > struck.at);
            is_alike(&terms)
                && !later
                    .flat_map(|excerpt| excerpt.said_by(&[Voice::Person]))
                    .any(|words| is_alike(&Terms::of(words)))
        };
        self.is_struck(line) || self.struck.items.iter().any(retells)
    }
}

/// Whether an edition speaks of enough of its messages to stand for them: of a third of the exchanges in which a
/// person said something, or of many.
fn covers(edition: &Edition, closings: &[Closing], excerpts: &[&Excerpt]) -> bool {
    let lines: Vec<Terms> = edition.lines.iter().map(|line| Terms::of(&line.text)).collect();
    let closings = closings.iter().filter(|closing| edition.closed.contains(&closing.id));
    let sources: Vec<u32> =
        edition.lines.iter().map(|line| line.at).chain(closings.map(|closing| closing.at)).collect();
    let exchanges = excerpts.chunk_by(|_, next| !next.is_prompt()).filter_map(|exchange| {
        let said =
            Terms::of(&exchange[0].said_by(&[Voice::Person, Voice::Doubtful]).collect::<Vec<_>>().join("\n"));
        let is_cited = exchange.iter().any(|excerpt| sources.contains(&excerpt.at));
        let is_covered = is_cited || lines.iter().any(|line| line.same_matter(&said, 0.25));
        (is_cited || said.len() >= 3 || exchange.len() > 3).then_some(is_covered)
    });
    let (all, covered) =
        exchanges.fold((0, 0), |(all, covered), is_covered| (all + 1, covered + u32::from(is_covered)));
    3 * covered >= all || covered >= MANY_EXCHANGES
}
