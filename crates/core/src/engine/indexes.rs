//! A session's two indexes, with the owner's changes in them.

use ilang::{Index, ProjectIndex, SessionIndex};

use super::scope::Scope;
use super::session::Session;
use super::{flush, records};
use crate::api;
use crate::journal::{Journal, fingerprint};
use crate::ledger::Ledger;
use crate::project::Source;
use crate::project::store::{Opened, Shelf};
use crate::protocol::{Effect, Flow, Halt, Io};
use crate::select::{self, Brief};

const JOURNAL: &str = "journal.json";
const FILE: &str = "SESSION_INDEX.md";

/// What a session's indexes are made of. It is read in one stretch and must be written in the same, without
/// waiting on the host between, or another chat's change to the project could be lost.
pub(crate) struct Indexes<'a> {
    scope: &'a Scope<'a>,
    session: &'a Session,
    pub(crate) journal: Journal,
    /// Why the journal could not be read. It is then never written.
    pub(crate) journal_fault: Option<String>,
    /// The project, if the session shares one.
    pub(crate) project: Option<(Shelf<'a>, Opened)>,
}

/// A session's journal.
pub(crate) fn journal(io: &mut Io, scope: &Scope) -> Flow<Result<Journal, String>> {
    records::load_precious(io, scope.path(JOURNAL), scope.is_incognito())
}

impl<'a> Indexes<'a> {
    /// Reads the journal, the edits made in the session's file, and the project. What can't be read is a
    /// fault, but the session's own index can be made without it.
    pub(crate) fn open(io: &mut Io, scope: &'a Scope<'a>, session: &'a Session) -> Flow<Self> {
        let (journal, journal_fault) = match journal(io, scope)? {
            Ok(journal) => (journal, None),
            Err(reason) => (Journal::default(), Some(reason)),
        };
        journal_fault.iter().for_each(|reason| io.fault(reason));
        let mut indexes = Self { scope, session, journal, journal_fault, project: None };
        indexes.read_back(io)?;
        if let Some(shelf) = Shelf::of(scope).filter(|_| scope.shares_project(session)) {
            let opened = shelf.active(io).and_then(|name| shelf.open(io, &name));
            indexes.project = io.tolerate(opened)?.map(|opened| (shelf, opened));
        }
        Ok(indexes)
    }

    fn read_back(&mut self, io: &mut Io) -> Flow<()> {
        let path = self.scope.path(FILE);
        let text = records::load_text(io, path.clone(), self.scope.is_incognito())?.ok().flatten();
        let Some(text) = text.filter(|_| self.journal.has_written()) else { return Ok(()) };
        let (indexes, damage) = match api::parse(&text) {
            Ok(api::Parsed { indexes, diagnostics, .. }) => {
                (indexes, diagnostics.first().map(ToString::to_string))
            }
            Err(api::Error::Empty) => return Ok(()),
            Err(error) => (Vec::new(), Some(format!(" {error}"))),
        };
        if let Some(damage) = &damage {
            let backup = format!("{path}.damaged");
            io.fault(format!(
                "{path}:{damage}; what could be read is kept, and the file as it was is {backup}"
            ));
            records::save_text(io, backup, self.scope.is_incognito(), text);
        }
        if let Some(Index::Session(file)) = indexes.first()
            && self.journal.read_back(file, damage.is_some(), self.session.ledger.messages)
        {
            self.save_journal(io);
        }
        Ok(())
    }

    fn save_journal(&self, io: &mut Io) {
        if self.journal_fault.is_none() {
            records::save_precious(io, self.scope.path(JOURNAL), self.scope.is_incognito(), &self.journal);
        }
    }

    /// The settled ledger, with the owner's changes to either index.
    pub(crate) fn ledger(&self) -> Ledger {
        let mut ledger = self.journal.applied(&self.session.ledger, self.session.floor);
        if let Some((_, opened)) = &self.project {
            ledger.items.remove(|item| {
                item.at > 0 && opened.project.journal.struck.contains(&fingerprint(&item.text))
            });
        }
        ledger
    }

