//! The editor's two steps, for a session that has a journal and a project.

use std::collections::BTreeSet;

use project::ProjectLine;
use text::fingerprint;
use transcript::Forgotten;

use super::Indexes;
use crate::editor::{
    Backlog, Brief, Desk, EditorJournal, Failure, Heading, Holder, Line, Receipt, Standing, Struck, Ticket,
};
use crate::ledger::{Item, Ledger};

impl Indexes<'_> {
    /// The editor's next brief, if the backlog holds anything that it has not read.
    pub fn brief(&self, backlog: &Backlog) -> Option<Brief> {
        self.desk(&self.amended_ledger(), backlog).brief(&self.editions)
    }

    /// Checks the answer to a brief. What passes goes into the editor's journal, and may end lines of the project's.
    ///
    /// # Errors
    ///
    /// After a failure every line stands as it did, and the same messages are still to be read.
    pub fn accept(
        &mut self,
        backlog: &Backlog,
        ticket: Ticket,
        answer: &str,
        forgotten: &Forgotten,
    ) -> Result<Receipt, Failure> {
        let ledger = self.amended_ledger();
        let receipt = self.desk(&ledger, backlog).accept(&mut self.editions, ticket, answer, forgotten)?;
        for file in
            self.project_file.iter_mut().chain(&mut self.everywhere).filter(|_| !self.seat.has_rules_alone)
        {
            file.project.end(&receipt.ended_in_project);
        }
        Ok(receipt)
    }

    /// Goes back to an earlier state of the editor's journal. The project keeps the rules that the editor had found,
    /// which are the owner's own words, and loses its other lines.
    pub fn take_back_editions(&mut self, earlier: EditorJournal) {
        let has_talk = self.ledger.has_talk();
        if has_talk {
            self.promote();
        }
        let ledger = self.amended_ledger();
        let rules = ledger.items.iter().filter(|item| item.is_rule() && item.edited.is_some());
        let rules: BTreeSet<u64> = rules.map(|rule| fingerprint(&rule.text)).collect();
        let session = text::hash(self.session_key.as_bytes());
        for (file, salt) in [(&mut self.project_file, 0), (&mut self.everywhere, self.seat.salt)] {
            file.iter_mut()
                .for_each(|file| file.project.journal.orphan(session ^ salt, |line| rules.contains(&line)));
        }
        self.editions = earlier;
        if has_talk {
            self.promote();
        }
    }

    /// The id and the words of each line of the editor's.
    pub fn edited_lines(&self) -> Vec<(String, String)> {
        let ledger = self.amended_ledger();
        let items = ledger.items.iter().chain(ledger.aim.as_ref().map(|aim| &aim.request));
        items.filter_map(|item| Some((item.edited.clone()?.handle, item.text.clone()))).collect()
    }

    fn desk<'a>(&self, ledger: &'a Ledger, backlog: &'a Backlog) -> Desk<'a> {
        let in_project = self.project_file.iter().flat_map(|file| &file.project.journal.struck);
        let fingerprints: BTreeSet<u64> = self.journal.struck.iter().chain(in_project).copied().collect();
        let mut items: Vec<Item> = self.editions.merged(self.ledger).items.iter().cloned().collect();
        items.retain(|item| fingerprints.contains(&fingerprint(&item.text)));
        Desk {
            ledger,
            backlog,
            project: self.project_lines(ledger),
            struck: Struck { fingerprints, items },
            budget: self.budget,
        }
    }

    /// The lines of other sessions and of the owner's.
    fn project_lines(&self, ledger: &Ledger) -> Vec<Standing> {
        let Some(project) = self.shown_project() else { return Vec::new() };
        let standing = |(line, is_owners): (ProjectLine, bool)| {
            let heading = match line {
                ProjectLine::Goal(_) => Heading::Goal,
                ProjectLine::Rule(_) => Heading::Rules,
                ProjectLine::Fact(_) => Heading::State,
                ProjectLine::Decision(_) => Heading::Decisions,
                ProjectLine::Next(_) => Heading::Todo,
                ProjectLine::Risk(_) => Heading::Risks,
                ProjectLine::File(_) | ProjectLine::Done(_) => return None,
            };
            let line = Line {
                id: line.handle(),
                heading,
                text: text::secrets::mask(line.words()),
                ..Line::default()
            };
            Some(Standing { line, holder: if is_owners { Holder::Owner } else { Holder::Project } })
        };
        let own: BTreeSet<u64> =
            ledger.items.iter().filter(|item| item.is_rule()).map(|rule| fingerprint(&rule.text)).collect();
        project
            .lines_from_elsewhere(self.session_key, self.project_budget)
            .into_iter()
            .filter(|(line, _)| {
                !line.id().is_some_and(|id| id.starts_with('O')) || !own.contains(&line.fingerprint())
            })
            .filter_map(standing)
            .collect()
    }
}
