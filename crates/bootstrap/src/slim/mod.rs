//! Plans the move of sections from bootstrap files to topic files.

mod choose;
mod collapse;
mod exposure;
mod file_plan;
mod obstacles;
mod pointer;
mod render;
mod rewrite;
mod sources;
mod topic_files;

use serde::Serialize;

use self::choose::Draft;
pub use self::exposure::paths_for_git;
pub use self::file_plan::{FilePlan, SectionMove};
pub use self::obstacles::Obstacle;
use self::sources::SlimmedFile;
use self::topic_files::TopicFiles;
use crate::backup::{self, Manifest, Operation};
use crate::diff;
use crate::error::Error;
use crate::limits::{Limits, Targets};
use crate::outline::Outline;
use crate::repeats::{Repeat, repeats};
use crate::snapshot::Snapshot;
use crate::strings::size;

/// What a slim changes. Sizes are in characters as the host counts them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SlimPlan {
    /// The bootstrap files, changed or not.
    pub files: Vec<FilePlan>,
    /// Their size together, before.
    pub before: usize,
    /// And after.
    pub after: usize,
    /// The target for that.
    pub target: usize,
    /// The topic files to be made.
    pub created: Vec<String>,
    /// The repeats, exact or near, that are in the files afterwards.
    pub repeats: Vec<Repeat>,
    /// The targets that are missed, and why.
    pub obstacles: Vec<Obstacle>,
    /// Anything else to know, such as a file that is left alone.
    pub notes: Vec<String>,
    /// Every change, as a unified diff.
    pub diff: String,
    /// Its place among the slims that can be undone, from 1.
    #[serde(skip)]
    pub number: usize,
    /// What to do to apply it. Empty if nothing changes.
    #[serde(skip)]
    pub operations: Vec<Operation>,
}

/// What takes back a slim that has `rest` of its operations to do, when the first of those found its file changed.
/// `now` is the workspace by then. There is nothing if that would lose an edit, and the slim then counts as interrupted.
pub fn abandon(rest: &[Operation], now: &Snapshot) -> Vec<Operation> {
    // Until its copies are made, a slim is still taking back an earlier one, whose topic files may be needed.
    if rest
        .iter()
        .any(|operation| matches!(operation, Operation::Create { .. } | Operation::RemoveFile { .. }))
    {
        return Vec::new();
    }
    let untouched = rest.iter().filter_map(|operation| match operation {
        Operation::Replace { path, .. } => Some(path.as_str()),
        _ => None,
    });
    backup::take_back(now, &untouched.collect::<Vec<_>>()).unwrap_or_default().operations
}

/// Plans a slim. If an earlier one was interrupted, the plan begins by taking that back.
///
/// # Errors
///
/// If the manifest of the backups is damaged or in a newer format, or a folder that is needed is not one.
pub fn slim(snapshot: &Snapshot, limits: Limits, targets: Targets) -> Result<SlimPlan, Error> {
    let (mut operations, snapshot) = backup::recover(snapshot)?;
    let (mut sources, mut notes) = sources::read(&snapshot, limits, targets);
    if !operations.is_empty() {
        notes.push(
            "An earlier slim was interrupted. This plan takes that one back and starts afresh.".to_owned(),
        );
    }
    let target = targets.total.min(limits.total);
    let mut topic_files = TopicFiles::new(&snapshot);
    // Each round shrinks a file. Stopping only when one does nothing is what leaves a second slim no work.
    while collapse_repeats(&mut sources) | move_sections(&mut sources, &mut topic_files, target) {}

    let additions = topic_files.into_additions();
    let changed = sources.iter().filter(|source| source.text != source.original);
    let rewrites: Vec<_> =
        changed.map(|source| (source.plan.name, source.original, source.text.as_str())).collect();
    operations.extend(backup::apply(&snapshot, &rewrites, &additions)?);
    let diffs = rewrites.iter().map(|&(name, old, new)| diff::unified(name, Some(old), new));
    let outlines = outlines(&sources);
    Ok(SlimPlan {
        before: sources.iter().map(|source| source.plan.before).sum(),
        after: sources.iter().map(|source| source.plan.after).sum(),
        target,
        created: additions.iter().filter(|file| file.old.is_none()).map(|file| file.path.clone()).collect(),
        number: Manifest::read(&snapshot)?.len() + 1,
        repeats: repeats(&outlines),
        obstacles: obstacles::find(&sources, &outlines, target),
        notes,
        diff: diffs
            .chain(additions.iter().map(|file| diff::unified(&file.path, file.old, &file.whole())))
            .collect(),
        operations,
        files: sources.iter().map(|source| source.plan.clone()).collect(),
    })
}

fn outlines<'a>(sources: &'a [SlimmedFile]) -> Vec<Outline<'a>> {
    sources.iter().map(|source| Outline::new(source.file, &source.text)).collect()
}

/// Returns whether anything changed.
fn collapse_repeats(sources: &mut [SlimmedFile]) -> bool {
    let results = collapse::collapse(&outlines(sources));
    let mut has_changed = false;
    for (source, (text, collapsed)) in sources.iter_mut().zip(results) {
        if size(&text) < source.plan.after {
            source.replace(text);
            source.plan.collapsed.extend(collapsed);
            has_changed = true;
        }
    }
    has_changed
}

/// Returns whether anything changed.
fn move_sections(sources: &mut [SlimmedFile], topic_files: &mut TopicFiles, total: usize) -> bool {
    let texts: Vec<String> = sources.iter().map(|source| source.text.clone()).collect();
    let draft = |(source, text): (&SlimmedFile, _)| {
        Draft::new(Outline::new(source.file, text), source.plan.target, topic_files)
    };
    let mut drafts: Vec<Draft> = sources.iter().zip(texts.iter().map(String::as_str)).map(draft).collect();
    choose::choose(&mut drafts, total);
    let mut has_changed = false;
    for (source, draft) in sources.iter_mut().zip(&drafts) {
        let text = draft.text();
        if size(&text) < source.plan.after {
            source.replace(text);
            source.plan.moves.extend(draft.store(topic_files));
            has_changed = true;
        }
    }
    has_changed
}
