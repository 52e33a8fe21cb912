//! The operations that carry out a slim.

use super::Operation;
use super::manifest::{Changed, Created, Manifest, SlimRecord, fingerprint};
use crate::error::Error;
use crate::paths::{BACKUP_FOLDER, GITIGNORE, MEMORY_FOLDER, ROOT};
use crate::snapshot::{PathContent, Snapshot};
use crate::standing::lists;

/// A topic file.
pub(crate) struct NewFile {
    pub(crate) path: String,
    pub(crate) text: String,
    /// The bootstrap file that its text comes from.
    pub(crate) source: &'static str,
}

/// `rewrites` holds each changed file's name, old text and new text.
pub(crate) fn apply(
    snapshot: &Snapshot,
    rewrites: &[(&str, &str, &str)],
    new_files: &[NewFile],
) -> Result<Vec<Operation>, Error> {
    if rewrites.is_empty() {
        return Ok(Vec::new());
    }
    for folder in [BACKUP_FOLDER].into_iter().chain(new_files.first().map(|_| MEMORY_FOLDER)) {
        if !matches!(snapshot.get(folder), PathContent::Missing | PathContent::Folder { .. }) {
            return Err(Error::NotAFolder(folder.to_owned()));
        }
    }
    let mut manifest = Manifest::read(snapshot)?;
    manifest.slims.push(record(snapshot, rewrites, new_files));
    let write = |path: &str, text: &str| Operation::Write { path: path.to_owned(), text: text.to_owned() };
    let create = |path: String, text: &str, source: &str| Operation::Create {
        path,
        text: text.to_owned(),
        mode_of: source.to_owned(),
    };

    // The agent must be able to write in the folders, so root gets them only if it owns everything.
    let sources = rewrites.iter().rev().map(|&(name, ..)| name);
    let owner_of =
        sources.chain([ROOT]).find(|path| lists(&snapshot.standing.user_owned, path)).unwrap_or(ROOT);
    let make_folder = |path: &str| {
        (*snapshot.get(path) == PathContent::Missing)
            .then(|| Operation::MakeFolder { path: path.to_owned(), owner_of: owner_of.to_owned() })
    };

    let mut operations = Vec::from_iter(make_folder(BACKUP_FOLDER));
    operations.extend([manifest.mark(true), write(GITIGNORE, "*\n")]);
    operations.extend(rewrites.iter().map(|(name, old, _)| create(manifest.copy_of(name), old, name)));
    operations.extend(new_files.first().and_then(|_| make_folder(MEMORY_FOLDER)));
    operations.extend(new_files.iter().map(|file| create(file.path.clone(), &file.text, file.source)));
    operations.extend(rewrites.iter().map(|&(name, old, new)| Operation::Replace {
        path: name.to_owned(),
        old: old.to_owned(),
        text: new.to_owned(),
    }));
    operations.push(manifest.mark(false));
    Ok(operations)
}

fn record(snapshot: &Snapshot, rewrites: &[(&str, &str, &str)], new_files: &[NewFile]) -> SlimRecord {
    let changed = |&(name, old, new): &(&str, &str, &str)| Changed {
        path: name.to_owned(),
        before: fingerprint(old.as_bytes()),
        after: fingerprint(new.as_bytes()),
    };
    let created =
        |file: &NewFile| Created { path: file.path.clone(), after: fingerprint(file.text.as_bytes()) };
    SlimRecord {
        pending: true,
        changed: rewrites.iter().map(changed).collect(),
        created: new_files.iter().map(created).collect(),
        made_memory_folder: !new_files.is_empty() && *snapshot.get(MEMORY_FOLDER) == PathContent::Missing,
    }
}
