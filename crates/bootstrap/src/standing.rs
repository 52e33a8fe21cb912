//! What the system, git and the host make of a workspace's files, beyond their content.

/// Lists of paths, as a [`Snapshot`](crate::Snapshot) names them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Standing {
    /// Those that belong to a user other than root.
    pub user_owned: Vec<String>,
    /// The files that have a second name.
    pub hard_linked: Vec<String>,
    /// Of [`paths_for_git`](crate::paths_for_git), those that are in a repository and are not ignored.
    pub seen_by_git: Vec<String>,
    /// The files that the host has recorded as untrusted.
    pub distrusted: Vec<String>,
    /// The files that it has recorded as trusted, each for as long as only its own tools change it.
    pub vouched_for: Vec<String>,
    /// Whether those tools are at hand, to carry out an [`Operation::Replace`](crate::Operation::Replace) on one of them.
    pub has_hosts_tools: bool,
    /// Why the host's records of that cannot be read, if so.
    pub trust_unknown: Option<String>,
    /// Whether the host is set to inject no file at all.
    pub is_injection_off: bool,
}

pub(crate) fn lists(paths: &[String], path: &str) -> bool {
    paths.iter().any(|listed| listed == path)
}
