//! Parses commands, runs them and renders their replies.

mod diet;
mod doctor;
mod files;
mod forget;
mod recall;
mod status;
mod steer;
mod stream;
mod table;

use clap::{CommandFactory, FromArgMatches};
use workspace::{Limits, Targets};

use self::diet::Workspace;
use self::table::{Command, Front, Invocation, Where, Which};
use crate::engine::scope::Scope;
use crate::engine::session::Session;
use crate::ledger::Speaker;
use crate::protocol::{Commander, Flow, Halt, Host, Io, Outcome};

/// What a command has to say. Input that it can do nothing with is a [`Halt::Fault`] instead.
pub(crate) struct Report {
    pub(crate) text: String,
    pub(crate) json: serde_json::Value,
    /// Lines for standard error.
    pub(crate) remarks: Vec<String>,
    /// Whether the input was at fault, though some of it could be read.
    pub(crate) is_flawed: bool,
}

impl Report {
    pub(crate) fn new(text: impl Into<String>, data: impl serde::Serialize) -> Self {
        let json = serde_json::to_value(data).unwrap_or_default();
        Self { text: text.into(), json, remarks: Vec::new(), is_flawed: false }
    }
}

/// Runs `session-index …` or, with a host, `openclaw index …`.
pub(crate) fn from_terminal(io: &mut Io, host: Option<&Host>, args: &[String]) -> Flow<Outcome> {
    let front = if host.is_some() { Front::Host } else { Front::Standalone };
    let exit = |stdout, stderr, code| Ok(Outcome::Exit { stdout, stderr, code });
    let Invocation { json, command } = match parse(front, args.iter().map(String::as_str)) {
        Ok(invocation) => invocation,
        Err(usage) if usage.use_stderr() => return exit(String::new(), usage.to_string(), 2),
        Err(help) => return exit(help.to_string(), String::new(), 0),
    };
    let report = run(io, host, front, command)?;
    let stdout = if json { format!("{:#}\n", report.json) } else { report.text + "\n" };
    exit(
        stdout,
        report.remarks.iter().map(|remark| format!("{remark}\n")).collect(),
        u8::from(report.is_flawed),
    )
}

/// Runs `/index …`. All that follows the command's name is one text, never a flag.
pub(crate) fn from_chat(io: &mut Io, host: &Host, typed: &str) -> Flow<Outcome> {
    let (name, text) = typed.trim().split_once(char::is_whitespace).unwrap_or((typed.trim(), ""));
    let name = if name.is_empty() { "status".to_owned() } else { name.to_lowercase() };
    let words = [name.as_str(), "--", text.trim()];
    let parsed = parse(Front::Chat, words.into_iter().take(if text.trim().is_empty() { 1 } else { 3 }));
    let (text, is_error) = match parsed
        .ok()
        .filter(|_| Front::Chat.offers(&name))
        .map(|parsed| run(io, Some(host), Front::Chat, parsed.command))
    {
        None => (chat_help(), name != "help"),
        Some(Ok(report)) => {
            ([report.text].into_iter().chain(report.remarks).collect::<Vec<_>>().join("\n"), report.is_flawed)
        }
        Some(Err(Halt::Fault(reason))) => (reason, true),
        Some(Err(waiting)) => return Err(waiting),
    };
    Ok(Outcome::Reply { text, is_error })
}

fn parse<'a>(front: Front, args: impl Iterator<Item = &'a str>) -> Result<Invocation, clap::Error> {
    let table = Invocation::command().name(front.name()).bin_name(front.name());
    let table = table.mut_subcommands(|command| {
        let is_offered = front.offers(command.get_name());
        let command = command.hide(!is_offered);
        // Without a host there is no workspace to take for granted.
        command.mut_args(|arg| {
            let is_needed = arg.is_required_set() || (front == Front::Standalone && arg.get_id() == "dir");
            arg.required(is_needed)
        })
    });
    Invocation::from_arg_matches(&table.try_get_matches_from([front.name()].into_iter().chain(args))?)
}

