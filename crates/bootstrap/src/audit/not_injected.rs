//! The Markdown files at the top of a workspace that are not in the prompt.

use serde::Serialize;

use crate::bootstrap::Bootstrap;
use crate::paths::ROOT;
use crate::snapshot::Snapshot;

/// Files that nobody takes for the agent's notes.
const UNRELATED: [&str; 5] = ["README.md", "LICENSE.md", "CHANGELOG.md", "CONTRIBUTING.md", "DREAMS.md"];

/// A file that the host does not inject.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NotInjected {
    /// Its name.
    pub name: String,
    /// Why not.
    pub reason: String,
    /// Whether it holds the user's own notes, which memory search misses too unless it is told of them.
    pub is_notes: bool,
}

pub(super) fn find(snapshot: &Snapshot) -> Vec<NotInjected> {
    let is_candidate =
        |name: &&String| name.to_ascii_lowercase().ends_with(".md") && !UNRELATED.contains(&name.as_str());
    let mut names: Vec<&String> = snapshot.names(ROOT).iter().filter(is_candidate).collect();
    text::order::by(&mut names, Ord::cmp);
    names.into_iter().filter_map(|name| explain(snapshot, name)).collect()
}

fn explain(snapshot: &Snapshot, name: &str) -> Option<NotInjected> {
    let lookalike = Bootstrap::ALL.into_iter().find(|file| file.name().eq_ignore_ascii_case(name));
    let reason = match (name, lookalike) {
        ("TOOLS.md", _) => "retired; `openclaw doctor --fix` folds it into AGENTS.md".to_owned(),
        ("HEARTBEAT.md", _) => {
            "retired; `openclaw doctor --fix` moves it to the heartbeat's scratch".to_owned()
        }
        ("BOOTSTRAP.md", _) => "injected only until a new workspace is set up".to_owned(),
        ("BOOT.md", _) => "read only by the boot-md hook, when the gateway starts".to_owned(),
        (_, Some(file)) if file.name() == name && snapshot.standing.is_injection_off => {
            "contextInjection is set to never".to_owned()
        }
        (_, Some(file)) if file.name() == name => snapshot.why_skipped(name)?,
        (_, Some(file)) => format!("the host looks for {}", file.name()),
        (_, None) => {
            "not a bootstrap file, and searched only if memory.search.extraPaths names it".to_owned()
        }
    };
    let is_notes = lookalike.is_none() && !matches!(name, "HEARTBEAT.md" | "BOOTSTRAP.md" | "BOOT.md");
    Some(NotInjected { name: name.to_owned(), reason, is_notes })
}
