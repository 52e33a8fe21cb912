//! What a new conversation is told of what went before it.

use ilang::{Goal, Index, ProjectIndex, SessionIndex};
use project::{Project, ProjectLine};
use text::{fingerprint, tokens};

use super::Indexes;
use crate::api::{INTRO, frame};
use crate::ledger::{ItemKind, Ledger};
use crate::select::{BUDGETS, IndexOptions};

const OUTRO: &str = include_str!("../../../../plugin-manifest/restore-outro.md");
const RULES_INTRO: &str = include_str!("../../../../plugin-manifest/run-rules.md");
const RECALL: &str = include_str!("../../../../plugin-manifest/restore-recall.md");
const OWN_RECALL: &str = include_str!("../../../../plugin-manifest/restore-own-recall.md");
/// The most that the last two lines take.
const OUTRO_TOKENS: u32 = 45;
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

/// Why a conversation is given a background.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// Its session is new altogether.
    NewSession,
    /// It follows a reset.
    Reset,
    /// It is under way, and its transcript has been read anew: at first sight, or after a rewind or a `forget`.
    Reread,
    /// Its chat has moved to another project.
    Switch,
}

impl Indexes<'_> {
    /// The background for a conversation, in about `budget` tokens: the project, then what else the ledger holds, then
    /// the files to read first. A file with no state is not listed. `has_sources` is whether recall reaches the
    /// sessions that the project's lines came from.
    ///
    /// Both indexes come from their sources, so a chain of resets wears nothing down.
    pub fn background(
        &self,
        opening: Opening,
        budget: u32,
        has_sources: bool,
        state_of: impl Fn(&str) -> Option<FileState>,
    ) -> Option<String> {
        let (ledger, whole) = self.past(opening);
        let room = budget.saturating_sub(tokens::estimate(INTRO) + OUTRO_TOKENS + FIRST_READS_TOKENS);
        let project = whole.as_ref().and_then(|whole| self.beside(whole, ledger.as_ref(), room));
        let own = ledger.map(|ledger| self.remainder(ledger, whole.as_ref(), project.as_ref(), room));
        if self.seat.has_rules_alone && own.is_none() {
            return Some(format!("{RULES_INTRO}{}", project?));
        }
        if project.is_none() && own.is_none() {
            return None;
        }

        let project_files = project.iter().flat_map(|project| project.artifacts.iter().rev());
        let mut files: Vec<_> = own.iter().flat_map(|own| &own.artifacts).chain(project_files).collect();
        text::order::by_key(&mut files, |file| file.status.as_deref() == Some("read"));
        let since =
            self.ledger.items.time.filter(|_| own.is_some()).map(|time| time - self.ledger.utc_offset_ms);
        let since = since.or(self.project_file.as_ref().and_then(|file| file.modified));
        let reads = first_reads(files.iter().filter_map(|file| file.path.as_deref()), since, state_of);

        let recall = match (has_sources, own.is_some()) {
            (false, false) => "",
            (false, true) if project.is_some() => OWN_RECALL,
            _ => RECALL,
        };
        let indexes = project.map(Index::Project).into_iter().chain(own.map(Index::Session)).collect();
        Some(format!("{}\n{reads}{recall}{}", frame(indexes), OUTRO.trim_end()))
    }

    /// What a background is made of. It is called a record of what has ended, so it has nothing of the conversation in
    /// progress, which the model has whole.
    fn past(&self, opening: Opening) -> (Option<Ledger>, Option<Project>) {
        let own = || self.ledger.has_history().then(|| self.amended_ledger());
        match opening {
            Opening::NewSession => (None, self.whole_project()),
            Opening::Reset | Opening::Switch => (own(), self.shown_project()),
            Opening::Reread => (
                own().and_then(Ledger::before_reset),
                self.shown_project()
                    .map(|project| project.without_lines_after(self.session_key, self.ledger.reset_at)),
            ),
        }
    }

    /// The project's part. Where the session's index follows, that gets room too, and tells of the session's own work
    /// and failures, with their sources.
    fn beside(&self, project: &Project, own: Option<&Ledger>, room: u32) -> Option<ProjectIndex> {
        let items = own.into_iter().flat_map(|own| own.items.iter());
        let told: Vec<u64> = items
            .filter(|item| matches!(item.kind, ItemKind::Done | ItemKind::Risk(_)))
            .map(|item| fingerprint(&item.text))
            .collect();
        let budget = self.project_budget.min(room);
        project.view(if own.is_some() { room / 2 } else { room }, budget, |line| {
            !told.contains(&line.fingerprint())
        })
    }

    /// The session's index without what the project's says, in the room that the project's leaves.
    fn remainder(
        &self,
        mut ledger: Ledger,
        whole: Option<&Project>,
        project: Option<&ProjectIndex>,
        room: u32,
    ) -> SessionIndex {
        let said = project.map(ProjectIndex::to_string).unwrap_or_default();
        let lines = whole.into_iter().flat_map(Project::lines);
        let shown: Vec<u64> =
            lines.filter(|line| said.contains(&line.to_string())).map(ProjectLine::fingerprint).collect();
        ledger.items.remove(|item| shown.contains(&fingerprint(&item.text)));

        let budget = room.saturating_sub(tokens::estimate(&said)).clamp(*BUDGETS.start(), self.budget);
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
