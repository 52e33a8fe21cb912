//! Keeps text from moving to where git would see it or the host would trust it, when they did not before, and keeps a
//! file from losing the host's trust.

use super::topic_files::TopicFiles;
use crate::backup;
use crate::bootstrap::Bootstrap;
use crate::paths::MEMORY_FOLDER;
use crate::snapshot::Snapshot;
use crate::standing::lists;
use crate::topic::Topic;

/// The paths that a slim may take text from or move it to. Git is to be asked which of them it sees.
pub fn paths_for_git(snapshot: &Snapshot) -> Vec<String> {
    let Ok((_, snapshot)) = backup::recover(snapshot) else { return Vec::new() };
    let mut paths = Vec::new();
    for file in Bootstrap::ALL.into_iter().filter(|file| snapshot.bytes(file.name()).is_some()) {
        paths.push(file.name().to_owned());
        paths.extend(destinations(&snapshot, file));
    }
    paths
}

fn destinations(snapshot: &Snapshot, file: Bootstrap) -> [String; Topic::ALL.len()] {
    TopicFiles::new(snapshot).paths(file)
}

/// Why no text may leave a file, if none may. It reads on from the file's name.
pub(super) fn why_held(snapshot: &Snapshot, file: Bootstrap) -> Option<String> {
    let standing = &snapshot.standing;
    let is_seen = |path: &str| lists(&standing.seen_by_git, path);
    let can_be_distrusted = matches!(file, Bootstrap::Memory | Bootstrap::User);
    if snapshot.is_distrusted(file.name()) {
        Some(format!(
            "is recorded by the host as untrusted, and a new file in {MEMORY_FOLDER}/ would be trusted"
        ))
    } else if let Some(reason) = standing.trust_unknown.as_ref().filter(|_| can_be_distrusted) {
        Some(format!("may be untrusted, and the host's record of that cannot be read ({reason})"))
    } else if can_be_distrusted && snapshot.is_hosts_to_write(file.name()) {
        Some(
            "is tracked by the host, which would stop injecting it after an outside edit (`openclaw index slim` has the \
             host make the edit)"
                .to_owned(),
        )
    } else if !is_seen(file.name()) && destinations(snapshot, file).iter().any(|path| is_seen(path)) {
        Some(format!(
            "is kept out of git and its topic files would not be (have git ignore {MEMORY_FOLDER}/ too)"
        ))
    } else {
        None
    }
}
