//! Which bootstrap files the host leaves out.

use crate::paths::ROOT;
use crate::snapshot::{PathContent, Snapshot};
use crate::standing::lists;

/// The host reads no bootstrap file that is larger.
const HOST_MAX_BYTES: usize = 2 << 20;

impl Snapshot {
    pub(crate) fn is_distrusted(&self, path: &str) -> bool {
        lists(&self.standing.distrusted, self.link(path).unwrap_or(path))
    }

    /// Whether a write of ours would cost a file the host's trust.
    pub(crate) fn is_hosts_to_write(&self, path: &str) -> bool {
        lists(&self.standing.vouched_for, path) && !self.standing.has_hosts_tools
    }

    /// What keeps the host from injecting a bootstrap file that is there, if anything does.
    pub(crate) fn why_skipped(&self, name: &str) -> Option<String> {
        let reason = match self.get(name) {
            PathContent::Missing if lists(self.names(ROOT), name) => "a symbolic link to nothing",
            PathContent::Missing => return None,
            PathContent::Folder { .. } => "a folder",
            PathContent::Unreadable(reason) => return Some(format!("cannot be read ({reason})")),
            PathContent::File { link: Some(_), .. } => "a symbolic link, which the host refuses to read",
            _ if lists(&self.standing.hard_linked, name) => "a hard link, which the host refuses to read",
            PathContent::File { bytes, .. } if bytes.len() > HOST_MAX_BYTES => {
                "over 2 MiB, which the host refuses to read"
            }
            _ if self.is_distrusted(name) => "recorded by the host as untrusted",
            PathContent::File { .. } => return None,
        };
        Some(reason.to_owned())
    }
}
