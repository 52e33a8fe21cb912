//! What the core asks of the user's files.

use serde::{Deserialize, Serialize};

/// What is at a path.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Found {
    /// A file's content, if it was asked for.
    #[cfg_attr(feature = "typescript", tsify(type = "Uint8Array"))]
    pub bytes: Option<serde_bytes::ByteBuf>,
    /// The names in a folder.
    pub names: Option<Vec<String>>,
    /// Where a symbolic link leads: relative to the root if that is inside it, else absolute.
    pub link: Option<String>,
    /// When it last changed, in milliseconds since the epoch.
    pub modified: i64,
}

/// A stretch of a file.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Part {
    /// Its content, which is shorter than was asked for only at the end of the file.
    #[serde(with = "serde_bytes")]
    #[cfg_attr(feature = "typescript", tsify(type = "Uint8Array"))]
    pub bytes: Vec<u8>,
    /// The size of the whole file.
    pub size: u64,
}

/// A change to a file. Missing folders on the way are made, and a crash leaves the old content or the new.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "each variant's fields are a path and a text")]
pub enum Change {
    /// Make or replace a file, keeping its mode and writing through a symbolic link.
    Write { path: String, text: String },
    /// Add to the end of a file, or make it.
    Append { path: String, text: String },
    /// Make a file with the mode of another, and fail if the path is taken.
    Create { path: String, text: String, mode_of: String },
    /// Remove a file, if it exists.
    RemoveFile { path: String },
    /// Remove a folder, if it exists and is empty.
    RemoveFolder { path: String },
}
