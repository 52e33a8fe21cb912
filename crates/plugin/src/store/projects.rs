//! A workspace's projects: their files in it, and their journals among our records.

use index::{DEFAULT_PROJECT, ProjectFile, ProjectJournal, Rewrite};
use ports::{Durability, Result, fault};
use serde::{Deserialize, Serialize};
use transcript::Forgotten;

use super::record::Record;
use crate::chat::Chat;

/// Follows the name of a damaged file in that of its copy.
const DAMAGED: &str = ".damaged-";

/// What the owner is told of a file in mid-merge.
pub(crate) fn merge_warning(file: &ProjectFile) -> String {
    format!("{} has a merge conflict, and is left alone until you resolve it.", file.path())
}

/// What the owner is told if a project has more rules than the agent is shown.
pub(crate) fn budget_warning(chat: &Chat, file: &ProjectFile) -> Option<String> {
    let rules = file.project.rules_beyond(chat.settings.project_budget);
    (rules > 0).then(|| {
        format!(
            "{rules} of the rules in {} don't fit projectBudget, so the agent must ask for them. Raise it, or unpin some.",
            file.path()
        )
    })
}

/// Which of a workspace's projects is in use, format 1.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Active {
    name: Option<String>,
}

/// The projects of one workspace.
pub(crate) struct Projects<'a> {
    chat: &'a Chat<'a>,
    workspace: &'a str,
}

impl<'a> Projects<'a> {
    /// Those of a session's workspace, if the host names one.
    pub(crate) fn of(chat: &'a Chat) -> Option<Self> {
        Some(Self { chat, workspace: chat.workspace()? })
    }

    pub(crate) fn active(&self) -> Result<String> {
        self.follow_move();
        let active: Active = self.active_record().load_versioned()?;
        Ok(active.name.unwrap_or_else(|| DEFAULT_PROJECT.to_owned()))
    }

    pub(crate) fn activate(&self, name: &str) {
        self.active_record().save_versioned(&Active { name: Some(name.to_owned()) });
    }

    /// Their names, the default one's first.
    pub(crate) fn names(&self) -> Vec<String> {
        let inspect = |path: &str| self.chat.host.files.inspect(self.workspace, path).ok().flatten();
        let folders = inspect("index").and_then(|folder| folder.names).unwrap_or_default();
        let named = folders.into_iter().filter(|name| inspect(&ProjectFile::path_of(name)).is_some());
        [DEFAULT_PROJECT.to_owned()].into_iter().chain(named).collect()
    }

    /// Reads a project. A file that is no text is refused rather than overwritten, and one in UTF-16 will be
    /// written back as UTF-8.
    pub(crate) fn open(&self, name: &str) -> Result<ProjectFile> {
        let path = ProjectFile::path_of(name);
        let file = self.read(&path).map_err(|reason| fault!("{path}: {reason}"))?;
        Ok(ProjectFile::read(name, file, self.journal(name).load_versioned()?, &self.chat.today()))
    }

    fn read(&self, path: &str) -> Result<Option<(String, i64)>> {
        let files = self.chat.host.files;
        let Some(bytes) = files.bytes(self.workspace, path)? else { return Ok(None) };
        let text = index::index_text(&bytes).map_err(|error| fault!("{error}"))?;
        Ok(Some((text, files.inspect(self.workspace, path)?.unwrap_or_default().modified)))
    }

    /// Writes a project back. A damaged file is first copied aside. Of one in mid-merge not even the journal is
    /// written, so what is new comes in at the first promotion after.
    pub(crate) fn save(&self, file: &mut ProjectFile) -> Result<()> {
        let (host, journal, path) = (self.chat.host, self.journal(&file.name), file.path());
        if file.is_in_merge {
            return Err(fault!("{}", merge_warning(file)));
        }
        if let Some(Rewrite { damaged, bridge, text }) = file.rewrite(&self.chat.today()) {
            if let Some((damage, old)) = damaged {
                let backup = format!("{path}{DAMAGED}{:08x}", text::hash(old.as_bytes()) >> 32);
                host.files.write(self.workspace, &backup, old)?;
                host.log.fault(&format!(
                    "{damage}; what could be read is kept, and the file as it was is {backup}"
                ));
            }
            journal.save_versioned(&bridge);
            host.files.write(self.workspace, &path, &text)?;
        }
        journal.save_versioned(file.project.journal());
        Ok(())
    }

    /// Takes the lines that hold a forgotten text out of the copies of a project's damaged files.
    pub(crate) fn clean_damaged_copies(&self, name: &str, forgotten: &Forgotten) -> Result<()> {
        let (files, path) = (self.chat.host.files, ProjectFile::path_of(name));
        let folder = path.rsplit_once('/').unwrap_or_default().0;
        let names =
            files.inspect(self.workspace, folder)?.and_then(|folder| folder.names).unwrap_or_default();
        for copy in names.iter().filter(|name| name.contains(DAMAGED)).map(|name| format!("{folder}/{name}"))
        {
            if let Some(text) = files.text(self.workspace, &copy)?.filter(|text| forgotten.is_in(text)) {
                files.write(self.workspace, &copy, &forgotten.without_lines(&text, None))?;
            }
        }
        Ok(())
    }

    /// Our records of a workspace go by its path. If it has project files and no records, it may have been moved or
    /// copied, and it takes those of the workspace that knows most of its lines.
    fn follow_move(&self) {
        let is_known =
            self.active_record().text().is_some() || self.journal(DEFAULT_PROJECT).text().is_some();
        if is_known || self.chat.is_incognito() {
            return;
        }
        let files: Vec<ProjectFile> = self.names().iter().filter_map(|name| self.open(name).ok()).collect();
        if files.iter().all(|file| file.project.lines().is_empty()) {
            return;
        }
        let root = self.chat.root();
        let twin = |folder: &str, own: Record| {
            let name = own.path.rsplit('/').next().unwrap_or_default();
            Record::new(self.chat, format!("{root}/workspaces/{folder}/{name}"), Durability::Precious)
        };
        let known = |folder: &String| {
            let in_file = |file: &ProjectFile| {
                let journal: ProjectJournal = twin(folder, self.journal(&file.name)).load_versioned().ok()?;
                Some(journal.recognises(file.project.lines()))
            };
            files.iter().filter_map(in_file).sum::<usize>()
        };
        let folders =
            self.chat.host.files.inspect(&root, "workspaces").ok().flatten().and_then(|folder| folder.names);
        let best = folders.into_iter().flatten().map(|folder| (known(&folder), folder)).max();
        let Some((_, folder)) = best.filter(|(known, _)| *known > 0) else { return };
        let active: Active = twin(&folder, self.active_record()).load_versioned().unwrap_or_default();
        if let Some(name) = active.name.filter(|name| files.iter().any(|file| file.name == *name)) {
            self.activate(&name);
        }
        for own in files.iter().map(|file| self.journal(&file.name)) {
            twin(&folder, own.clone()).text().inspect(|text| own.save_text(text));
        }
    }

    fn active_record(&self) -> Record<'a> {
        Record::of_workspace(self.chat, "active.json", Durability::Precious)
    }

    fn journal(&self, name: &str) -> Record<'a> {
        let file = format!("project-{:016x}.json", text::hash(name.as_bytes()));
        Record::of_workspace(self.chat, &file, Durability::Precious)
    }
}
