//! A turn that a vendor's command line runs. It asks for no history, so its restore goes among the bootstrap files.

use ilang::{Index, ProjectIndex, SessionIndex};
use ports::Result;

use super::turn::turn_started;
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Background, Progress, Runtime, SessionState, indexes};

const THE_REST: &str = include_str!("../../../../plugin-manifest/restore-rest.md");

/// Takes the provider and the runtime that the host has chosen for the coming turn, and returns whether one of them is
/// a command line. The host does not say, so it is known by the custom of its name, or from the session's last turn.
pub fn turn_planned(host: Host, chosen: &[String]) -> Result<bool> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(false) };
    let known = Runtime::load(chat);
    let command_line =
        chosen.iter().rfind(|id| id.ends_with("-cli") || known.command_line.as_ref() == Some(id));
    if command_line.is_some() && known.command_line.is_none() {
        Runtime { command_line: command_line.cloned(), ..known }.save(chat);
    }
    Ok(command_line.is_some())
}

/// Starts the turn early, and returns what its conversation is told of the ones before it.
///
/// That stands in the system prompt, so it has only the sections in which no tool's output or pasted text can be. For the
/// others it names the project's file.
pub fn command_line_background(host: Host) -> Result<Option<String>> {
    turn_started(host)?;
    let chat = &Chat::of(host)?;
    let Background::Shown(whole) = Progress::load(chat).background else { return Ok(None) };
    let Some((intro, _)) = whole.split_once("\n::") else { return Ok(None) };
    let indexes = ilang::read(&whole).indexes.into_iter().map(|index| match index {
        Index::Project(ProjectIndex { meta, goal, rules, decisions, next, .. }) => {
            ProjectIndex { meta, goal, rules, decisions, next, ..ProjectIndex::default() }.to_string()
        }
        Index::Session(SessionIndex { meta, goal, rules, decisions, todo, .. }) => {
            SessionIndex { meta, goal, rules, decisions, todo, ..SessionIndex::default() }.to_string()
        }
    });
    let rest = project_path(chat)?.map(|path| THE_REST.trim_end().replace("{}", &path));
    Ok(Some([intro.to_owned()].into_iter().chain(indexes).chain(rest).collect::<Vec<_>>().join("\n")))
}

fn project_path(chat: &Chat) -> Result<Option<String>> {
    let session = SessionState::load(chat)?;
    let indexes = indexes::open(chat, &session);
    let lenders = indexes.seat.workspaces.as_ref().map(|(_, lenders)| lenders.as_str());
    let file = indexes.project_file.as_ref().filter(|_| !indexes.seat.has_rules_alone);
    Ok(lenders.or(chat.workspace()).zip(file).map(|(workspace, file)| format!("{workspace}/{}", file.path())))
}
