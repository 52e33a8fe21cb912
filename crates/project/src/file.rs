//! Reads a project from its file, and lays the file out again without harming what else it holds.

use ilang::Index;

use crate::{DEFAULT_PROJECT, Project, ProjectJournal};

const FILE: &str = "PROJECT_INDEX.md";

/// A project, and the file that it was read from.
pub struct ProjectFile {
    /// The project's name.
    pub name: String,
    /// The project, with whatever has changed since it was read.
    pub project: Project,
    /// What is wrong with the file, each with its path, line and column.
    pub damage: Vec<String>,
    /// Whether git has left the marks of a conflict in it. It is then read, and not written.
    pub is_in_merge: bool,
    /// When the file last changed.
    pub modified: Option<i64>,
    /// The file as it was read, and what it has before and after the index.
    text: Option<String>,
    margins: (String, String),
    as_read: Project,
}

/// What to store, in this order, to bring a project's file up to date.
pub struct Rewrite<'a> {
    /// If the file is damaged, and so is not written back whole: the first thing wrong with it, and its text.
    pub damaged: Option<(&'a str, &'a str)>,
    /// A journal that is true of the old file and of the new, so that after a crash no change of ours passes
    /// for the owner's.
    pub bridge: ProjectJournal,
    /// The new file.
    pub text: String,
}

impl ProjectFile {
    /// Where the project of this name has its file, from the workspace.
    pub fn path_of(name: &str) -> String {
        if name == DEFAULT_PROJECT { format!("index/{FILE}") } else { format!("index/{name}/{FILE}") }
    }

    /// Reads a project from its file's text and time, if it has a file. Without one it is empty.
    pub fn read(name: &str, file: Option<(String, i64)>, journal: ProjectJournal, today: &str) -> Self {
        let (text, modified) = file.unzip();
        // A crash can empty a file, which must not pass for the owner's deleting every line for good.
        let text =
            text.filter(|text| !text.chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{feff}')));
        let (source, path) = (text.as_deref().unwrap_or_default(), Self::path_of(name));

        let ilang::Reading { indexes, diagnostics } = ilang::read(source);
        let index = indexes
            .into_iter()
            .find_map(|index| if let Index::Project(index) = index { Some(index) } else { None });
        let mut damage: Vec<String> = diagnostics.iter().map(|found| format!("{path}:{found}")).collect();
        if index.is_none() && damage.is_empty() && text.is_some() {
            damage.push(format!("{path}:1:1: found no ::PROJECT_INDEX{{…}}"));
        }
        let margins = margins(source).filter(|_| damage.is_empty());
        let margins = margins.unwrap_or_else(|| (String::new(), "\n".to_owned()));

        let mut index = index.unwrap_or_default();
        index.meta.name.get_or_insert_with(|| name.to_owned());
        index.meta.updated.get_or_insert_with(|| today.to_owned());
        let (as_read, is_other_copy) = Project::new(index, journal, damage.is_empty() && text.is_some());
        let mut project = as_read.clone();
        if is_other_copy {
            project.drop_outdated();
        }
        project.mask_secrets();
        project.doubt_guesses();
        let is_in_merge =
            ["<<<<<<<", ">>>>>>>"].iter().all(|mark| source.lines().any(|line| line.starts_with(mark)));
        Self { name: name.to_owned(), as_read, project, damage, is_in_merge, modified, text, margins }
    }

    /// The file's path, from the workspace.
    pub fn path(&self) -> String {
        Self::path_of(&self.name)
    }

    /// Whether it has neither a file nor a line.
    pub fn is_blank(&self) -> bool {
        self.text.is_none() && self.project.lines.is_empty()
    }

    /// Gives the project a name under which it has no file yet. Returns the text of the file that it leaves.
    pub fn rename(&mut self, name: &str) -> Option<String> {
        self.name = name.to_owned();
        self.project.frame.meta.name = Some(name.to_owned());
        self.text.take()
    }

    /// How to bring the file up to date, unless it is. An empty default project needs none.
    pub fn rewrite(&mut self, today: &str) -> Option<Rewrite<'_>> {
        let is_sound = self.damage.is_empty();
        let is_missing = self.text.is_none() && self.name != DEFAULT_PROJECT;
        if is_sound && !is_missing && self.project.lines == self.as_read.lines {
            return None;
        }
        self.project.frame.meta.updated = Some(today.to_owned());
        let mut index = self.project.revise(&self.as_read).to_string();
        if is_sound && self.text.as_ref().is_some_and(|text| text.contains("\r\n")) {
            index = index.replace('\n', "\r\n");
        }
        Some(Rewrite {
            damaged: self.damage.first().map(String::as_str).zip(self.text.as_deref()),
            bridge: self.as_read.journal.bridge(&self.project.journal),
            text: format!("{}{index}{}", self.margins.0, self.margins.1),
        })
    }
}

/// What stands before and after the index.
fn margins(source: &str) -> Option<(String, String)> {
    let mut declarations = ilang::parse(source).declarations.into_iter();
    let span = declarations.find(|declaration| declaration.name == "PROJECT_INDEX")?.span;
    Some((source[..span.start].to_owned(), source[span.end..].trim_end_matches('\0').to_owned()))
}
