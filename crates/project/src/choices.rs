//! Which project each chat has been in and when, and which projects agents have been handed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ProjectId;

/// A project, as one agent knows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectRef {
    /// Its id in its workspace.
    pub id: ProjectId,
    /// The agent whose workspace that is, unless it is this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lender: Option<String>,
}

impl From<ProjectId> for ProjectRef {
    fn from(id: ProjectId) -> Self {
        Self { id, lender: None }
    }
}

/// One agent's share in a project of another's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    /// The agent that was given it.
    pub borrower: String,
    /// The project, with its lender.
    pub project: ProjectRef,
}

/// A move to a project, and its time.
type Switch = (i64, ProjectRef);

/// The owner's choices for a whole gateway, format 1.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// The switches typed in each chat, by its key.
    chats: BTreeMap<String, Vec<Switch>>,
    /// Those of each agent, which its chats follow until they make one of their own.
    agents: BTreeMap<String, Vec<Switch>>,
    /// The hand-overs in force.
    pub handovers: Vec<Handover>,
}

impl Choices {
    /// A chat's projects, from the one in which its workspace's chats begin.
    pub fn timeline(&self, key: &str, agent: &str, first: ProjectId) -> Timeline {
        let own = self.chats.get(key).map_or(&[][..], Vec::as_slice);
        let is_followed = |(time, _): &&Switch| own.first().is_none_or(|(parting, _)| time <= parting);
        let followed = self.agents.get(agent).into_iter().flatten().filter(is_followed);
        Timeline { first: first.into(), switches: followed.chain(own).cloned().collect() }
    }

    /// Whether a chat has ever left its first project.
    pub fn has_moved(&self, key: &str, agent: &str) -> bool {
        self.chats.contains_key(key) || self.agents.contains_key(agent)
    }

    /// Moves one chat.
    pub fn switch_chat(&mut self, key: &str, time: i64, to: ProjectRef) {
        self.chats.entry(key.to_owned()).or_default().push((time, to));
    }

    /// Moves the chats of an agent's that have made no choice, and those that are yet to begin.
    pub fn switch_agent(&mut self, agent: &str, time: i64, to: ProjectRef) {
        self.agents.entry(agent.to_owned()).or_default().push((time, to));
    }

    /// The keys of the chats that have made a choice.
    pub fn chats(&self) -> impl Iterator<Item = &str> {
        self.chats.keys().map(String::as_str)
    }

    /// Drops the choices of a chat that is gone, and returns whether it had any.
    pub fn drop_chat(&mut self, key: &str) -> bool {
        self.chats.remove(key).is_some()
    }

    /// Whether an agent may use a project.
    pub fn allows(&self, agent: &str, project: &ProjectRef) -> bool {
        project.lender.is_none()
            || self
                .handovers
                .iter()
                .any(|handover| handover.borrower == agent && handover.project == *project)
    }
}

/// The projects that one chat has been in.
///
/// The chat's records file their lines under a *shelf* for each. That of its first project is 0, so records of a chat
/// that has never switched say nothing of projects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Timeline {
    first: ProjectRef,
    switches: Vec<Switch>,
}

impl Timeline {
    /// That of a session which is in one project all its life.
    pub fn only(project: ProjectRef) -> Self {
        Self { first: project, switches: Vec::new() }
    }

    /// The project in use at a time.
    pub fn at(&self, time: i64) -> &ProjectRef {
        self.switches.iter().rfind(|(from, _)| *from <= time).map_or(&self.first, |(_, project)| project)
    }

    /// The project in use now.
    pub fn current(&self) -> &ProjectRef {
        self.at(i64::MAX)
    }

    /// Each that has been in use, the latest first.
    pub fn projects(&self) -> impl Iterator<Item = &ProjectRef> {
        self.switches.iter().rev().map(|(_, project)| project).chain([&self.first])
    }

    /// A project's shelf.
    pub fn shelf(&self, project: &ProjectRef) -> u64 {
        if *project == self.first {
            return 0;
        }
        project.id.0 ^ text::hash(project.lender.as_deref().unwrap_or_default().as_bytes())
    }

    /// The project on a shelf.
    pub fn on_shelf(&self, shelf: u64) -> Option<&ProjectRef> {
        self.projects().find(|project| self.shelf(project) == shelf)
    }
}
