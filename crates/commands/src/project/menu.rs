//! The projects that a chat can choose from: its workspace's, and those that its agent has been handed.

use locale::say;
use plugin::Chat;
use plugin::store::projects::Projects;
use plugin::store::{SessionState, choices};
use ports::{Fault, Result};
use project::{Choices, DEFAULT_PROJECT, ProjectId, ProjectRef};

use super::name;

#[derive(Clone)]
pub(super) struct Entry {
    /// That of another agent's project is `agent/name`.
    pub(super) name: String,
    pub(super) project: ProjectRef,
    pub(super) is_archived: bool,
}

impl Entry {
    /// Its id, for what only the agent that has it may do.
    pub(super) fn own_id(&self, chat: &Chat) -> Result<ProjectId> {
        match &self.project.lender {
            Some(lender) => Err(Fault(say!(
                chat.locale,
                "Project {name} is agent {lender}'s. Type that in a chat with {lender}.",
                name = self.name,
                lender
            ))),
            None => Ok(self.project.id),
        }
    }
}

pub(super) struct Menu<'a> {
    pub(super) chat: &'a Chat<'a>,
    pub(super) own: Projects<'a>,
    pub(super) entries: Vec<Entry>,
    pub(super) current: Entry,
    choices: Choices,
}

impl<'a> Menu<'a> {
    pub(super) fn open(chat: &'a Chat, session: &SessionState) -> Result<Self> {
        if chat.is_incognito() {
            return Err(Fault(say!(chat.locale, "An incognito chat can't change projects.")));
        }
        if !chat.shares_project(&session.voices) {
            let key = [":topic:", ":thread:"]
                .iter()
                .find_map(|part| chat.key.split_once(part))
                .map_or(chat.key, |(key, _)| key);
            return Err(Fault(say!(
                chat.locale,
                "This chat has no project, since others may read it. To give it and its topics one, add \"{key}\" to the setting projectChats.",
                key
            )));
        }
        chat.lock.hold()?;
        let own = Projects::of(chat)?
            .ok_or_else(|| Fault(say!(chat.locale, "The host names no workspace for this chat.")))?;
        let choices = choices::load(chat)?;
        let entry = |name: String| {
            let id = own.catalogue.id_of(&name);
            Entry { name, project: id.into(), is_archived: own.catalogue.is_archived(id) }
        };
        let mut entries: Vec<Entry> = own.names().into_iter().map(entry).collect();
        for handover in
            choices.handovers.iter().filter(|handover| Some(handover.borrower.as_str()) == chat.agent())
        {
            let project = handover.project.clone();
            let name =
                Projects::holding(chat, &project)?.and_then(|lenders| lenders.name_of(project.id).ok());
            let name = name.zip(project.lender.as_ref()).map(|(name, lender)| format!("{lender}/{name}"));
            entries.extend(name.map(|name| Entry { name, project, is_archived: false }));
        }
        // The file of the one in use may have been deleted, or its lender may be gone.
        let project = choices::timeline(chat)?.current().clone();
        let current = entries.iter().find(|entry| entry.project == project).cloned().unwrap_or_else(|| {
            let name = own.name_of(project.id).ok().filter(|_| project.lender.is_none());
            Entry {
                name: name.unwrap_or_else(|| say!(chat.locale, "a project that is gone")),
                project,
                is_archived: false,
            }
        });
        Ok(Self { chat, own, entries, current, choices })
    }

    /// The same, for what may be done only where nobody but the owner is.
    pub(super) fn for_managing(self, session: &SessionState) -> Result<Self> {
        if self.chat.is_owners(&session.voices) {
            Ok(self)
        } else {
            Err(Fault(say!(self.chat.locale, "Projects are managed from the owner's own chat.")))
        }
    }

    /// A project by its name, in any case. Another agent's may be named without the agent.
    pub(super) fn find(&self, typed: &str) -> Option<&Entry> {
        let typed = typed.to_lowercase();
        let by = |name: fn(&str) -> &str| {
            self.entries.iter().find(|entry| name(&entry.name).to_lowercase() == typed)
        };
        by(|name| name).or_else(|| by(|name| name.rsplit('/').next().unwrap_or(name)))
    }

    pub(super) fn check_free(&self, name: &str) -> Result<()> {
        match self.find(name).filter(|entry| entry.project.lender.is_none()) {
            Some(entry) => {
                Err(Fault(say!(self.chat.locale, "There is a project {name} already.", name = entry.name)))
            }
            None => name::check(self.chat, name),
        }
    }

    /// The agents that have been handed a project of this one's.
    pub(super) fn borrowers(&self, project: &ProjectRef) -> Vec<&str> {
        let lent = ProjectRef { id: project.id, lender: self.chat.agent().map(str::to_owned) };
        let handovers = self
            .choices
            .handovers
            .iter()
            .filter(|handover| project.lender.is_none() && handover.project == lent);
        handovers.map(|handover| handover.borrower.as_str()).collect()
    }
}

/// Moves an agent's chats out of a project: each to the last that it may still use, or else to the default one.
pub(super) fn vacate(chat: &Chat, choices: &mut Choices, agent: &str, left: &ProjectRef) -> Result<()> {
    let main = chat.main_key(agent);
    let agents_chat = chat.beside(&main);
    let Some(projects) = Projects::of(&agents_chat)? else { return Ok(()) };
    let refuge = |choices: &Choices, key: &str| {
        let timeline = choices.timeline(key, agent, projects.first());
        let is_usable = |project: &&ProjectRef| {
            *project != left
                && choices.allows(agent, project)
                && (project.lender.is_some() || !projects.catalogue.is_archived(project.id))
        };
        let earlier = timeline.projects().find(is_usable).cloned();
        (timeline.current() == left)
            .then(|| earlier.unwrap_or_else(|| projects.catalogue.id_of(DEFAULT_PROJECT).into()))
    };
    if let Some(refuge) = refuge(choices, "") {
        choices.switch_agent(agent, chat.now(), refuge);
    }
    let keys: Vec<String> =
        choices.chats().filter(|key| chat.beside(key).agent() == Some(agent)).map(str::to_owned).collect();
    for key in keys {
        if let Some(refuge) = refuge(choices, &key) {
            choices.switch_chat(&key, chat.now(), refuge);
        }
    }
    Ok(())
}
