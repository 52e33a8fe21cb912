//! The folders and files of a workspace that are no bootstrap files.

/// The workspace's own folder.
pub(crate) const ROOT: &str = ".";
/// The folder that the host searches and does not inject.
pub(crate) const MEMORY_FOLDER: &str = "memory";
/// It has a folder for each person with a USER.md of their own.
pub(crate) const USERS_FOLDER: &str = "users";
pub(crate) const BACKUP_FOLDER: &str = ".session-index-backups";
pub(crate) const MANIFEST: &str = ".session-index-backups/manifest.json";
/// A workspace is usually a git repository, and the copies may hold what its owner keeps out of it.
pub(crate) const GITIGNORE: &str = ".session-index-backups/.gitignore";
