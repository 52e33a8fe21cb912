//! The files that a slim may change.

use super::exposure;
use super::file_plan::FilePlan;
use crate::bootstrap::Bootstrap;
use crate::flaw::sound_text;
use crate::limits::{Limits, Targets};
use crate::paths::MEMORY_FOLDER;
use crate::snapshot::{PathContent, Snapshot};
use crate::standing::lists;
use crate::strings::size;

/// A bootstrap file on its way to being slim.
pub(super) struct SlimmedFile<'a> {
    pub(super) file: Bootstrap,
    pub(super) original: &'a str,
    pub(super) text: String,
    pub(super) plan: FilePlan,
}

impl SlimmedFile<'_> {
    pub(super) fn replace(&mut self, text: String) {
        self.plan.after = size(&text);
        self.text = text;
    }
}

/// The files that can be slimmed, and notes on those that cannot or are links.
pub(super) fn read(
    snapshot: &Snapshot,
    limits: Limits,
    targets: Targets,
) -> (Vec<SlimmedFile<'_>>, Vec<String>) {
    let (mut sources, mut notes) = (Vec::new(), Vec::new());
    for file in Bootstrap::ALL.into_iter().filter(|file| *snapshot.get(file.name()) != PathContent::Missing) {
        let name = file.name();
        match text(snapshot, file) {
            Ok(original) => {
                let (before, target) = (size(original), targets.of(file, limits));
                let plan = FilePlan {
                    name,
                    before,
                    after: before,
                    target,
                    moves: Vec::new(),
                    collapsed: Vec::new(),
                };
                sources.push(SlimmedFile { file, original, text: original.to_owned(), plan });
                notes.extend(
                    snapshot.link(name).map(|link| format!("{name} is a link, so its changes go to {link}.")),
                );
            }
            Err(reason) => notes.push(format!("{name} {reason}, so it is left alone and not counted.")),
        }
    }
    if snapshot.link(MEMORY_FOLDER).is_some() {
        notes.push(format!("{MEMORY_FOLDER} is a link, which the host's memory search does not follow."));
    }
    (sources, notes)
}

fn text(snapshot: &Snapshot, file: Bootstrap) -> Result<&str, String> {
    if let Some(owner) = owner(snapshot, file).filter(|&owner| owner != file) {
        return Err(format!("is the same file as {}", owner.name()));
    }
    if lists(&snapshot.standing.hard_linked, file.name()) {
        return Err("is a hard link, which a rewrite would break".to_owned());
    }
    match snapshot.get(file.name()) {
        PathContent::File { bytes, .. } => {
            let text = sound_text(bytes).map_err(|flaw| flaw.to_string())?;
            exposure::why_held(snapshot, file).map_or(Ok(text), Err)
        }
        PathContent::Unreadable(reason) => Err(format!("cannot be read ({reason})")),
        PathContent::Folder { .. } | PathContent::Missing => Err("is not a file".to_owned()),
    }
}

/// Of the names that lead to the same file, the one that it is slimmed under: its own, or else the first.
fn owner(snapshot: &Snapshot, file: Bootstrap) -> Option<Bootstrap> {
    let target = snapshot.link(file.name())?;
    let shares_it = |other: &Bootstrap| snapshot.link(other.name()) == Some(target);
    Bootstrap::named(target).or_else(|| Bootstrap::ALL.into_iter().find(shares_it))
}
