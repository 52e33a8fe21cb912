//! The operations that take a slim back.

use serde::Serialize;

use super::Operation;
use super::manifest::{Changed, Manifest, SlimRecord, fingerprint};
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
    /// The files that get their old bytes back.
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

/// Takes back the latest slim, whether it was finished or interrupted.
///
/// # Errors
///
/// If that would lose an edit made since, or if the backups are damaged or in a newer format.
pub fn undo(snapshot: &Snapshot) -> Result<Undo, Error> {
    take_back(snapshot, &[])
}

/// The same, where the slim is known not to have rewritten the files in `untouched`, so that they may hold anything.
pub(crate) fn take_back(snapshot: &Snapshot, untouched: &[&str]) -> Result<Undo, Error> {
    let mut manifest = Manifest::read(snapshot)?;
    let Some(record) = manifest.slims.last().cloned() else {
        let is_left_over = matches!(snapshot.get(BACKUP_FOLDER), PathContent::Folder { .. });
        return Ok(Undo {
            operations: if is_left_over { clear_away() } else { Vec::new() },
            ..Undo::default()
        });
    };
    refuse_if_edited(snapshot, &manifest, &record, untouched)?;
    let restored: Vec<_> =
        record.changed.iter().filter(|file| holds(snapshot, &file.path, &file.after)).collect();
    let created = record.created.iter().map(|file| file.path.clone());
    let removed: Vec<_> = created.filter(|path| snapshot.bytes(path).is_some()).collect();

    let mut operations = vec![manifest.mark(true)];
    for file in &restored {
        operations.push(restore(snapshot, &manifest, file)?);
    }
    let copies = record.changed.iter().map(|file| manifest.copy_of(&file.path));
    operations.extend(
        removed.iter().map(|path| Operation::Discard { path: path.clone(), old: text_of(snapshot, path) }),
    );
    operations.extend(copies.map(|path| Operation::RemoveFile { path }));
    operations.extend(
        record.made_memory_folder.then(|| Operation::RemoveFolder { path: MEMORY_FOLDER.to_owned() }),
    );
    manifest.slims.pop();
    operations.extend(if manifest.slims.is_empty() { clear_away() } else { vec![manifest.write()] });

    Ok(Undo {
        found: true,
        was_interrupted: record.pending,
        restored: restored.into_iter().map(|file| file.path.clone()).collect(),
        removed,
        remaining: manifest.slims.len(),
        operations,
    })
}

fn text_of(snapshot: &Snapshot, path: &str) -> String {
    String::from_utf8_lossy(snapshot.bytes(path).unwrap_or_default()).into_owned()
}

fn holds(snapshot: &Snapshot, path: &str, print: &str) -> bool {
    snapshot.bytes(path).is_some_and(|bytes| fingerprint(bytes) == print)
}

fn refuse_if_edited(
    snapshot: &Snapshot,
    manifest: &Manifest,
    record: &SlimRecord,
    untouched: &[&str],
) -> Result<(), Error> {
    let changed = record.changed.iter().filter(|file| {
        !untouched.contains(&file.path.as_str())
            && !holds(snapshot, &file.path, &file.after)
            && !holds(snapshot, &file.path, &file.before)
    });
    let created = record.created.iter().filter(|file| {
        !holds(snapshot, &file.path, &file.after) && *snapshot.get(&file.path) != PathContent::Missing
    });
    let paths: Vec<_> =
        changed.map(|file| file.path.clone()).chain(created.map(|file| file.path.clone())).collect();
    let backups = record.changed.iter().map(|file| manifest.copy_of(&file.path)).collect();
    if paths.is_empty() { Ok(()) } else { Err(Error::Edited { paths, backups }) }
}

fn restore(snapshot: &Snapshot, manifest: &Manifest, file: &Changed) -> Result<Operation, Error> {
    let copy = manifest.copy_of(&file.path);
    let intact = snapshot.bytes(&copy).filter(|bytes| fingerprint(bytes) == file.before);
    let text = intact.and_then(|bytes| str::from_utf8(bytes).ok()).ok_or(Error::DamagedBackup(copy))?;
    Ok(Operation::Replace {
        path: file.path.clone(),
        old: text_of(snapshot, &file.path),
        text: text.to_owned(),
    })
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
