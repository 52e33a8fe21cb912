//! A workspace's projects: their files in it, and their journals among our records.

use locale::say;
use ports::{Durability, Result, fault};
use project::{Catalogue, DEFAULT_PROJECT, ProjectFile, ProjectId, ProjectJournal, ProjectRef, Rewrite};
use serde::{Deserialize, Serialize};
use transcript::Forgotten;

use super::record::Record;
use crate::chat::Chat;

const ACTIVE: &str = "active.json";
const CATALOGUE: &str = "catalogue.json";
const JOURNAL: &str = "project-";
/// Follows the name of a damaged file in that of its copy.
const DAMAGED: &str = ".damaged-";

/// What the owner is told of a file in mid-merge.
pub fn merge_warning(chat: &Chat, file: &ProjectFile) -> String {
    say!(
        chat.locale,
        "{path} has a merge conflict, and is left alone until you resolve it.",
        path = file.path()
    )
}

/// What the owner is told if a project has more rules than the agent is shown.
pub fn budget_warning(chat: &Chat, file: &ProjectFile) -> Option<String> {
    let rules = file.project.rules_beyond(chat.settings.project_budget);
    (rules > 0).then(|| {
        say!(
            chat.locale,
            "{rules} of the rules in {path} don't fit projectBudget, so the agent must ask for them. Raise it, or unpin some.",
            rules,
            path = file.path()
        )
    })
}

/// The project that release 0.1.0 had in use for a whole workspace, format 1.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Active {
    name: Option<String>,
}

/// The projects of one workspace.
pub struct Projects<'a> {
    chat: &'a Chat<'a>,
    pub(crate) workspace: String,
    /// Their ids and names.
    pub catalogue: Catalogue,
    /// The name that the project had in which its chats begin.
    first: String,
}

impl<'a> Projects<'a> {
    /// Those of a session's workspace, if the host names one.
    pub fn of(chat: &'a Chat) -> Result<Option<Self>> {
        chat.workspace().map(|workspace| Self::at(chat, workspace)).transpose()
    }

    /// Those among which a project is.
    pub fn holding(chat: &'a Chat, project: &ProjectRef) -> Result<Option<Self>> {
        let workspace = chat.workspace_of(project.lender.as_deref().or(chat.agent()));
        workspace.map(|workspace| Self::at(chat, workspace)).transpose()
    }

    /// The owner's rules for everywhere are the default project of a folder that is no agent's.
    pub(crate) fn everywhere(chat: &'a Chat) -> Result<Self> {
        Self::at(chat, &Self::everywhere_folder(chat))
    }

    /// The folder that stands as a workspace for the rules that hold everywhere.
    pub fn everywhere_folder(chat: &Chat) -> String {
        format!("{}/everywhere", chat.root())
    }

    /// Those of a workspace.
    pub fn at(chat: &'a Chat, workspace: &str) -> Result<Self> {
        let first = DEFAULT_PROJECT.to_owned();
        let mut projects =
            Self { chat, workspace: workspace.to_owned(), catalogue: Catalogue::default(), first };
        projects.follow_move();
        projects.catalogue = projects.record(CATALOGUE).peek_versioned()?;
        let active: Active = projects.record(ACTIVE).peek_versioned()?;
        Ok(Self { first: active.name.unwrap_or(projects.first), ..projects })
    }

    /// The project in which the workspace's chats begin.
    pub fn first(&self) -> ProjectId {
        ProjectId::first_named(&self.first)
    }

    /// What a project is called now.
    pub fn name_of(&self, id: ProjectId) -> Result<String> {
        let listed =
            self.catalogue.name_of(id).or((id == self.first()).then_some(&self.first)).map(str::to_owned);
        let name = listed.or_else(|| self.names().into_iter().find(|name| self.catalogue.id_of(name) == id));
        name.ok_or_else(|| {
            fault!("this chat's project is not in {}; choose one with /index project", self.workspace)
        })
    }

    /// The lock must have been held since the catalogue was read.
    pub fn save_catalogue(&self) {
        self.record(CATALOGUE).save_versioned(&self.catalogue);
    }

    /// The names of those that have a file, after the default one's.
    pub fn names(&self) -> Vec<String> {
        let inspect = |path: &str| self.chat.host.files.inspect(&self.workspace, path).ok().flatten();
        let folders = inspect("index").and_then(|folder| folder.names).unwrap_or_default();
        let named = folders
            .into_iter()
            .filter(|name| name != DEFAULT_PROJECT && inspect(&ProjectFile::path_of(name)).is_some());
        [DEFAULT_PROJECT.to_owned()].into_iter().chain(named).collect()
    }

    /// Reads a project of a session's, if the host names its workspace.
    pub(crate) fn open_ref(chat: &Chat, project: &ProjectRef) -> Result<Option<ProjectFile>> {
        Projects::holding(chat, project)?
            .map(|projects| projects.open(&projects.name_of(project.id)?))
            .transpose()
    }

    /// Reads a project. A file that is no text is refused rather than overwritten, and one in UTF-16 will be
    /// written back as UTF-8.
    pub fn open(&self, name: &str) -> Result<ProjectFile> {
        let path = ProjectFile::path_of(name);
        let file = self.read(&path).map_err(|reason| fault!("{path}: {reason}"))?;
        Ok(ProjectFile::read(name, file, self.journal(name).load_versioned()?, &self.chat.today()))
    }

