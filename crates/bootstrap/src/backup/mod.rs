//! Applying a slim and taking it back, as lists of file operations.
//!
//! The manifest is a stack of slims and serves as the journal. A slim is marked pending before anything else
//! is touched, and applied after everything has been. A bootstrap file is rewritten only while its copy and its
//! topic files exist. So after any operation all text is on disk, and taking back a pending slim, which can
//! itself be interrupted and begun again, gives the old state.

mod apply;
mod manifest;
mod merge;
mod undo;

use serde::{Deserialize, Serialize};

pub(crate) use self::apply::{Addition, apply};
pub(crate) use self::manifest::Manifest;
pub use self::undo::{Undo, undo};
pub(crate) use self::undo::{recover, take_back};

/// One change to the workspace.
///
/// Carry out a list in order, make each operation atomic and durable before the next, and stop at the first
/// that fails. Paths are relative to the workspace, and missing folders on the way to a file are to be made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    /// Make or replace a file, keeping its owner and mode and writing through a symbolic link.
    Write {
        /// The file.
        path: String,
        /// Its content.
        text: String,
    },
    /// Write a file that others write too, and stop if it no longer holds `old`.
    Replace {
        /// The file.
        path: String,
        /// What it held when the plan was made.
        old: String,
        /// Its content.
        text: String,
    },
    /// Remove a file that others write too, and stop if it no longer holds `old`.
    Discard {
        /// The file.
        path: String,
        /// What it held when the plan was made.
        old: String,
    },
    /// Make a folder, unless it exists.
    MakeFolder {
        /// The folder.
        path: String,
        /// The path whose owner it is to have.
        owner_of: String,
    },
    /// Make a file, and fail if the path is taken.
    Create {
        /// The file.
        path: String,
        /// Its content.
        text: String,
        /// The file whose owner and mode it is to have.
        mode_of: String,
    },
    /// Remove a file, if it exists.
    RemoveFile {
        /// The file.
        path: String,
    },
    /// Remove a folder, if it exists and is empty.
    RemoveFolder {
        /// The folder.
        path: String,
    },
}

impl Operation {
    fn replace(path: &str, old: &str, text: String) -> Self {
        Self::Replace { path: path.to_owned(), old: old.to_owned(), text }
    }
}
