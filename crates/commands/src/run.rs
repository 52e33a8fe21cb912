//! Hands a command about a session or a workspace to the code for it.

use archive::page;
use bootstrap::Targets;
use locale::say;
use plugin::Chat;
use plugin::store::SessionState;
use ports::{Fault, Files, Result, fault};

use super::button::Press;
use super::diet::{self, Workspace};
use super::listing::Listing;
use super::owner::require_owner;
use super::report::Report;
use super::syntax::{FolderArg, Front, SessionCommand, WorkspaceCommand};
use super::{Awaited, editor, forget, project, recall, show, status, steer};

pub(super) fn on_session(
    command: &SessionCommand,
    chat: &Chat,
    front: Front,
    awaited: &Awaited,
) -> Result<Report> {
    use SessionCommand::{
        Editor, Forget, Fresh, Handover, Move, Pin, Preview, Project, Recall, Show, Status, Unpin,
    };

    // A terminal shows no sign of who types in it, and an agent has one too.
    if front != Front::Chat && matches!(command, Handover { .. } | Move { .. }) {
        return Err(fault!("Only the owner can do that, in a chat."));
    }
    let session = &SessionState::load(chat)?;
    let is_open_to_all = match command {
        Show(_) | Recall { .. } => !chat.keeps_owners_words(&session.voices),
        _ => matches!(command, Status(_)),
    };
    if front == Front::Chat && !is_open_to_all {
        require_owner(chat)?;
    }
    let report = match command {
        Status(_) => Ok(status::report(chat, session, awaited)),
        Show(_) if front == Front::Chat => Ok(show::page(chat, session, 1)),
        Show(_) => Ok(show::as_the_model_reads(chat, session)),
        Preview(_) => Ok(show::preview(chat, session)),
        Recall { query, offset, .. } => recall::report(chat, session, &query.join(" "), *offset, front),
        Pin { text } => steer::pin(chat, session, &text.join(" ")),
        Unpin { id } => steer::unpin(chat, session, id),
        Move { id } => steer::move_rule(chat, session, id),
        Editor { switch } => editor::run(chat, session, *switch),
        Fresh => steer::fresh(chat, session),
        Forget { text } => forget::run(chat, session, &text.join(" ")),
        Project { name, .. } => project::run(chat, session, &text::one_line(&name.join(" "))),
        Handover { to } => project::hand_over(chat, session, &to.join(" ")),
    };
    report.map(|report| Report { text: page::printable(&report.text), ..report })
}

/// A button may do for its presser what the command that it stands for would.
pub(super) fn on_press(press: Press, chat: &Chat) -> Result<Report> {
    let session = &SessionState::load(chat)?;
    if !matches!(press, Press::Show { .. } | Press::Read { .. }) || chat.keeps_owners_words(&session.voices) {
        require_owner(chat)?;
    }
    let done = match press {
        Press::Show { page } => Some(Ok(show::page(chat, session, page))),
        Press::Lines { page } => Some(Ok(show::lines_to_strike(chat, session, page))),
        Press::Read { reference, offset } => Some(recall::read(chat, session, reference, offset)),
        Press::Strike { handle, seal } => {
            (Listing::of(chat, session).seal(handle) == seal).then(|| steer::unpin(chat, session, handle))
        }
        Press::Undo { handle } => steer::undo(chat, session, handle).transpose(),
        Press::Forget { seal } => forget::confirm(chat, session, seal),
        Press::Slim { seal } => diet::in_chat::apply(chat, Some(seal)).transpose(),
        Press::Unslim { number } => diet::in_chat::undo(chat, Some(number)).transpose(),
        Press::Project { seal } => project::choose(chat, session, seal).transpose(),
    };
    done.unwrap_or_else(|| {
        Err(Fault(say!(chat.locale, "That button is out of date, so nothing was changed.")))
    })
}

pub(super) fn on_workspace(
    command: &WorkspaceCommand,
    files: &dyn Files,
    chat: Option<&Chat>,
) -> Result<Report> {
    let workspace = |folder: &FolderArg| Workspace::new(files, chat, folder.clone());
    match *command {
        WorkspaceCommand::Audit { ref folder, check } => {
            let audit = workspace(folder)?.audit()?;
            Ok(Report { is_flawed: check && audit.is_over, ..Report::new(audit.render().trim_end(), &audit) })
        }
        WorkspaceCommand::Slim {
            ref folder,
            apply,
            max_file: file,
            max_memory: memory,
            max_total: total,
        } => workspace(folder)?.slim(Targets { file, memory, total }, apply),
        WorkspaceCommand::Undo(ref folder) => workspace(folder)?.undo(),
    }
}