    fn read(&self, path: &str) -> Result<Option<(String, i64)>> {
        let files = self.chat.host.files;
        let Some(bytes) = files.bytes(&self.workspace, path)? else { return Ok(None) };
        let text = index::index_text(&bytes).map_err(|error| fault!("{error}"))?;
        Ok(Some((text, files.inspect(&self.workspace, path)?.unwrap_or_default().modified)))
    }

    /// Writes a project back. A damaged file is first copied aside. Of one in mid-merge not even the journal is
    /// written, so what is new comes in at the first promotion after.
    pub fn save(&self, file: &mut ProjectFile) -> Result<()> {
        let (host, journal, path) = (self.chat.host, self.journal(&file.name), file.path());
        if file.is_in_merge {
            return Err(fault!("{}", merge_warning(self.chat, file)));
        }
        if let Some(Rewrite { damaged, bridge, text }) = file.rewrite(&self.chat.today()) {
            if let Some((damage, old)) = damaged {
                let backup = format!("{path}{DAMAGED}{:08x}", text::hash(old.as_bytes()) >> 32);
                host.files.write(&self.workspace, &backup, old)?;
                host.log.fault(&format!(
                    "{damage}; what could be read is kept, and the file as it was is {backup}"
                ));
            }
            journal.save_versioned(&bridge);
            host.files.write(&self.workspace, &path, &text)?;
        }
        journal.save_versioned(&file.project.journal);
        Ok(())
    }

    /// Takes the lines that hold a forgotten text out of the copies of a project's damaged files.
    pub fn clean_damaged_copies(&self, name: &str, forgotten: &Forgotten) -> Result<()> {
        let (files, path) = (self.chat.host.files, ProjectFile::path_of(name));
        let folder = path.rsplit_once('/').unwrap_or_default().0;
        let names =
            files.inspect(&self.workspace, folder)?.and_then(|folder| folder.names).unwrap_or_default();
        for copy in names.iter().filter(|name| name.contains(DAMAGED)).map(|name| format!("{folder}/{name}"))
        {
            if let Some(text) = files.text(&self.workspace, &copy)?.filter(|text| forgotten.is_in(text)) {
                files.write(&self.workspace, &copy, &forgotten.without_lines(&text, None))?;
            }
        }
        Ok(())
    }

    /// Gives a project another name. The old file goes last, so a crash leaves both.
    pub fn rename(&mut self, id: ProjectId, name: &str) -> Result<()> {
        let mut file = self.open(&self.name_of(id)?)?;
        if let Some(flaw) = file.damage.first() {
            return Err(fault!("{flaw}; mend that first"));
        }
        let (path, text) = (file.path(), file.rename(name));
        self.catalogue.name(id, name);
        self.save(&mut file)?;
        self.save_catalogue();
        let files = self.chat.host.files;
        // A disk that ignores case may have one file under both names.
        if text.is_some()
            && files.bytes(&self.workspace, &path)? != files.bytes(&self.workspace, &file.path())?
        {
            files.remove_file(&self.workspace, &path)?;
            files.remove_folder(&self.workspace, path.rsplit_once('/').unwrap_or_default().0)?;
        }
        Ok(())
    }

    /// Our records of a workspace go by its path. If it has project files and no records, it may have been moved or
    /// copied, and it takes those of the workspace that knows most of its lines.
    fn follow_move(&self) {
        let root = self.chat.root();
        let list = |path: &str| {
            self.chat.host.files.inspect(&root, path).ok().flatten().and_then(|folder| folder.names)
        };
        let records = [self.journal(DEFAULT_PROJECT), self.record(CATALOGUE), self.record(ACTIVE)];
        if self.chat.is_incognito() || records.iter().any(|record| record.text().is_some()) {
            return;
        }
        let files: Vec<ProjectFile> = self.names().iter().filter_map(|name| self.open(name).ok()).collect();
        if files.iter().all(|file| file.project.lines().is_empty()) {
            return;
        }
        let twin = |folder: &str, name: &str| {
            Record::new(self.chat, format!("{root}/workspaces/{folder}/{name}"), Durability::Precious)
        };
        let known = |folder: &String| {
            let catalogue: Catalogue = twin(folder, CATALOGUE).load_versioned().unwrap_or_default();
            let in_file = |file: &ProjectFile| {
                let journal: ProjectJournal =
                    twin(folder, &journal_name(catalogue.id_of(&file.name))).load_versioned().ok()?;
                Some(journal.recognises(file.project.lines()))
            };
            files.iter().filter_map(in_file).sum::<usize>()
        };
        let best = list("workspaces").into_iter().flatten().map(|folder| (known(&folder), folder)).max();
        let Some((_, folder)) = best.filter(|(known, _)| *known > 0) else { return };
        let names = list(&format!("workspaces/{folder}")).unwrap_or_default();
        for name in names
            .iter()
            .filter(|name| name.starts_with(JOURNAL) || [CATALOGUE, ACTIVE].contains(&name.as_str()))
        {
            twin(&folder, name).text().inspect(|text| self.record(name).save_text(text));
        }
    }

    fn journal(&self, name: &str) -> Record<'a> {
        self.record(&journal_name(self.catalogue.id_of(name)))
    }

    fn record(&self, file: &str) -> Record<'a> {
        Record::new(
            self.chat,
            format!("{}/{file}", self.chat.folder_about(&self.workspace)),
            Durability::Precious,
        )
    }
}

fn journal_name(id: ProjectId) -> String {
    format!("{JOURNAL}{:016x}.json", id.0)
}
