//! Runs `/index …`.

use plugin::host::Host;
use plugin::store::SessionState;
use plugin::{Chat, ReplyText};
use ports::{Result, fault};
use serde::Serialize;

use super::diet::Workspace;
use super::report::Report;
use super::syntax::{Command, FolderArg, Front};
use super::{Awaited, run};

/// The answer to a command in a chat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChatReply {
    /// What to say.
    pub text: String,
    /// Whether [`scrub_archive`](plugin::handlers::scrub_archive) must come before it is said.
    pub needs_scrub: bool,
}

/// Takes what follows `/index`. All that follows the command's name is one text, never a flag.
pub fn in_chat(host: Host, typed: &str, awaited: &Awaited) -> Result<ChatReply> {
    let said = |text| ChatReply { text, needs_scrub: false };
    let Some(chat) = Chat::tracked(host)? else { return Ok(said(ReplyText::unavailable().text)) };
    let Some(command) = parse(typed) else { return Ok(said(help())) };
    let report = match command {
        Command::OnSession(command) => run::on_session(&command, &chat, Front::Chat, awaited),
        _ => audit(&chat),
    };
    Ok(report.map_or_else(
        |fault| said(fault.0),
        |Report { text, needs_scrub, .. }| ChatReply { text, needs_scrub },
    ))
}

fn parse(typed: &str) -> Option<Command> {
    let (name, text) = typed.trim().split_once(char::is_whitespace).unwrap_or((typed.trim(), ""));
    let name = if name.is_empty() { "status".to_owned() } else { name.to_lowercase() };
    let words = [&name, "--", text.trim()].map(str::to_owned);
    let line = Front::Chat.parse(&words[..if text.is_empty() { 1 } else { 3 }]).ok()?;
    Front::Chat.lists(&name).then_some(line.command)
}

/// A line for each command.
fn help() -> String {
    let line = |command: &clap::Command| {
        let operands = command.get_positionals().filter(|operand| operand.is_required_set());
        let operands: String =
            operands.map(|operand| format!(" {}", operand.get_id().as_str().to_uppercase())).collect();
        format!(
            "/index {}{operands}: {}",
            command.get_name(),
            command.get_about().cloned().unwrap_or_default()
        )
    };
    let grammar = Front::Chat.grammar();
    grammar
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The one command of a chat's that is not about its session. It is always of the agent's own workspace.
fn audit(chat: &Chat) -> Result<Report> {
    run::require_owner(chat)?;
    if !chat.is_owners(&SessionState::load(chat)?.voices) {
        return Err(fault!("The audit is shown only in the owner's own chat."));
    }
    let audit = Workspace::new(chat.host.files, Some(chat), FolderArg::default())?.audit()?;
    Ok(Report::plain(audit.render_short().trim_end()))
}
