//! The owner's changes to the indexes: by a command, or by hand in the session's file.

use std::collections::BTreeSet;

use ilang::Index;
use project::ProjectLine;
use text::fingerprint;
use transcript::Forgotten;

use super::Indexes;
use crate::api::{self, Error, Parsed};
use crate::journal::Strike;
use crate::ledger::Item;

const MAX_STRIKES: usize = 20;

/// What was found in the session's file.
#[derive(Default)]
pub struct ReadBack {
    /// Whether the owner had changed it, so that the journal has changed too.
    pub has_edits: bool,
    /// The first thing that is wrong with it, worded to follow its path and a colon.
    pub damage: Option<String>,
}

/// Where a rule has gone.
pub struct Moved {
    /// Its id there.
    pub id: String,
    /// What it says.
    pub rule: String,
    /// Whether it now holds everywhere, and not in one project.
    pub is_everywhere: bool,
}

impl Indexes<'_> {
    /// Adds a rule that outranks every other, and returns its id.
    pub fn pin(&mut self, text: &str) -> String {
        if let Some(file) = &mut self.project_file {
            file.project.journal.struck.remove(&fingerprint(text));
        }
        self.journal.pin(text.to_owned(), self.ledger.messages.max(self.ledger.wiped_before))
    }

    /// Strikes the lines with an id such as `R3`, or from a message such as `m31`, out of both indexes, in this project
    /// alone. Returns what they said.
    pub fn strike(&mut self, handle: &str) -> Vec<String> {
        self.promote();
        let words = self.named(handle);
        let lines: BTreeSet<u64> = words.iter().map(|words| fingerprint(words)).collect();
        if !lines.is_empty() {
            let added = self
                .journal
                .added
                .iter()
                .filter(|added| lines.contains(&fingerprint(&added.text)))
                .cloned()
                .collect();
            let in_project =
                self.project_file.as_mut().map(|file| file.project.strike(&lines)).unwrap_or_default();
            lines.iter().for_each(|&line| self.journal.strike(line));
            let strikes = &mut self.journal.strikes;
            strikes.push(Strike { handle: handle.to_owned(), lines, added, in_project });
            strikes.drain(..strikes.len().saturating_sub(MAX_STRIKES));
        }
        words
    }

    /// Takes back the latest strike of an id or a source, and returns what its lines say.
    pub fn unstrike(&mut self, handle: &str) -> Option<Vec<String>> {
        let latest =
            self.journal.strikes.iter().rposition(|strike| strike.handle.eq_ignore_ascii_case(handle))?;
        let Strike { lines, added, in_project, .. } = self.journal.strikes.remove(latest);
        self.journal.struck.retain(|line| !lines.contains(line));
        self.journal.added.extend(added);
        self.project_file.iter_mut().for_each(|file| file.project.unstrike(&lines, &in_project));
        let mut missing = lines;
        Some(self.words().into_iter().filter(|words| missing.remove(&fingerprint(words))).collect())
    }

    /// Moves a rule from the project to everywhere, or from there into the project.
    pub fn move_rule(&mut self, handle: &str) -> Option<Moved> {
        self.promote();
        let named = self.named(handle);
        let (project, everywhere) =
            (&mut self.project_file.as_mut()?.project, &mut self.everywhere.as_mut()?.project);
        named.into_iter().find_map(|rule| {
            let line = fingerprint(&rule);
            let is_everywhere = project.has(line);
            let id = match is_everywhere {
                true => project.share_rule(line, everywhere, self.seat.salt),
                false => project.claim_rule(line, everywhere, self.seat.salt),
            };
            Some(Moved { id: id?, rule, is_everywhere })
        })
    }

    /// What the lines say that have an id, or are from a message.
    fn named(&self, handle: &str) -> Vec<String> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(handle);
        let is_named = |item: &&Item| match &item.edited {
            Some(edited) => is_it(&edited.handle),
            None => is_it(&item.id().unwrap_or_else(|| format!("m{}", item.at))),
        };
        let (ledger, project) = (self.amended_ledger(), self.whole_project().unwrap_or_default());
        let goal = ledger.aim.as_ref().map(|aim| &aim.request).filter(|goal| goal.edited.is_some());
        let own = ledger.items.iter().chain(goal).filter(is_named).map(|item| item.text.as_str());
        // A file's path is as the project's own file has it.
        let stored = self.project_file.iter().flat_map(|file| file.project.lines());
        let lines =
            project.lines().iter().filter(|line| line.is_rule()).chain(stored.filter(|line| !line.is_rule()));
        own.chain(lines.filter(|line| is_it(&line.handle())).map(ProjectLine::words))
            .map(str::to_owned)
            .collect()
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
        let (ledger, project) = (self.amended_ledger(), self.whole_project().unwrap_or_default());
        let own = ledger
            .items
            .iter()
            .chain(ledger.aim.as_ref().map(|aim| &aim.request))
            .map(|item| item.text.as_str());
        own.chain(project.lines().iter().map(ProjectLine::words)).map(str::to_owned).collect()
    }

    /// Removes the lines that hold a forgotten text from the journal and the project. The ledger must be folded
    /// anew.
    pub fn forget(&mut self, forgotten: &Forgotten) {
        self.journal.forget(forgotten);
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
