//! Which paths a snapshot must hold.

use crate::backup::Manifest;
use crate::bootstrap::Bootstrap;
use crate::paths::{BACKUP_FOLDER, MANIFEST, MEMORY_FOLDER, ROOT, USERS_FOLDER};
use crate::snapshot::Snapshot;
use crate::topic::Topic;

impl Snapshot {
    /// The paths still to [`insert`](Self::insert). Ask again until there are none, which takes two rounds at
    /// most: the folders and the manifest of the backups name further files.
    pub fn wanted(&self) -> Vec<String> {
        let fixed = [ROOT, MEMORY_FOLDER, USERS_FOLDER, BACKUP_FOLDER, MANIFEST];
        let fixed = fixed.into_iter().chain(Bootstrap::ALL.map(Bootstrap::name)).map(str::to_owned);
        let recorded = Manifest::read(self).map(|manifest| manifest.latest_paths()).unwrap_or_default();
        let searched = self.names(MEMORY_FOLDER).iter().map(|name| format!("{MEMORY_FOLDER}/{name}"));
        let topics =
            searched.filter(|path| Bootstrap::ALL.iter().any(|&file| Topic::of_path(path, file).is_some()));
        fixed
            .chain(recorded)
            .chain(topics)
            .chain(self.personal_paths())
            .filter(|path| !self.knows(path))
            .collect()
    }

    /// Where the host would look for each person's own USER.md.
    pub(crate) fn personal_paths(&self) -> impl Iterator<Item = String> {
        let is_id =
            |name: &&String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        self.names(USERS_FOLDER)
            .iter()
            .filter(is_id)
            .map(|id| format!("{USERS_FOLDER}/{id}/{}", Bootstrap::User.name()))
    }
}
