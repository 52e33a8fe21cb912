//! An agent's chats, projects and bootstrap files. The agent is named by its main session.

use std::cmp::Reverse;

use plugin::Chat;
use plugin::store::Progress;
use plugin::store::projects::{self, Projects};
use ports::Result;

use super::chat;
use super::sources::Sources;
use super::view::{AgentView, FileSize, ProjectSummary, View};
use crate::diet::Workspace;
use crate::listing::Line;
use crate::syntax::FolderArg;

/// Each run of a job is a chat.
const CHATS: usize = 200;

pub(super) fn overview(main: &Chat, keys: &[String]) -> AgentView {
    let own = keys.iter().map(|key| main.beside(key)).filter(|chat| chat.agent() == main.agent());
    let mut chats: Vec<(Progress, Chat)> = own.map(|chat| (Progress::load(&chat), chat)).collect();
    text::order::by_key(&mut chats, |(progress, _)| Reverse(progress.meter.last_request));
    let (projects, files) = (project_list(main), files(main));
    AgentView {
        id: main.agent().unwrap_or_default().to_owned(),
        chats: chats.iter().take(CHATS).map(|(progress, chat)| chat::summary(chat, progress)).collect(),
        other_chats: chats.len().saturating_sub(CHATS),
        warnings: projects
            .as_ref()
            .err()
            .into_iter()
            .chain(files.as_ref().err())
            .map(ToString::to_string)
            .collect(),
        projects: projects.unwrap_or_default(),
        files: files.unwrap_or_default(),
    }
}

/// One of its projects, if it has one of that name.
pub(super) fn project(main: &Chat, name: &str) -> Result<Option<View>> {
    let projects = Projects::of(main)?.filter(|projects| projects.names().iter().any(|known| known == name));
    let Some(file) = projects.map(|projects| projects.open(name)).transpose()? else { return Ok(None) };
    // No chat is the page's own here, so every source says which it is from.
    let nobody = &main.beside("");
    let sources = Sources::new(nobody, None);
    let line = |line| {
        let listed = Line::of_project(project::ProjectLine::kind(line), line, &file.project, main.locale);
        sources.line(Line { words: text::secrets::mask(line.words()), ..listed })
    };
    Ok(Some(View::Project {
        name: name.to_owned(),
        agent: main.agent().unwrap_or_default().to_owned(),
        lines: file.project.lines().iter().map(line).collect(),
        warnings: file.damage.iter().cloned().chain(projects::budget_warning(main, &file)).collect(),
    }))
}

fn project_list(main: &Chat) -> Result<Vec<ProjectSummary>> {
    let Some(projects) = Projects::of(main)? else { return Ok(Vec::new()) };
    let summary = |name: String| ProjectSummary {
        is_archived: projects.catalogue.is_archived(projects.catalogue.id_of(&name)),
        name,
    };
    Ok(projects.names().into_iter().map(summary).collect())
}

fn files(main: &Chat) -> Result<Vec<FileSize>> {
    let audit = Workspace::new(main.host.files, Some(main), FolderArg::default())?.audit()?;
    let size = |name: &str, size, limit, is_cut| FileSize { name: name.to_owned(), size, limit, is_cut };
    let all = size("Together", audit.size, audit.limits.total, audit.size > audit.limits.total);
    let each = audit.files.iter().map(|file| size(&file.name, file.size, file.limit, file.is_cut));
    Ok(each.chain((!audit.files.is_empty()).then_some(all)).collect())
}
