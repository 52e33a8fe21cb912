//! Hands a command about a session or a workspace to the code for it.

use archive::page;
use bootstrap::Targets;
use ports::{Files, Result, fault};

use super::diet::Workspace;
use super::report::Report;
use super::syntax::{Front, SessionCommand, WorkspaceCommand};
use super::{Awaited, editor, forget, project, recall, show, status, steer};
use crate::chat::Chat;
use crate::host::Host;
use crate::store::SessionState;

/// `chat` is the one that the command was typed in. In a terminal that is the main session, unless another is named.
pub(super) fn on_session(
    command: SessionCommand,
    chat: Chat,
    front: Front,
    awaited: &Awaited,
) -> Result<Report> {
    use SessionCommand::{Editor, Forget, Fresh, Pin, Project, Recall, Show, Status, Unpin};

    let key = match &command {
        Status(session) | Show(session) | Recall { session, .. } => session.key.as_deref(),
        _ => require_owner(&chat).map(|()| None)?,
    };
    let as_owner = require_owner(&chat);
    let chat = &chat.beside(key.unwrap_or(chat.key));
    let session = &SessionState::load(chat)?;
    if matches!(command, Show(_) | Recall { .. }) && chat.keeps_owners_words(&session.voices) {
        as_owner?;
    }
    let report = match &command {
        Status(_) => Ok(status::report(chat, session, awaited)),
        Show(_) if front == Front::Chat => Ok(show::for_phone(chat, session)),
        Show(_) => Ok(show::as_the_model_reads(chat, session)),
        Recall { query, offset, .. } => recall::report(chat, session, &query.join(" "), *offset, front),
        Pin { text } => steer::pin(chat, session, &text.join(" ")),
        Unpin { id } => steer::unpin(chat, session, id),
        Editor { switch } => editor::run(chat, session, *switch),
        Fresh => steer::fresh(chat, session),
        Forget { text } => forget::run(chat, session, &text.join(" ")),
        Project { name } => project::run(chat, session, &name.join(" ")),
    };
    report.map(|report| Report { text: page::printable(&report.text), ..report })
}

pub(super) fn on_workspace(
    command: WorkspaceCommand,
    files: &dyn Files,
    host: Option<Host>,
) -> Result<Report> {
    let workspace = |folder| Workspace::new(files, host, folder);
    match command {
        WorkspaceCommand::Audit { folder, check } => {
            let audit = workspace(folder)?.audit()?;
            Ok(Report { is_flawed: check && audit.is_over, ..Report::new(audit.render().trim_end(), &audit) })
        }
        WorkspaceCommand::Slim {
            folder,
            apply,
            tracked,
            max_file: file,
            max_memory: memory,
            max_total: total,
        } => workspace(folder)?.slim(Targets { file, memory, total }, apply, tracked),
        WorkspaceCommand::Undo(folder) => workspace(folder)?.undo(),
    }
}

/// The host lets every allowed sender type commands, but only the owner changes an index.
pub(super) fn require_owner(chat: &Chat) -> Result<()> {
    if chat.is_owner(&chat.sender()) { Ok(()) } else { Err(fault!("Only the owner can do that.")) }
}
