//! What a new conversation is told of what went before it.

use ilang::{Goal, Index, ProjectIndex, SessionIndex};
use text::tokens;

use super::Indexes;
use crate::api::{INTRO, frame};
use crate::ledger::fingerprint;
use crate::project::ProjectLine;
use crate::select::{BUDGETS, IndexOptions};

const OUTRO: &str = include_str!("../../../../plugin-manifest/restore-outro.md");
const FIRST_READS: usize = 3;
/// The tokens that are set aside for the files to read first.
const FIRST_READS_TOKENS: u32 = 150;
/// A file is written a moment after the message that asks for it.
const CLOCK_SLACK_MS: i64 = 2000;

/// What has become of a file that an index names.
#[derive(Debug, Clone, Copy)]
pub enum FileState {
    /// It is gone.
    Missing,
    /// It last changed at this time.
    Modified(i64),
    /// It can't be looked at.
    Unknown,
}

impl Indexes<'_> {
    /// The background for a conversation's first turn, in about `budget` tokens: the project, then what else the
    /// ledger holds from before a reset, then the files to read first. A file with no state is not listed.
    ///
    /// Both indexes come from their sources, so a chain of resets wears nothing down.
    pub fn background(&self, budget: u32, state_of: impl Fn(&str) -> Option<FileState>) -> Option<String> {
        let project = self.project_index(|_| true);
        let own = self.ledger.follows_talk().then(|| self.remainder(project.as_ref(), budget));
        if project.is_none() && own.is_none() {
            return None;
        }

        let project_files = project.iter().flat_map(|project| project.artifacts.iter().rev());
        let mut files: Vec<_> = own.iter().flat_map(|own| &own.artifacts).chain(project_files).collect();
        files.sort_by_key(|file| file.status.as_deref() == Some("read"));
        let since =
            self.ledger.items.time.filter(|_| own.is_some()).map(|time| time - self.ledger.utc_offset_ms);
        let since = since.or(self.project_file.as_ref().and_then(|file| file.modified));
        let reads = first_reads(files.iter().filter_map(|file| file.path.as_deref()), since, state_of);

        let indexes = project.map(Index::Project).into_iter().chain(own.map(Index::Session)).collect();
        Some(format!("{}\n{reads}{}", frame(indexes), OUTRO.trim_end()))
    }

    /// The session's index without what the project's says, in the room that the project's leaves.
    fn remainder(&self, project: Option<&ProjectIndex>, budget: u32) -> SessionIndex {
        let said = project.map(ProjectIndex::to_string).unwrap_or_default();
        let lines = self.project_file.iter().flat_map(|file| file.project.lines());
        let shown: Vec<u64> =
            lines.filter(|line| said.contains(&line.to_string())).map(ProjectLine::fingerprint).collect();
        let mut ledger = self.amended_ledger();
        ledger.items.remove(|item| shown.contains(&fingerprint(&item.text)));

        let taken = [INTRO, OUTRO, &said].map(tokens::estimate).iter().sum::<u32>() + FIRST_READS_TOKENS;
        let budget = budget.saturating_sub(taken).clamp(*BUDGETS.start(), self.budget);
        let mut index = self.select(&ledger, IndexOptions { budget, ..self.options() });
        if index.goal.primary.as_deref().is_some_and(|goal| shown.contains(&fingerprint(goal))) {
            index.goal = Goal::default();
        }
        index
    }
}

fn first_reads<'a>(
    paths: impl Iterator<Item = &'a str>,
    since: Option<i64>,
    state_of: impl Fn(&str) -> Option<FileState>,
) -> String {
    let mut reads = String::new();
    // A path comes from a tool's arguments, so one that could pass for more than a path is not repeated here.
    for path in
        paths.filter(|path| !path.contains(['\n', '<', '{']) && !path.contains("://")).take(FIRST_READS)
    {
        let note = match state_of(path) {
            None => continue,
            Some(FileState::Missing) => " (missing)",
            Some(FileState::Modified(time)) if since.is_some_and(|since| time > since + CLOCK_SLACK_MS) => {
                " (changed since)"
            }
            Some(_) => "",
        };
        let line = format!("- {path}{note}\n");
        if tokens::estimate(&reads) + tokens::estimate(&line) < FIRST_READS_TOKENS - 10 {
            reads.push_str(&line);
        }
    }
    if reads.is_empty() { reads } else { format!("Files worth reading first:\n{reads}") }
}
