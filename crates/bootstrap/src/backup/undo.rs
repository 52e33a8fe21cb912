//! The operations that take a slim back.

use serde::Serialize;

use super::Operation;
use super::manifest::{Changed, Created, Manifest, fingerprint};
use super::merge::merge;
use crate::error::Error;
use crate::paths::{BACKUP_FOLDER, GITIGNORE, MANIFEST, MEMORY_FOLDER};
use crate::snapshot::{PathContent, Snapshot};
use crate::strings::{counted, paragraph};

/// The taking back of one slim.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Undo {
    /// Whether there was a slim to take back.
    pub found: bool,
    /// Whether that slim, or an earlier undo of it, had been interrupted.
    pub was_interrupted: bool,
    /// The files that get their old text back, with whatever has been edited since.
    pub restored: Vec<String>,
    /// The topic files that go.
    pub removed: Vec<String>,
    /// How many earlier slims can be undone after this one.
    pub remaining: usize,
    /// What to do. With no slim found, they may still clear away an empty folder of backups.
    #[serde(skip)]
    pub operations: Vec<Operation>,
}

impl Undo {
    /// What to tell the user once the operations are done.
    pub fn render(&self) -> String {
        let mut text = match (self.found, self.was_interrupted) {
            (false, _) => "There is no slim to undo.",
            (true, false) => "The latest slim is undone.",
            (true, true) => "The latest slim had been left half done, and is undone.",
        }
        .to_owned();
        text += &paragraph("Restored", &self.restored, usize::MAX);
        text += &paragraph("Removed", &self.removed, usize::MAX);
        if self.remaining > 0 {
            text += &format!("\n\n{} can still be undone.", counted(self.remaining, "earlier slim"));
        }
        text
    }
}

/// Takes back the latest slim, whether it was finished or interrupted, and keeps the edits made since.
///
/// # Errors
///
/// If one of those is in text that would go, or if the backups are damaged or in a newer format.
pub fn undo(snapshot: &Snapshot) -> Result<Undo, Error> {
    take_back(snapshot, &[])
}

/// The same, where the slim is known not to have rewritten the files in `untouched`, so that they may hold anything.
pub(crate) fn take_back(snapshot: &Snapshot, untouched: &[&str]) -> Result<Undo, Error> {
    let mut manifest = Manifest::read(snapshot)?;
    let Some(mut record) = manifest.slims.last().cloned() else {
        let is_left_over = matches!(snapshot.get(BACKUP_FOLDER), PathContent::Folder { .. });
        return Ok(Undo {
            operations: if is_left_over { clear_away() } else { Vec::new() },
            ..Undo::default()
        });
    };
    let mut changes = Vec::new();
    for file in record.changed.iter_mut().filter(|file| !untouched.contains(&file.path.as_str())) {
        changes.extend(restore(snapshot, &manifest, file, record.pending)?);
    }
    for file in &record.created {
        changes.extend(withdraw(snapshot, &manifest, file, record.pending)?);
    }
    let mut undo = Undo {
        found: true,
        was_interrupted: record.pending,
        remaining: manifest.len() - 1,
        ..Undo::default()
    };
    for change in &changes {
        match change {
            Operation::Replace { path, .. } if snapshot.is_hosts_to_write(path) => {
                return Err(Error::Tracked(path.clone()));
            }
            Operation::Replace { path, .. } => undo.restored.push(path.clone()),
            Operation::Discard { path, .. } => undo.removed.push(path.clone()),
            _ => {}
        }
    }

    let folder =
        record.made_memory_folder.then(|| Operation::RemoveFolder { path: MEMORY_FOLDER.to_owned() });
    manifest.slims[undo.remaining] = record;
    let mut operations = vec![manifest.mark(true)];
    operations.extend(changes);
    operations.extend(manifest.latest_copies().map(|path| Operation::RemoveFile { path }).chain(folder));
    manifest.slims.pop();
    operations.extend(if manifest.slims.is_empty() { clear_away() } else { vec![manifest.write()] });
    Ok(Undo { operations, ..undo })
}

