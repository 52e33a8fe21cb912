//! The names of a workspace's projects. Records know a project by an id, so a new name changes nothing else.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The name of the project that a workspace has until another is started.
pub const DEFAULT_PROJECT: &str = "default";

/// Identifies a project within its workspace.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectId(pub u64);

impl ProjectId {
    /// The id of the first project that had a name.
    pub fn first_named(name: &str) -> Self {
        Self(text::hash(name.as_bytes()))
    }
}

/// The projects that have been chosen, renamed or archived, format 1.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Catalogue {
    names: BTreeMap<u64, String>,
    archived: BTreeSet<u64>,
}

impl Catalogue {
    /// The id of the project that has a name, or that would be started under it.
    pub fn id_of(&self, name: &str) -> ProjectId {
        let listed = self.names.iter().find(|(_, listed)| *listed == name).map(|(&id, _)| id);
        let mut free = ProjectId::first_named(name).0;
        while self.names.contains_key(&free) {
            free = free.wrapping_add(1);
        }
        ProjectId(listed.unwrap_or(free))
    }

    /// A project's name, if it is listed.
    pub fn name_of(&self, id: ProjectId) -> Option<&str> {
        self.names.get(&id.0).map(String::as_str)
    }

    /// Lists a project under a name, in place of any that it had.
    pub fn name(&mut self, id: ProjectId, name: &str) {
        self.names.insert(id.0, name.to_owned());
    }

    /// Whether a project has been put away.
    pub fn is_archived(&self, id: ProjectId) -> bool {
        self.archived.contains(&id.0)
    }

    /// Puts a project away, or brings it back.
    pub fn set_archived(&mut self, id: ProjectId, is_archived: bool) {
        self.archived.retain(|&other| other != id.0);
        self.archived.extend(is_archived.then_some(id.0));
    }
}