    pub(crate) fn session_index(&self, ledger: &Ledger, brief: Brief) -> SessionIndex {
        let mut index = select::index(ledger, brief);
        if let Some(goal) = self.journal.goal(self.session.reset_at) {
            index.goal = ilang::Goal { primary: Some(goal.to_owned()), ..Default::default() };
        } else if index
            .goal
            .primary
            .as_deref()
            .is_some_and(|goal| self.journal.struck.contains(&fingerprint(goal)))
        {
            index.goal = ilang::Goal::default();
        }
        index
    }

    /// The project's lines that pass a test, unless the conversation is a clean slate.
    pub(crate) fn project_index(
        &self,
        is_wanted: impl Fn(&crate::project::Line) -> bool,
    ) -> Option<ProjectIndex> {
        let (_, opened) = self.project.as_ref().filter(|_| !self.session.is_clean_slate())?;
        opened.project.view(self.scope.settings.project_budget, is_wanted)
    }

    /// What stands for the history at a boundary: what the project knows from elsewhere, then the session.
    pub(crate) fn summary(&mut self, focus: Option<&str>) -> String {
        // Promoted first, so that the project shows nothing that this session has since ended.
        self.merge();
        let session = self.session_index(&self.ledger(), self.scope.brief(focus)).to_string();
        let project = self.project_index(|line| !session.contains(line.words()));
        project.map_or_else(String::new, |project| format!("{project}\n")) + &session
    }

    /// Promotes the session into the project, in memory.
    pub(crate) fn merge(&mut self) {
        let (ledger, session) = (self.ledger(), self.session);
        let exchange = &session.ledger.exchange;
        let settled = if exchange.at > 0 { exchange.at - 1 } else { ledger.messages };
        let source = Source {
            id: self.scope.id(),
            ledger: &ledger,
            settled,
            floor: session.floor,
            retractions: &session.retractions,
        };
        if let Some((_, opened)) = &mut self.project {
            opened.project.promote(&source, self.scope.settings.project_budget);
        }
    }

    /// Writes the session's index file and its journal.
    pub(crate) fn publish(&mut self, io: &mut Io) {
        let ledger = self.ledger();
        let index = self.session_index(&ledger, self.scope.brief(None));
        // After a crash between the two writes, what we changed in the file would pass for the owner's edits.
        // So for that moment the journal says that it does not know the file.
        if self.journal.forget_file() {
            self.save_journal(io);
        }
        self.journal.wrote(&index, &ledger);
        let (path, text) = (self.scope.path(FILE), format!("{index}\n"));
        io.emit(Effect::Save { path, text, volatile: self.scope.is_incognito(), precious: true });
        self.save_journal(io);
    }

    /// Writes the project back, unless the session must leave no trace.
    pub(crate) fn save_project(&mut self, io: &mut Io) -> Flow<()> {
        match self.project.as_mut().filter(|_| !self.scope.is_incognito()) {
            Some((shelf, opened)) => shelf.save(io, opened),
            None => Ok(()),
        }
    }

    /// Brings both files up to date. After a compaction that includes the memory flush, if it is on.
    pub(crate) fn promote(&mut self, io: &mut Io, is_compaction: bool) -> Flow<()> {
        self.publish(io);
        self.merge();
        let flushes = is_compaction
            && self.scope.settings.memory_flush
            && self.scope.is_owners_chat(self.session)
            && !self.scope.is_incognito();
        let index = flushes.then(|| self.session_index(&self.ledger(), self.scope.brief(None)));
        if let Some((index, (_, opened))) = index.zip(self.project.as_mut()) {
            let flushed = flush::write(io, self.scope, opened, &index);
            io.tolerate(flushed)?;
        }
        let saved = self.save_project(io);
        io.tolerate(saved).map(drop)
    }

    /// The same journal and project, for another state of the session.
    pub(crate) fn of(self, session: &'a Session) -> Self {
        Self { session, ..self }
    }

    /// Fails if a change to the journal could not be kept.
    pub(crate) fn writable(self) -> Flow<Self> {
        self.journal_fault.clone().map_or(Ok(self), |reason| Err(Halt::Fault(reason)))
    }
}
