//! Finds a text in the chat that `forget` was typed in and, if that is the owner's, in all else of theirs.

use std::collections::HashSet;

use archive::{Reach, StoredRow};
use locale::say;
use plugin::Chat;
use plugin::host::{ChatKind, DEFAULT_AGENT};
use plugin::store::projects::Projects;
use plugin::store::{SessionState, indexes, reports, sessions};
use ports::{Fault, Result};
use project::ProjectLine;
use text::split;
use transcript::{Forgotten, Tombstone};

/// Where a text is kept.
pub(super) struct Search<'a> {
    pub(super) chat: &'a Chat<'a>,
    /// The text's tombstone for that chat.
    pub(super) tombstone: Tombstone,
    /// That one, and those of its [parts](Self::parts).
    pub(super) gone: Forgotten,
    /// Whether the search went beyond that chat.
    pub(super) is_owners: bool,
    /// The chat's own rows that hold it. An incognito chat has an archive apart.
    pub(super) own_rows: Vec<StoredRow>,
    /// The keys of the owner's other sessions, and their rows that hold it.
    pub(super) others: Vec<String>,
    pub(super) other_rows: Vec<StoredRow>,
    /// The key of a session that is on the disk, to reach the owner's side from.
    home_key: String,
}

impl<'a> Search<'a> {
    pub(super) fn of(chat: &'a Chat<'a>, session: &SessionState, tombstone: Tombstone) -> Result<Self> {
        let mut search = Self {
            chat,
            tombstone,
            gone: Forgotten { tombstones: vec![tombstone] },
            is_owners: chat.is_owners(&session.voices),
            own_rows: Vec::new(),
            others: Vec::new(),
            other_rows: Vec::new(),
            home_key: format!("agent:{}:main", chat.agent().unwrap_or(DEFAULT_AGENT)),
        };
        let unreadable = |reason| {
            Fault(say!(chat.locale, "The archive can't be read, so nothing was forgotten: {reason}", reason))
        };
        search.scan().map_err(unreadable)?;
        let parts = search.parts();
        if !parts.is_empty() {
            search.gone.tombstones.extend(parts);
            search.scan().map_err(unreadable)?;
        }
        Ok(search)
    }

    /// A text may run across sentences that an index has on lines of their own, where no search for the whole finds them.
    /// A lone word is no such part: it may be a path or a name, which much else holds.
    fn parts(&self) -> Vec<Tombstone> {
        let passages = self.bodies().flat_map(|body| self.gone.passages(body, None));
        let sentences = passages.flat_map(split::sentences).filter(|sentence| !self.gone.is_in(sentence));
        let mut parts: HashSet<String> = sentences.map(text::one_line).collect();
        parts.retain(|part| part.contains(|c| c == ' ' || text::is_unspaced(c)));
        let lines = if parts.is_empty() { Vec::new() } else { self.index_lines() };
        let quoted = lines.iter().flat_map(|line| split::sentences(line)).filter(|part| parts.remove(*part));
        quoted.map(|part| Tombstone::new(part, self.chat.now(), self.tombstone.session)).collect()
    }

    fn scan(&mut self) -> Result<()> {
        let rows = |chat: &Chat, sessions: Vec<String>| {
            chat.archive()?.scan(&Reach { sessions, ..Reach::default() }, |body| self.gone.is_in(body))
        };
        self.own_rows = rows(self.chat, vec![self.chat.key.to_owned()])?;
        if self.is_owners {
            let is_owners = |key: &String| {
                let other = self.chat.beside(key);
                match ChatKind::of(key) {
                    ChatKind::Group => false,
                    kind => kind.is_owners_side() || other.is_owners(&state(&other).voices),
                }
            };
            let mut others = sessions::keys(&self.home())?;
            others.retain(|key| key != self.chat.key && is_owners(key));
            let found = rows(&self.home(), others.clone())?;
            (self.others, self.other_rows) = (others, found);
        }
        Ok(())
    }

    pub(super) fn home(&self) -> Chat<'_> {
        self.chat.beside(&self.home_key)
    }

    pub(super) fn messages(&self) -> usize {
        self.own_rows.len() + self.other_rows.len()
    }

    /// The owner's other sessions that hold the text.
    pub(super) fn other_chats(&self) -> impl Iterator<Item = Chat<'_>> {
        let chats = self.others.iter().map(|key| self.chat.beside(key));
        chats.filter(|chat| {
            self.other_rows.iter().any(|row| row.session == chat.key) || sessions::holds(chat, &self.gone)
        })
    }

    /// The folders whose projects are in reach: each agent's workspace, and that of the rules for everywhere.
    pub(super) fn workspaces(&self) -> Vec<String> {
        let chat = self.chat;
        let agents = chat.agents().into_iter().filter_map(|agent| chat.workspace_of(Some(agent)));
        let folders =
            agents.chain(chat.workspace()).map(str::to_owned).chain([Projects::everywhere_folder(chat)]);
        let mut seen = HashSet::new();
        folders.filter(|folder| self.is_owners && seen.insert(folder.clone())).collect()
    }

    /// Whether a project or a report holds the text.
    pub(super) fn is_in_projects(&self) -> bool {
        self.project_lines().iter().any(|line| self.gone.is_in(line))
    }

    fn project_lines(&self) -> Vec<String> {
        let home = &self.home();
        let reports = reports::load(home).into_iter().flatten().filter(|_| self.is_owners);
        let mut lines: Vec<String> = reports.flat_map(|report| [report.name, report.text]).collect();
        for projects in self.workspaces().iter().filter_map(|folder| Projects::at(home, folder).ok()) {
            for file in projects.names().iter().filter_map(|name| projects.open(name).ok()) {
                lines.extend(file.project.lines().iter().map(ProjectLine::words).map(str::to_owned));
            }
        }
        lines
    }

    /// Those of the projects, and of each chat that holds the text.
    fn index_lines(&self) -> Vec<String> {
        let words = |chat: &Chat| {
            state(chat)
                .in_each_project()
                .flat_map(|session| indexes::open(chat, &session).words())
                .collect::<Vec<_>>()
        };
        let mut lines = self.project_lines();
        lines.extend(words(self.chat).into_iter().chain(self.other_chats().flat_map(|chat| words(&chat))));
        lines
    }

    fn bodies(&self) -> impl Iterator<Item = &String> {
        self.own_rows.iter().chain(&self.other_rows).map(|stored| &stored.row.body)
    }

    /// What would go, each once: first the lines of the indexes, which matter most.
    pub(super) fn sentences(&self) -> Vec<String> {
        let (lines, mut seen) = (self.index_lines(), HashSet::new());
        let passages = lines.iter().chain(self.bodies()).flat_map(|words| self.gone.passages(words, None));
        passages.map(text::one_line).filter(|sentence| seen.insert(sentence.clone())).collect()
    }
}

/// A session as far as it can be read.
pub(super) fn state(chat: &Chat) -> SessionState {
    SessionState::try_load(chat).unwrap_or_default()
}