fn chat_help() -> String {
    let table = Invocation::command();
    let lines =
        table.get_subcommands().filter(|command| Front::Chat.offers(command.get_name())).map(|command| {
            let operand = command.get_positionals().find(|operand| operand.is_required_set());
            let operand = operand
                .map(|operand| format!(" {}", operand.get_id().as_str().to_uppercase()))
                .unwrap_or_default();
            format!("/index {}{operand}: {}", command.get_name(), command.get_about().unwrap_or_default())
        });
    lines.collect::<Vec<_>>().join("\n")
}

fn run(io: &mut Io, host: Option<&Host>, front: Front, command: Command) -> Flow<Report> {
    let is_chat = front == Front::Chat;
    let here = || scope(host, &Which { session: None });
    match command {
        Command::Compact { file, budget, focus } => files::compact(io, &file, budget, focus),
        Command::Parse { file } => files::parse(io, &file),
        Command::Restore { project, file } => files::restore(io, &file, project.as_deref()),
        Command::Replay { file, profile, svg } => files::replay(io, &file, profile, svg),
        Command::Status(which) => status::report(io, &scope(host, &which)?),
        Command::Show(which) => steer::show(io, &scope(host, &which)?, is_chat),
        Command::Recall { which, offset, query } => {
            recall::report(io, &scope(host, &which)?, &query.join(" "), offset, is_chat)
        }
        Command::Pin { text } => steer::pin(io, &by_owner(here()?)?, &text.join(" ")),
        Command::Unpin { id } => steer::unpin(io, &by_owner(here()?)?, &id),
        Command::Forget { text } => forget::run(io, &by_owner(here()?)?, &text.join(" ")),
        Command::Fresh => steer::fresh(io, &by_owner(here()?)?),
        Command::Project { name } => steer::project(io, &by_owner(here()?)?, &name.join(" ")),
        Command::Audit { .. } if is_chat => {
            let scope = by_owner(here()?)?;
            if !scope.is_owners_chat(&Session::load(io, &scope)?) {
                return Err(Halt::Fault("The audit is shown only in the owner's own chat.".to_owned()));
            }
            workspace(io, host, &Where { dir: None })?.report(io, false, true)
        }
        Command::Audit { workspace: place, check } => workspace(io, host, &place)?.report(io, check, false),
        Command::Slim { workspace: place, apply, max_file, max_memory, max_total } => workspace(
            io, host, &place,
        )?
        .slim(io, Targets { file: max_file, memory: max_memory, total: max_total }, apply),
        Command::Undo(place) => workspace(io, host, &place)?.undo(io),
        Command::Doctor => {
            let (scope, workspace) = (here()?, workspace(io, host, &Where { dir: None })?);
            doctor::report(io, &scope, &workspace)
        }
    }
}

fn scope<'a>(host: Option<&'a Host>, which: &'a Which) -> Flow<Scope<'a>> {
    let host = host
        .ok_or_else(|| Halt::Fault("this command needs OpenClaw: run it as `openclaw index …`".to_owned()))?;
    Scope::new(host, which.session.as_deref().unwrap_or(&host.session_key))
}

/// The host lets every allowed sender type commands, but only the owner changes an index.
fn by_owner(scope: Scope) -> Flow<Scope> {
    let Commander { is_owner, id, channel } = scope.host.sender.clone().unwrap_or_default();
    match Speaker::of(&transcript::Sender { is_owner, id, channel, name: None }, &scope.owners) {
        Speaker::Owner => Ok(scope),
        Speaker::Guest(_) => Err(Halt::Fault("Only the owner can do that.".to_owned())),
    }
}

fn workspace<'a>(io: &mut Io, host: Option<&'a Host>, place: &'a Where) -> Flow<Workspace<'a>> {
    let folder = place.dir.as_deref().or(host.and_then(|host| host.workspace_dir.as_deref()));
    let folder = folder.ok_or_else(|| Halt::Fault("name the workspace's folder".to_owned()))?;
    let agent = host.and_then(|host| host.session_key.split(':').nth(1));
    Ok(Workspace { folder, limits: Limits::from_config(&io.config()?, agent) })
}
