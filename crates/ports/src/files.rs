//! The user's files.

use serde::Deserialize;

use crate::{Result, fault};

/// The size of a workspace's file. It leaves room for all that a slim can write.
const MAX_FILE_BYTES: usize = 8 << 20;

/// What is known of a file or a folder without reading it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Metadata {
    /// The names in a folder.
    pub names: Option<Vec<String>>,
    /// Where a symbolic link leads: relative to the root if that is inside it, else absolute.
    pub link: Option<String>,
    /// When it last changed, in milliseconds since the epoch.
    pub modified: i64,
    /// The id of the user who owns it. Root's is 0.
    pub owner: u32,
    /// How many hard links it has.
    pub links: u32,
}

/// Files, each named by a folder and a path from it. A write makes the missing folders on the way, and a crash
/// leaves the old content or the new.
pub trait Files {
    /// What is at a path, if anything.
    fn inspect(&self, root: &str, path: &str) -> Result<Option<Metadata>>;
    /// The size of a regular file. A pipe or a folder has none.
    fn size(&self, root: &str, path: &str) -> Result<Option<u64>>;
    /// Up to `length` bytes from `offset` on, if the path exists.
    fn read(&self, root: &str, path: &str, offset: u64, length: usize) -> Result<Option<Vec<u8>>>;
    /// Makes or replaces a file, keeping its owner and mode and writing through a symbolic link. A new file that
    /// root makes goes to the owner of its folder.
    fn write(&self, root: &str, path: &str, text: &str) -> Result<()>;
    /// Adds to the end of a file, or makes it.
    fn append(&self, root: &str, path: &str, text: &str) -> Result<()>;
    /// Makes a file with the owner and mode of another, and fails if the path is taken.
    fn create(&self, root: &str, path: &str, text: &str, mode_of: &str) -> Result<()>;
    /// Replaces a file as `write` does, but only if it holds `old`. If it did, returns what the displaced file held
    /// a moment later: whoever had it open still writes to that one.
    fn replace(&self, root: &str, path: &str, old: &str, text: &str) -> Result<Option<Vec<u8>>>;
    /// Removes a file if it holds `old`, and returns whether it did.
    fn discard(&self, root: &str, path: &str, old: &str) -> Result<bool>;
    /// Makes a folder with the owner of another path, unless it exists.
    fn make_folder(&self, root: &str, path: &str, owner_of: &str) -> Result<()>;
    /// Those of some paths, which need not exist, that lead into a git repository and are not ignored there.
    fn seen_by_git(&self, root: &str, paths: &[String]) -> Result<Vec<String>>;
    /// The paths in a workspace whose origin the host has recorded, each with that origin and whether the file is still
    /// as it was then. The records are looked for in `state_dir`, or else where the host usually keeps them.
    fn origins(&self, root: &str, state_dir: Option<&str>) -> Result<Vec<(String, String, bool)>>;
    /// Removes a file, if it exists.
    fn remove_file(&self, root: &str, path: &str) -> Result<()>;
    /// Removes a folder, if it exists and is empty.
    fn remove_folder(&self, root: &str, path: &str) -> Result<()>;
}

impl dyn Files + '_ {
    /// The whole of a workspace's file, if it is a regular one.
    pub fn bytes(&self, workspace: &str, path: &str) -> Result<Option<Vec<u8>>> {
        match self.size(workspace, path)? {
            None => Ok(None),
            Some(size) if size > MAX_FILE_BYTES as u64 => {
                Err(fault!("it is over the limit of {} MiB; split it", MAX_FILE_BYTES >> 20))
            }
            Some(_) => self.read(workspace, path, 0, usize::MAX),
        }
    }

    /// The same for a file that must be UTF-8.
    pub fn text(&self, workspace: &str, path: &str) -> Result<Option<String>> {
        let bytes = self.bytes(workspace, path).map_err(|reason| fault!("{path}: {reason}"))?;
        bytes.map(String::from_utf8).transpose().map_err(|_| fault!("{path} is not UTF-8 text"))
    }
}
