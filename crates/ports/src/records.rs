//! The plugin's own files.

use serde::Serialize;

use crate::Result;

/// What a record must outlast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Durability {
    /// Nothing: it must stay off the disk, and newer ones may push it out of memory.
    Volatile,
    /// Any number of newer ones. It must stay off the disk too, so it lasts until it is erased or the process ends.
    Resident,
    /// A restart. It can be made again, so it is not flushed.
    Rebuildable,
    /// A power cut, and a disk that is full for a while. The precious records of a folder are written together.
    Precious,
}

/// Texts that are kept between events, by their paths.
pub trait Records {
    /// A record, if there is one.
    fn load(&self, path: &str, durability: Durability) -> Result<Option<String>>;
    /// Its last line alone.
    fn load_last_line(&self, path: &str, durability: Durability) -> Result<Option<String>>;
    /// Keeps a record. Even if this fails, loading finds it until the process ends.
    fn save(&self, path: &str, text: &str, durability: Durability) -> Result<()>;
    /// Drops every record under a folder, and the folder.
    fn erase(&self, folder: &str) -> Result<()>;
}
