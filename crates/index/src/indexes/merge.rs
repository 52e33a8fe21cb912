//! Makes the indexes from the ledger, the journal and the project.

use ilang::{Goal, SessionIndex};
use project::{Project, ProjectFile};
use text::fingerprint;

use crate::editor::EditorJournal;
use crate::journal::SessionJournal;
use crate::ledger::Ledger;
use crate::select::{self, IndexOptions};

/// The share of a session's budget that the project's lines may add to a cut, unless its rules alone need more.
const PROJECT_SHARE: f32 = 0.4;

/// On what terms a session has a project.
#[derive(Debug, Clone, Default)]
pub struct Seat {
    /// Tells the project from every other of the gateway's.
    pub salt: u64,
    /// Whether the session is shown only the rules, and adds nothing.
    pub has_rules_alone: bool,
    /// If the project is in another workspace: the session's own, and that one.
    pub workspaces: Option<(String, String)>,
}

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
    /// The owner's rules for everywhere, which come with any project.
    pub everywhere: Option<ProjectFile>,
    /// On what terms the session has the project.
    pub seat: Seat,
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
        let room = (self.budget as f32 * PROJECT_SHARE) as u32;
        let project = self.shown_project().and_then(|project| {
            project.view(room, self.project_budget, |line| !session.contains(line.words()))
        });
        project.map_or_else(String::new, |project| format!("{project}\n")) + &session
    }

    /// The project as this session knows it: with the owner's rules for everywhere, and with paths that hold here.
    pub fn whole_project(&self) -> Option<Project> {
        let own = &self.project_file.as_ref()?.project;
        let mut project =
            self.everywhere.as_ref().map_or_else(|| own.clone(), |file| own.with(&file.project));
        if let Some((_, lenders)) = &self.seat.workspaces {
            project.place_in(lenders);
        }
        Some(if self.seat.has_rules_alone { project.rules_alone() } else { project })
    }

    /// The same, unless the conversation is a fresh start.
    pub fn shown_project(&self) -> Option<Project> {
        self.whole_project().filter(|_| !self.ledger.is_fresh_start())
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
