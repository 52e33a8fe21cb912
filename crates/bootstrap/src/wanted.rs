//! Which paths a snapshot must hold.

use crate::backup::Manifest;
use crate::bootstrap::Bootstrap;
use crate::paths::{BACKUP_FOLDER, MANIFEST, MEMORY_FOLDER, ROOT};
use crate::snapshot::Snapshot;

impl Snapshot {
    /// The paths still to [`insert`](Self::insert). Ask again until there are none, which takes two rounds at
    /// most: the manifest of the backups names further files.
    pub fn wanted(&self) -> Vec<String> {
        let fixed = [ROOT, MEMORY_FOLDER, BACKUP_FOLDER, MANIFEST];
        let fixed = fixed.into_iter().chain(Bootstrap::ALL.map(Bootstrap::name)).map(str::to_owned);
        let recorded = Manifest::read(self).map(|manifest| manifest.latest_paths()).unwrap_or_default();
        fixed.chain(recorded).filter(|path| !self.knows(path)).collect()
    }
}
