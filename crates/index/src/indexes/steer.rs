//! The owner's changes to the indexes: by a command, or by hand in the session's file.

use ilang::Index;
use transcript::Forgotten;

use super::Indexes;
use crate::api::{self, Error, Parsed};
use crate::ledger::{Item, fingerprint};
use crate::project::ProjectLine;

/// What was found in the session's file.
#[derive(Default)]
pub struct ReadBack {
    /// Whether the owner had changed it, so that the journal has changed too.
    pub has_edits: bool,
    /// The first thing that is wrong with it, worded to follow its path and a colon.
    pub damage: Option<String>,
}

impl Indexes<'_> {
    /// Adds a rule that outranks every other, and returns its id.
    pub fn pin(&mut self, text: &str) -> String {
        if let Some(file) = &mut self.project_file {
            file.project.journal.struck.remove(&fingerprint(text));
        }
        self.journal.pin(text.to_owned(), self.ledger.messages.max(self.ledger.wiped_before))
    }

    /// Strikes the lines with an id such as `R3`, or from a message such as `m31`, out of both indexes. Returns
    /// what they said.
    pub fn strike(&mut self, handle: &str) -> Vec<String> {
        self.promote();
        let is_it = |name: &str| name.eq_ignore_ascii_case(handle);
        let is_named = |item: &&Item| match &item.edited {
            Some(edited) => is_it(&edited.handle),
            None => is_it(&item.id().unwrap_or_else(|| format!("m{}", item.at))),
        };
        let ledger = self.amended_ledger();
        let goal = ledger.aim.as_ref().map(|aim| &aim.request).filter(|goal| goal.edited.is_some());
        let mut struck: Vec<String> =
            ledger.items.iter().chain(goal).filter(is_named).map(|item| item.text.clone()).collect();
        if let Some(file) = &mut self.project_file {
            let own: Vec<u64> = struck.iter().map(|text| fingerprint(text)).collect();
            let is_own = |line: &ProjectLine| own.contains(&line.fingerprint());
            let lines = file.project.strike(|line| line.id().is_some_and(is_it) || is_own(line));
            struck.extend(lines.iter().filter(|line| !is_own(line)).map(|line| line.words().to_owned()));
        }
        struck.iter().for_each(|text| self.journal.strike(fingerprint(text)));
        struck
    }

    /// Notes the time of each new strike, and takes back those that the owner has since overruled by saying the rule
    /// again. A line that is found deleted from the project's file was so by the file's last change.
    pub fn review_strikes(&mut self, now: i64, is_just_read: bool) {
        let Self { ledger, journal, project_file, .. } = self;
        ledger.revive(&mut journal.struck, &mut journal.struck_at, now);
        if let Some(file) = project_file {
            let time = file.modified.filter(|_| is_just_read).map_or(now, |modified| modified.min(now));
            let journal = &mut file.project.journal;
            ledger.revive(&mut journal.struck, &mut journal.struck_at, time);
        }
    }

    /// What each line of either index says, whatever the budget.
    pub fn words(&self) -> Vec<String> {
        let project = self.project_file.iter().flat_map(|file| file.project.lines());
        let ledger = self.amended_ledger();
        let own = ledger.items.iter().map(|item| item.text.as_str());
        own.chain(project.map(ProjectLine::words)).map(str::to_owned).collect()
    }

    /// Removes the lines that hold a forgotten text from the journal and the project. The ledger must be folded
    /// anew.
    pub fn forget(&mut self, forgotten: &Forgotten) {
        self.journal.added.retain(|added| !forgotten.is_in(&added.text));
        if let Some(file) = &mut self.project_file {
            file.project.forget(forgotten);
        }
    }

    /// The text for the session's file. The journal notes what is in it, to know a later difference for an edit.
    pub fn write_file(&mut self) -> String {
        let ledger = self.amended_ledger();
        let index = self.select(&ledger, self.options());
        self.journal.wrote(&index, &ledger);
        format!("{index}\n")
    }

    /// Takes in the session's file as it is now. An empty one is no edit: a crash can leave it so.
    pub fn read_back(&mut self, text: &str) -> ReadBack {
        match api::parse(text) {
            Ok(Parsed { indexes, diagnostics, .. }) => {
                let damage = diagnostics.first().map(ToString::to_string);
                let has_edits = matches!(indexes.first(), Some(Index::Session(file))
                    if self.journal.read_back(file, damage.is_some(), self.ledger.messages));
                ReadBack { has_edits, damage }
            }
            Err(Error::Empty) => ReadBack::default(),
            Err(error) => ReadBack { has_edits: false, damage: Some(format!(" {error}")) },
        }
    }
}
