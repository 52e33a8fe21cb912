//! The operations that carry out a slim.

use super::Operation;
use super::manifest::{Changed, Created, Manifest, SlimRecord, fingerprint};
use crate::error::Error;
use crate::paths::{BACKUP_FOLDER, GITIGNORE, MEMORY_FOLDER, ROOT};
use crate::snapshot::{PathContent, Snapshot};
use crate::standing::lists;

/// Text for a topic file.
pub(crate) struct Addition<'a> {
    pub(crate) path: String,
    /// What the file holds, unless it is new.
    pub(crate) old: Option<&'a str>,
    pub(crate) text: String,
    /// The bootstrap file that its text comes from.
    pub(crate) source: &'static str,
}

impl Addition<'_> {
    /// What the file will hold.
    pub(crate) fn whole(&self) -> String {
        [self.old.unwrap_or_default(), &self.text].concat()
    }
}

/// `rewrites` holds each changed file's name, old text and new text.
pub(crate) fn apply(
    snapshot: &Snapshot,
    rewrites: &[(&str, &str, &str)],
    additions: &[Addition],
) -> Result<Vec<Operation>, Error> {
    if rewrites.is_empty() {
        return Ok(Vec::new());
    }
    for folder in [BACKUP_FOLDER].into_iter().chain(additions.first().map(|_| MEMORY_FOLDER)) {
        if !matches!(snapshot.get(folder), PathContent::Missing | PathContent::Folder { .. }) {
            return Err(Error::NotAFolder(folder.to_owned()));
        }
    }
    let mut manifest = Manifest::read(snapshot)?;
    manifest.slims.push(record(snapshot, rewrites, additions));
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
    for (name, old, new) in rewrites {
        operations.extend([
            create(manifest.copy_of(name), old, name),
            create(manifest.slimmed_copy_of(name), new, name),
        ]);
    }
    operations.extend(additions.first().and_then(|_| make_folder(MEMORY_FOLDER)));
    let new_files = additions.iter().filter(|file| file.old.is_none());
    operations.extend(new_files.map(|file| create(file.path.clone(), &file.text, file.source)));
    operations.extend(
        additions.iter().filter_map(|file| Some(Operation::replace(&file.path, file.old?, file.whole()))),
    );
    operations.extend(rewrites.iter().map(|&(name, old, new)| Operation::replace(name, old, new.to_owned())));
    operations.push(manifest.mark(false));
    Ok(operations)
}

fn record(snapshot: &Snapshot, rewrites: &[(&str, &str, &str)], additions: &[Addition]) -> SlimRecord {
    let changed = |&(name, old, new): &(&str, &str, &str)| Changed {
        path: name.to_owned(),
        before: fingerprint(old.as_bytes()),
        after: fingerprint(new.as_bytes()),
        merged: None,
    };
    let created = |file: &Addition| Created {
        path: file.path.clone(),
        offset: file.old.map_or(0, str::len),
        after: fingerprint(file.text.as_bytes()),
    };
    SlimRecord {
        pending: true,
        changed: rewrites.iter().map(changed).collect(),
        created: additions.iter().map(created).collect(),
        made_memory_folder: !additions.is_empty() && *snapshot.get(MEMORY_FOLDER) == PathContent::Missing,
    }
}