fn text_of<'a>(snapshot: &'a Snapshot, path: &str) -> Option<&'a str> {
    str::from_utf8(snapshot.bytes(path)?).ok()
}

fn conflict(manifest: &Manifest, place: String) -> Error {
    Error::Edited { place, backups: manifest.latest_copies().step_by(2).collect() }
}

/// What gives a bootstrap file its old text, unless it has that. A merge is noted in `file`.
fn restore(
    snapshot: &Snapshot,
    manifest: &Manifest,
    file: &mut Changed,
    is_pending: bool,
) -> Result<Option<Operation>, Error> {
    let edited = || conflict(manifest, file.path.clone());
    let now = text_of(snapshot, &file.path).ok_or_else(edited)?;
    let print = fingerprint(now.as_bytes());
    if print == file.before || file.merged.as_ref() == Some(&print) {
        return Ok(None);
    }
    let intact = |path: &str, print: &str| {
        text_of(snapshot, path).filter(|text| fingerprint(text.as_bytes()) == print)
    };
    let copy = manifest.copy_of(&file.path);
    let old = intact(&copy, &file.before).ok_or(Error::DamagedBackup(copy))?;
    if print == file.after {
        return Ok(Some(Operation::replace(&file.path, now, old.to_owned())));
    }
    let slimmed = intact(&manifest.slimmed_copy_of(&file.path), &file.after).ok_or_else(edited)?;
    let merged = merge(old, slimmed, now)
        .map_err(|line| conflict(manifest, format!("line {line} of {}", file.path)))?;
    // After an interruption it is not known which of the two texts was edited, unless an undo had come to the same.
    let print = Some(fingerprint(merged.as_bytes()));
    if is_pending && file.merged != print {
        return Err(edited());
    }
    file.merged = print;
    Ok(Some(Operation::replace(&file.path, now, merged)))
}

/// What takes the moved text out of a topic file. After an interruption it may rightly not be there.
fn withdraw(
    snapshot: &Snapshot,
    manifest: &Manifest,
    file: &Created,
    is_pending: bool,
) -> Result<Option<Operation>, Error> {
    let now = text_of(snapshot, &file.path).unwrap_or_default();
    match file.taken_out_of(now) {
        Some(rest) if rest.is_empty() => {
            Ok(Some(Operation::Discard { path: file.path.clone(), old: now.to_owned() }))
        }
        Some(rest) => Ok(Some(Operation::replace(&file.path, now, rest))),
        None if is_pending || *snapshot.get(&file.path) == PathContent::Missing => Ok(None),
        None => Err(conflict(manifest, file.path.clone())),
    }
}

fn clear_away() -> Vec<Operation> {
    let files = [GITIGNORE, MANIFEST].map(|path| Operation::RemoveFile { path: path.to_owned() });
    files.into_iter().chain([Operation::RemoveFolder { path: BACKUP_FOLDER.to_owned() }]).collect()
}

/// The operations that take back an interrupted slim, if there is one, and the workspace after them.
///
/// One whose files have been edited since stays as it is, with nothing lost, and the next slim builds on it.
pub(crate) fn recover(snapshot: &Snapshot) -> Result<(Vec<Operation>, Snapshot), Error> {
    let is_pending = Manifest::read(snapshot)?.slims.last().is_some_and(|record| record.pending);
    let operations = is_pending.then(|| undo(snapshot).ok()).flatten().unwrap_or_default().operations;
    let mut after = snapshot.clone();
    for operation in &operations {
        match operation {
            Operation::Write { path, text }
            | Operation::Replace { path, text, .. }
            | Operation::Create { path, text, .. } => {
                let link = snapshot.link(path).map(str::to_owned);
                after.insert(path, PathContent::File { bytes: text.clone().into_bytes(), link });
            }
            Operation::RemoveFile { path } | Operation::Discard { path, .. } => after.remove(path),
            Operation::RemoveFolder { path } if after.names(path).is_empty() => after.remove(path),
            Operation::RemoveFolder { .. } | Operation::MakeFolder { .. } => {}
        }
    }
    Ok((operations, after))
}
