//! The reasons to refuse.

use crate::paths::MANIFEST;

/// Why a slim or an undo was refused. Nothing is to be changed after one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A folder that must be written to is something else, or cannot be listed.
    #[error("{0} is not a folder that can be read")]
    NotAFolder(String),
    /// The backups are in a format that is newer than ours.
    #[error("{MANIFEST} is in format {found} and this version reads format {known}: update session-index")]
    NewerFormat {
        /// Theirs.
        found: u64,
        /// Ours.
        known: u64,
    },
    /// The manifest cannot be used, for this reason.
    #[error("{MANIFEST} is damaged ({0}); the copies beside it can be restored by hand")]
    DamagedManifest(String),
    /// This copy is not what was backed up.
    #[error("the backup {0} is missing or has been altered, so nothing was undone")]
    DamagedBackup(String),
    /// Text that the slim wrote has been edited.
    #[error(
        "{place} changed after the slim, and undoing it would lose that edit. Nothing was undone. Take the edit out \
         and try again, or restore by hand from {}",
        backups.join(", ")
    )]
    Edited {
        /// The file, and the line if it is known.
        place: String,
        /// The copies from before the slim.
        backups: Vec<String>,
    },
    /// Only the host's own tools may change this file.
    #[error(
        "{0} is tracked by the host, which would distrust it after an outside edit; run `openclaw index undo`"
    )]
    Tracked(String),
}
