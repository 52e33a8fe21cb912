//! What is known of a workspace's files.

use std::collections::BTreeMap;

use crate::paths::ROOT;
use crate::standing::Standing;

/// What is at a path, once symbolic links have been followed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathContent {
    /// Nothing.
    Missing,
    /// A file.
    File {
        /// Its content.
        bytes: Vec<u8>,
        /// If the path is a symbolic link, the real path: relative if it is in the workspace, else absolute.
        link: Option<String>,
    },
    /// A folder.
    Folder {
        /// The names of everything directly in it.
        names: Vec<String>,
        /// As for a file.
        link: Option<String>,
    },
    /// Something that cannot be read, for this reason. A link to nothing is one.
    Unreadable(String),
}

impl PathContent {
    /// A file that is no link.
    pub fn file(bytes: impl Into<Vec<u8>>) -> Self {
        Self::File { bytes: bytes.into(), link: None }
    }
}

/// The parts of a workspace that the crate reads. Paths are relative to it, with `/` between their names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    entries: BTreeMap<String, PathContent>,
    /// What else is known of them.
    pub standing: Standing,
}

impl Snapshot {
    /// Records what is at a path.
    pub fn insert(&mut self, path: &str, entry: PathContent) {
        self.entries.insert(path.to_owned(), entry);
    }

    /// Whether the workspace is a folder at all.
    pub fn exists(&self) -> bool {
        matches!(self.get(ROOT), PathContent::Folder { .. })
    }

    pub(crate) fn knows(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    pub(crate) fn get(&self, path: &str) -> &PathContent {
        self.entries.get(path).unwrap_or(&PathContent::Missing)
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        if let PathContent::File { bytes, .. } = self.get(path) { Some(bytes) } else { None }
    }

    pub(crate) fn link(&self, path: &str) -> Option<&str> {
        match self.get(path) {
            PathContent::File { link, .. } | PathContent::Folder { link, .. } => link.as_deref(),
            PathContent::Missing | PathContent::Unreadable(_) => None,
        }
    }

    pub(crate) fn names(&self, folder: &str) -> &[String] {
        if let PathContent::Folder { names, .. } = self.get(folder) { names } else { &[] }
    }

    /// Forgets a file or folder, in the listing of its parent too.
    pub(crate) fn remove(&mut self, path: &str) {
        self.insert(path, PathContent::Missing);
        let (folder, name) = path.rsplit_once('/').unwrap_or((ROOT, path));
        if let Some(PathContent::Folder { names, .. }) = self.entries.get_mut(folder) {
            names.retain(|other| other != name);
        }
    }
}
