//! The record of the slims that can be undone.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use text::hash;

use super::Operation;
use crate::bootstrap::Bootstrap;
use crate::error::Error;
use crate::paths::{BACKUP_FOLDER, MANIFEST, MEMORY_FOLDER};
use crate::snapshot::{PathContent, Snapshot};

const FORMAT: u64 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    /// Oldest first.
    pub(super) slims: Vec<SlimRecord>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SlimRecord {
    /// Whether it is partway through being applied or undone.
    pub(super) pending: bool,
    pub(super) changed: Vec<Changed>,
    pub(super) created: Vec<Created>,
    pub(super) made_memory_folder: bool,
}

/// A bootstrap file, with its fingerprints.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Changed {
    pub(super) path: String,
    pub(super) before: String,
    pub(super) after: String,
    /// That of the old text with later edits, once an undo has begun to write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) merged: Option<String>,
}

/// A topic file, with the fingerprint of the text that was put into it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Created {
    pub(super) path: String,
    /// How many bytes it held already.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) offset: usize,
    pub(super) after: String,
}

impl Created {
    /// A file's text without that, if it has kept its place or is still the end.
    pub(super) fn taken_out_of(&self, text: &str) -> Option<String> {
        let length: usize = self.after.split_once(':')?.0.parse().ok()?;
        [self.offset, text.len().checked_sub(length)?].into_iter().find_map(|start| {
            let (before, rest) = text.split_at_checked(start)?;
            let (added, after) = rest.split_at_checked(length)?;
            (fingerprint(added.as_bytes()) == self.after).then(|| [before, after].concat())
        })
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

pub(super) fn fingerprint(bytes: &[u8]) -> String {
    format!("{}:{:016x}", bytes.len(), hash(bytes))
}

impl Manifest {
    /// The workspace's manifest, or an empty one.
    pub(crate) fn read(snapshot: &Snapshot) -> Result<Self, Error> {
        match snapshot.get(MANIFEST) {
            PathContent::Missing => Ok(Self { format: FORMAT, slims: Vec::new() }),
            PathContent::File { bytes, .. } => Self::parse(bytes),
            PathContent::Folder { .. } => Err(Error::DamagedManifest("it is a folder".to_owned())),
            PathContent::Unreadable(reason) => Err(Error::DamagedManifest(reason.clone())),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = |error: serde_json::Error| Error::DamagedManifest(error.to_string());
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let text = String::from_utf8_lossy(bytes);
        let json: Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(Error::NewerFormat { found: format, known: FORMAT });
        }
        let manifest: Self = serde_json::from_str(&text).map_err(damaged)?;
        match manifest.slims.iter().find_map(SlimRecord::foreign_path) {
            Some(path) => Err(Error::DamagedManifest(format!("no slim touches {path:?}"))),
            None => Ok(manifest),
        }
    }

    /// How many slims it records.
    pub(crate) fn len(&self) -> usize {
        self.slims.len()
    }

    /// The operation that stores it.
    pub(super) fn write(&self) -> Operation {
        let text = serde_json::to_string_pretty(self).unwrap_or_default() + "\n";
        Operation::Write { path: MANIFEST.to_owned(), text }
    }

    /// The operation that stores it with the latest slim marked.
    pub(super) fn mark(&mut self, pending: bool) -> Operation {
        if let Some(latest) = self.slims.last_mut() {
            latest.pending = pending;
        }
        self.write()
    }

    /// Where the latest slim keeps its copy of a file.
    pub(super) fn copy_of(&self, path: &str) -> String {
        format!("{BACKUP_FOLDER}/{}-{path}.orig", self.slims.len())
    }

    /// Where it keeps the file as it left it, which shows what has been edited since.
    pub(super) fn slimmed_copy_of(&self, path: &str) -> String {
        format!("{BACKUP_FOLDER}/{}-{path}.slim", self.slims.len())
    }

    /// Both of those, for each file that it changed.
    pub(super) fn latest_copies(&self) -> impl Iterator<Item = String> {
        let changed = self.slims.last().into_iter().flat_map(|latest| &latest.changed);
        changed.flat_map(|file| [self.copy_of(&file.path), self.slimmed_copy_of(&file.path)])
    }

    /// The copies and topic files of the latest slim.
    pub(crate) fn latest_paths(&self) -> Vec<String> {
        let created = self.slims.last().into_iter().flat_map(|latest| &latest.created);
        self.latest_copies().chain(created.map(|file| file.path.clone())).collect()
    }
}

impl SlimRecord {
    /// A path that `slim` could not have written, and that `undo` must therefore not be led to.
    fn foreign_path(&self) -> Option<&String> {
        let is_topic_file = |path: &str| {
            let stem =
                path.strip_prefix(MEMORY_FOLDER).and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".md"));
            stem.is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'))
        };
        let changed =
            self.changed.iter().map(|file| &file.path).find(|path| Bootstrap::named(path).is_none());
        changed.or(self.created.iter().map(|file| &file.path).find(|path| !is_topic_file(path)))
    }
}
