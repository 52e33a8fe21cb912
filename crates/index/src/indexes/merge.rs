//! Makes the indexes from the ledger, the journal and the project.

use ilang::{Goal, ProjectIndex, SessionIndex};

use crate::editor::EditorJournal;
use crate::journal::SessionJournal;
use crate::ledger::{Ledger, fingerprint};
use crate::project::{ProjectFile, ProjectLine};
use crate::select::{self, IndexOptions};

/// All that a session's indexes are made of.
pub struct Indexes<'a> {
    /// The session's key.
    pub session_key: &'a str,
    /// What its transcript has established.
    pub ledger: &'a Ledger,
    /// What the owner has changed.
    pub journal: SessionJournal,
    /// Why the stored journal could not be read. An empty one then stands in for it, and must not be stored.
    pub journal_damage: Option<String>,
    /// What the editor has written.
    pub editions: EditorJournal,
    /// The project, if the session shares one.
    pub project_file: Option<ProjectFile>,
    /// The most tokens of the session's index.
    pub budget: u32,
    /// The most tokens of the project's.
    pub project_budget: u32,
}

impl<'a> Indexes<'a> {
    /// The settled ledger, with the editor's lines and the owner's changes to either index.
    pub fn amended_ledger(&self) -> Ledger {
        let mut ledger = self.editions.merged(self.ledger);
        self.journal.apply_to(&mut ledger);
        if let Some(file) = &self.project_file {
            ledger.remove_struck(&file.project.journal.struck);
        }
        ledger
    }

    /// The session's own index.
    pub fn session_index(&self) -> SessionIndex {
        self.select(&self.amended_ledger(), self.options())
    }

    /// What stands for the history at a boundary: what the project knows from elsewhere, then the session.
    pub fn summary(&mut self, focus: Option<&str>) -> String {
        // Promoted first, so that the project shows nothing that this session has since ended.
        self.promote();
        let session =
            self.select(&self.amended_ledger(), IndexOptions { focus, ..self.options() }).to_string();
        let project = self.project_index(|line| !session.contains(line.words()));
        project.map_or_else(String::new, |project| format!("{project}\n")) + &session
    }

    /// Brings what lasts from the session into the project.
    pub fn promote(&mut self) {
        let ledger = self.amended_ledger();
        let settled = self.ledger.exchange.at.checked_sub(1).unwrap_or(ledger.messages);
        if let Some(file) = &mut self.project_file {
            file.project.promote(
                self.session_key,
                &ledger,
                &self.journal.struck,
                settled,
                self.project_budget,
            );
        }
    }

    /// The project, unless the conversation is a fresh start.
    pub fn shown_project(&self) -> Option<&ProjectFile> {
        self.project_file.as_ref().filter(|_| !self.ledger.is_fresh_start())
    }

    /// The shown project's lines that pass a test.
    pub(super) fn project_index(&self, is_wanted: impl Fn(&ProjectLine) -> bool) -> Option<ProjectIndex> {
        self.shown_project()?.project.view(self.project_budget, is_wanted)
    }

    pub(super) fn options(&self) -> IndexOptions<'a> {
        IndexOptions { session_key: Some(self.session_key), budget: self.budget, focus: None }
    }

    /// The index of an amended ledger. The goal is no item, so the owner's changes to it are made here.
    pub(super) fn select(&self, ledger: &Ledger, options: IndexOptions) -> SessionIndex {
        let mut index = select::index(ledger, options);
        let is_struck = |goal: &str| self.journal.struck.contains(&fingerprint(goal));
        if let Some(goal) = self.journal.goal(self.ledger.reset_at) {
            index.goal = Goal { primary: Some(goal.to_owned()), ..Goal::default() };
        } else if index.goal.primary.as_deref().is_some_and(is_struck) {
            index.goal = Goal::default();
        }
        index
    }
}
