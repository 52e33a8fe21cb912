//! A workspace's projects: their files in it, and their journals among our records.

use index::{DEFAULT_PROJECT, ProjectFile, Rewrite};
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::chat::Chat;
use crate::fault::{Result, fault};
use crate::ports::Durability;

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

    /// Writes a project back. A damaged file is first copied aside.
    pub(crate) fn save(&self, file: &mut ProjectFile) -> Result<()> {
        let (host, journal, path) = (self.chat.host, self.journal(&file.name), file.path());
        if let Some(Rewrite { damaged, bridge, text }) = file.rewrite(&self.chat.today()) {
            if let Some((damage, old)) = damaged {
                let backup = format!("{path}.damaged-{:08x}", text::hash(old.as_bytes()) >> 32);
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

    fn active_record(&self) -> Record<'a> {
        Record::of_workspace(self.chat, "active.json", Durability::Precious)
    }

    fn journal(&self, name: &str) -> Record<'a> {
        let file = format!("project-{:016x}.json", text::hash(name.as_bytes()));
        Record::of_workspace(self.chat, &file, Durability::Precious)
    }
}
