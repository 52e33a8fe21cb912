//! What is known of a workspace's files.

use std::collections::BTreeMap;

use crate::paths::ROOT;

/// What is at a path, once symbolic links have been followed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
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

impl Entry {
    /// A file that is no link.
    pub fn file(bytes: impl Into<Vec<u8>>) -> Self {
        Self::File { bytes: bytes.into(), link: None }
    }
}

/// The parts of a workspace that the crate reads. Paths are relative to it, with `/` between their names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot {
    entries: BTreeMap<String, Entry>,
}

impl Snapshot {
    /// Records what is at a path.
    pub fn insert(&mut self, path: &str, entry: Entry) {
        self.entries.insert(path.to_owned(), entry);
    }

    /// Whether the workspace is a folder at all.
    pub fn exists(&self) -> bool {
        matches!(self.get(ROOT), Entry::Folder { .. })
    }

    pub(crate) fn knows(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    pub(crate) fn get(&self, path: &str) -> &Entry {
        self.entries.get(path).unwrap_or(&Entry::Missing)
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        if let Entry::File { bytes, .. } = self.get(path) { Some(bytes) } else { None }
    }

    pub(crate) fn link(&self, path: &str) -> Option<&str> {
        match self.get(path) {
            Entry::File { link, .. } | Entry::Folder { link, .. } => link.as_deref(),
            Entry::Missing | Entry::Unreadable(_) => None,
        }
    }

    pub(crate) fn names(&self, folder: &str) -> &[String] {
        if let Entry::Folder { names, .. } = self.get(folder) { names } else { &[] }
    }

    /// Forgets a file or folder, in the listing of its parent too.
    pub(crate) fn remove(&mut self, path: &str) {
        self.insert(path, Entry::Missing);
        let (folder, name) = path.rsplit_once('/').unwrap_or((ROOT, path));
        if let Some(Entry::Folder { names, .. }) = self.entries.get_mut(folder) {
            names.retain(|other| other != name);
        }
    }
}
