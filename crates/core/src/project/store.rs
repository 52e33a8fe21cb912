//! Where a workspace's projects are kept.

use ilang::Index;
use serde::{Deserialize, Serialize};

use super::{Journal, Project};
use crate::api;
use crate::engine::records;
use crate::engine::scope::Scope;
use crate::protocol::{Change, Flow, Halt, Io};

/// The name of the project that a workspace has until another is started.
pub(crate) const DEFAULT: &str = "default";
const FILE: &str = "PROJECT_INDEX.md";

/// Which of a workspace's projects is in use, format 1.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Active {
    name: Option<String>,
}

/// A workspace's projects.
pub(crate) struct Shelf<'a> {
    workspace: &'a str,
    /// The folder of their journals.
    journals: String,
    today: String,
}

/// A project that was read from its file, and can be written back.
pub(crate) struct Opened {
    pub(crate) name: String,
    pub(crate) project: Project,
    /// The file's path in the workspace.
    pub(crate) path: String,
    /// What is wrong with the file, each with its line and column.
    pub(crate) damage: Vec<String>,
    /// When the file last changed.
    pub(crate) modified: Option<i64>,
    /// The file as it was read, and what it has before and after the index.
    text: Option<String>,
    margins: (String, String),
    as_read: Project,
}

impl<'a> Shelf<'a> {
    /// The shelf of a session's workspace, if the host names one.
    pub(crate) fn of(scope: &Scope<'a>) -> Option<Self> {
        let workspace = scope.host.workspace_dir.as_deref()?;
        Some(Self { workspace, journals: scope.workspace_folder(), today: scope.today() })
    }

    pub(crate) fn active(&self, io: &mut Io) -> Flow<String> {
        let active: Active = records::load_precious(io, format!("{}/active.json", self.journals), false)?
            .map_err(Halt::Fault)?;
        Ok(active.name.unwrap_or_else(|| DEFAULT.to_owned()))
    }

    pub(crate) fn activate(&self, io: &mut Io, name: &str) {
        records::save_precious(
            io,
            format!("{}/active.json", self.journals),
            false,
            &Active { name: Some(name.to_owned()) },
        );
    }

    /// The names of the projects, the default one first.
    pub(crate) fn names(&self, io: &mut Io) -> Flow<Vec<String>> {
        let mut names = vec![DEFAULT.to_owned()];
        for name in io
            .inspect(self.workspace, "index", false)?
            .unwrap_or_default()
            .and_then(|found| found.names)
            .unwrap_or_default()
        {
            if matches!(io.inspect(self.workspace, &path(&name), false)?, Ok(Some(_))) {
                names.push(name);
            }
        }
        Ok(names)
    }

    fn journal_path(&self, name: &str) -> String {
        format!("{}/project-{:016x}.json", self.journals, text::hash(name.as_bytes()))
    }

    /// Reads a project, which is empty if it has no file yet. A file that is no text is refused
    /// rather than overwritten, and one in UTF-16 will be written back as UTF-8.
    pub(crate) fn open(&self, io: &mut Io, name: &str) -> Flow<Opened> {
        let path = path(name);
        let refuse = |reason: &str| Halt::Fault(format!("{path}: {reason}"));
        let found = io.inspect(self.workspace, &path, true)?.map_err(|reason| refuse(&reason))?;
        let modified = found.as_ref().map(|found| found.modified);
        let text = found.and_then(|found| found.bytes).map(|bytes| api::index_text(&bytes));
        let text = text.transpose().map_err(|error| refuse(&error.to_string()))?;
        // A crash can empty a file, which must not pass for the owner's deleting every line for good.
        let text =
            text.filter(|text| !text.chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{feff}')));
        let journal: Journal =
            records::load_precious(io, self.journal_path(name), false)?.map_err(Halt::Fault)?;

        let source = text.as_deref().unwrap_or_default();
        let ilang::Reading { indexes, diagnostics } = ilang::read(source);
        let file = indexes
            .into_iter()
            .find_map(|index| if let Index::Project(index) = index { Some(index) } else { None });
        let mut damage: Vec<String> = diagnostics.iter().map(|found| format!("{path}:{found}")).collect();
        if file.is_none() && damage.is_empty() && text.is_some() {
            damage.push(format!("{path}:1:1: found no ::PROJECT_INDEX{{…}}"));
        }
        let declared = ilang::parse(source)
            .declarations
            .into_iter()
            .find(|declaration| declaration.name == "PROJECT_INDEX");
        let margins = match declared.filter(|_| damage.is_empty()) {
            Some(declaration) => {
                let after = source[declaration.span.end..].trim_end_matches('\0');
                (source[..declaration.span.start].to_owned(), after.to_owned())
            }
            None => (String::new(), "\n".to_owned()),
        };
        let mut file = file.unwrap_or_default();
        file.meta.name.get_or_insert_with(|| name.to_owned());
        file.meta.updated.get_or_insert_with(|| self.today.clone());
        let project = Project::new(file, journal, !damage.is_empty() || text.is_none());
        Ok(Opened {
            name: name.to_owned(),
            as_read: project.clone(),
            project,
            path,
            damage,
            modified,
            text,
            margins,
        })
    }

    /// Writes a project back. A damaged file is first copied aside. The journal is saved on both sides of the
    /// file, so that after a crash no change of ours passes for the owner's.
    pub(crate) fn save(&self, io: &mut Io, opened: &mut Opened) -> Flow<()> {
        let has_changed = opened.project.lines != opened.as_read.lines || !opened.damage.is_empty();
        if has_changed || (opened.text.is_none() && opened.name != DEFAULT) {
            if let Some(text) = opened.text.clone().filter(|_| !opened.damage.is_empty()) {
                let backup = format!("{}.damaged-{:08x}", opened.path, text::hash(text.as_bytes()) >> 32);
                io.change(self.workspace, Change::Write { path: backup.clone(), text })?
                    .map_err(Halt::Fault)?;
                io.fault(format!(
                    "{}; what could be read is kept, and the file as it was is {backup}",
                    opened.damage[0]
                ));
            }
            let bridge = opened.as_read.journal.bridge(&opened.project.journal);
            records::save_precious(io, self.journal_path(&opened.name), false, &bridge);
            opened.project.frame.meta.updated = Some(self.today.clone());
            let mut index = opened.project.index().to_string();
            if opened.damage.is_empty() && opened.text.as_ref().is_some_and(|text| text.contains("\r\n")) {
                index = index.replace('\n', "\r\n");
            }
            let text = format!("{}{index}{}", opened.margins.0, opened.margins.1);
            io.change(self.workspace, Change::Write { path: opened.path.clone(), text })?
                .map_err(Halt::Fault)?;
        }
        records::save_precious(io, self.journal_path(&opened.name), false, &opened.project.journal);
        Ok(())
    }
}

fn path(name: &str) -> String {
    if name == DEFAULT { format!("index/{FILE}") } else { format!("index/{name}/{FILE}") }
}
