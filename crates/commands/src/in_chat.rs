//! Runs `/index …`.

use archive::page;
use locale::Locale;
use plugin::store::{Progress, SessionState, roster};
use plugin::{Chat, Host, ReplyText};
use ports::{Fault, Result};
use serde::Serialize;

use super::button::{Button, PRESS, Press};
use super::diet;
use super::report::Report;
use super::syntax::{Command, Front, WorkspaceCommand};
use super::work::HostEdit;
use super::{Awaited, markdown, run, status};

/// The answer to a command in a chat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChatReply {
    /// What to say.
    pub text: String,
    /// The Markdown that is shown as that.
    pub markdown: String,
    /// Rows of them.
    pub buttons: Vec<Vec<Button>>,
    /// Whether [`scrub_archive`](plugin::handlers::scrub_archive) must come before it is said.
    pub needs_scrub: bool,
    /// What the host must do first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<HostEdit>,
}

/// Takes what follows `/index`. All that follows the command's name is one text, never a flag.
pub fn in_chat(host: Host, typed: &str, awaited: &Awaited) -> Result<ChatReply> {
    let report = match Chat::tracked(host)? {
        Some(mut chat) => {
            chat.locale = owners_locale(&chat);
            answer(&chat, typed.trim(), awaited).unwrap_or_else(|Fault(reason)| Report::plain(reason))
        }
        None => Report::plain(ReplyText::unavailable().text),
    };
    let text = page::printable(&report.text);
    let markdown = if report.is_verbatim { markdown::block(&text) } else { markdown::literal(&text) };
    Ok(ChatReply {
        text,
        markdown,
        buttons: report.buttons,
        needs_scrub: report.needs_scrub,
        edit: report.edit,
    })
}

/// The one that they have set, or else write in: here, or in their own chats.
fn owners_locale(chat: &Chat) -> Locale {
    let of = |key: &str| Progress::load(&chat.beside(key)).voices.leaning.locale();
    let elsewhere = || roster::owners_chats(chat).ok()?.iter().find_map(|key| of(key));
    chat.settings.language.or_else(|| of(chat.key)).or_else(elsewhere).unwrap_or_default()
}

fn answer(chat: &Chat, typed: &str, awaited: &Awaited) -> Result<Report> {
    let (name, text) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
    let (name, text) = (name.to_lowercase(), text.trim());
    let press = match name.as_str() {
        "" => return Ok(status::brief(chat, &SessionState::load(chat)?, awaited)),
        "slim" => return diet::in_chat::slim(chat, text),
        "undo" if text.is_empty() => return diet::in_chat::slim(chat, "undo"),
        "show" => text.parse().ok().map(|page| Press::Show { page }),
        "unpin" if text.is_empty() => Some(Press::Lines { page: 1 }),
        PRESS => Press::parse(text),
        _ => None,
    };
    if let Some(press) = press {
        return run::on_press(press, chat);
    }
    let words = [&name, "--", text].map(str::to_owned);
    let line = Front::Chat.parse(&words[..if text.is_empty() { 1 } else { 3 }]).ok();
    match line.filter(|_| Front::Chat.lists(&name)).map(|line| line.command) {
        Some(Command::OnSession(command)) => run::on_session(&command, chat, Front::Chat, awaited),
        Some(Command::OnWorkspace(WorkspaceCommand::Audit { .. })) => diet::in_chat::audit(chat),
        _ => Ok(Report::plain(help(chat.locale))),
    }
}

/// A line for each command.
fn help(locale: Locale) -> String {
    let line = |command: &clap::Command| {
        let operands = command.get_positionals().filter(|operand| operand.is_required_set());
        let operands: String =
            operands.map(|operand| format!(" {}", operand.get_id().as_str().to_uppercase())).collect();
        let about = command.get_about().cloned().unwrap_or_default().to_string();
        format!("/index {}{operands}: {}", command.get_name(), locale.translate(&about))
    };
    let grammar = Front::Chat.grammar();
    grammar
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}
