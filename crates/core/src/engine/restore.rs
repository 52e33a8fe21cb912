//! What a new conversation is told of what went before it.

use ilang::{Index, ProjectIndex, SessionIndex};
use text::tokens;

use super::indexes::Indexes;
use super::scope::Scope;
use super::session::Session;
use super::triggers::Trigger;
use crate::journal::fingerprint;
use crate::protocol::{Flow, Io};
use crate::select::{BUDGETS, Brief};

const INTRO: &str = include_str!("../../../../plugin-manifest/restore-intro.md");
const OUTRO: &str = include_str!("../../../../plugin-manifest/restore-outro.md");
const FIRST_READS: usize = 3;
/// The tokens that are set aside for the files to read first.
const FIRST_READS_TOKENS: u32 = 150;
/// A file is written a moment after the message that asks for it.
const CLOCK_SLACK_MS: i64 = 2000;

/// Indexes in reading order, the project's first, under a note that they are background.
pub(crate) fn frame(mut indexes: Vec<Index>) -> String {
    indexes.sort_by_key(|index| matches!(index, Index::Session(_)));
    let printed: Vec<String> = indexes.iter().map(Index::to_string).collect();
    format!("{}\n\n{}", INTRO.trim_end(), printed.join("\n"))
}

/// The background for a conversation's first turn: the project, then what else the ledger holds from before a
/// reset, then the files to read first. Both come from their sources, so a chain of resets wears nothing down.
pub(super) fn background(io: &mut Io, scope: &Scope, session: &Session) -> Flow<Option<String>> {
    let follows_talk = session.reset_at > 0 && session.ledger.items.turn > 0;
    if scope.settings.muted.contains(&Trigger::Reset) || !(follows_talk || scope.shares_project(session)) {
        return Ok(None);
    }
    let mut indexes = Indexes::open(io, scope, session)?;
    if follows_talk {
        indexes.promote(io, false)?;
    }
    let project = indexes.project_index(|_| true);
    let own = follows_talk.then(|| remainder(scope, &indexes, project.as_ref()));
    if project.is_none() && own.is_none() {
        return Ok(None);
    }

    let files = own
        .iter()
        .flat_map(|own| &own.artifacts)
        .chain(project.iter().flat_map(|project| project.artifacts.iter().rev()));
    let mut paths: Vec<(bool, &str)> = files
        .filter_map(|file| Some((file.status.as_deref() == Some("read"), file.path.as_deref()?)))
        .collect();
    paths.sort_by_key(|&(is_only_read, _)| is_only_read);
    let since = session
        .ledger
        .time
        .filter(|_| follows_talk)
        .or(indexes.project.as_ref().and_then(|(_, opened)| opened.modified));
    let reads = first_reads(io, scope, paths.into_iter().map(|(_, path)| path), since)?;

    let indexes = project.map(Index::Project).into_iter().chain(own.map(Index::Session)).collect();
    Ok(Some(format!("{}\n{reads}{}", frame(indexes), OUTRO.trim_end())))
}

/// The session's index without what the project's says, in the room that the project's leaves.
fn remainder(scope: &Scope, indexes: &Indexes, project: Option<&ProjectIndex>) -> SessionIndex {
    let said = project.map(ProjectIndex::to_string).unwrap_or_default();
    let shown = indexes
        .project
        .iter()
        .flat_map(|(_, opened)| &opened.project.lines)
        .filter(|line| said.contains(&line.to_string()));
    let shown: Vec<u64> = shown.map(crate::project::Line::fingerprint).collect();
    let mut ledger = indexes.ledger();
    ledger.items.remove(|item| shown.contains(&fingerprint(&item.text)));

    let taken = [INTRO, OUTRO, &said].map(tokens::estimate).iter().sum::<u32>() + FIRST_READS_TOKENS;
    let budget =
        scope.settings.restore_budget.saturating_sub(taken).clamp(*BUDGETS.start(), scope.settings.budget);
    let mut index = indexes.session_index(&ledger, Brief { budget, ..scope.brief(None) });
    if index.goal.primary.as_deref().is_some_and(|goal| shown.contains(&fingerprint(goal))) {
        index.goal = ilang::Goal::default();
    }
    index
}

fn first_reads<'a>(
    io: &mut Io,
    scope: &Scope,
    paths: impl Iterator<Item = &'a str>,
    since: Option<i64>,
) -> Flow<String> {
    let Some(workspace) = scope.host.workspace_dir.as_deref() else { return Ok(String::new()) };
    let mut reads = String::new();
    // A path comes from a tool's arguments, so one that could pass for more than a path is not repeated here.
    for path in
        paths.filter(|path| !path.contains(['\n', '<', '{']) && !path.contains("://")).take(FIRST_READS)
    {
        let note = match io.inspect(workspace, path, false)? {
            Ok(None) => " (missing)",
            Ok(Some(found)) if since.is_some_and(|since| found.modified > since + CLOCK_SLACK_MS) => {
                " (changed since)"
            }
            _ => "",
        };
        let line = format!("- {path}{note}\n");
        if tokens::estimate(&reads) + tokens::estimate(&line) < FIRST_READS_TOKENS - 10 {
            reads.push_str(&line);
        }
    }
    Ok(if reads.is_empty() { reads } else { format!("Files worth reading first:\n{reads}") })
}
