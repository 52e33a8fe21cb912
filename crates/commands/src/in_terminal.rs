//! Runs `session-index …` or, with a host, `openclaw index …`.

use index::MAX_INDEX_BYTES;
use plugin::Chat;
use plugin::handlers::scrub_archive;
use plugin::host::Host;
use ports::{Files, Result, Terminal, fault};
use serde::Serialize;
use transcript::MAX_WHOLE_BYTES;

use super::input::{Input, STDIN};
use super::report::Report;
use super::syntax::{Command, FileCommand, Front, ReplayArgs, SessionCommand, WorkspaceCommand};
use super::work::HostEdit;
use super::{Awaited, Needs, agents, doctor, files, replay, run};

/// The command line's end.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Exit {
    /// The result.
    pub stdout: String,
    /// Everything else.
    pub stderr: String,
    /// 0 for success, 1 for bad input, 2 for bad usage.
    pub code: u8,
    /// What the host must do first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<HostEdit>,
}

/// What must be fetched before these arguments are run. Of standard input that is a byte more than the limit, so
/// that too much of it shows.
pub fn terminal_needs(args: &[String]) -> Needs {
    let stdin = |limit: usize| Needs { stdin_bytes: limit + 1, ..Needs::default() };
    match Front::OpenClaw.parse(args).map(|line| line.command) {
        Ok(Command::OnFile(command)) => match command {
            FileCommand::Compact { file, .. } | FileCommand::Replay(ReplayArgs { file, .. })
                if file == STDIN =>
            {
                stdin(MAX_WHOLE_BYTES)
            }
            FileCommand::Replay(ReplayArgs { file, .. }) => {
                Needs { session: replay::session_key(&file).map(str::to_owned), ..Needs::default() }
            }
            FileCommand::Parse { file } | FileCommand::Restore { file, .. } if file == STDIN => {
                stdin(MAX_INDEX_BYTES)
            }
            FileCommand::Restore { project: Some(file), .. } if file == STDIN => stdin(MAX_INDEX_BYTES),
            _ => Needs::default(),
        },
        Ok(Command::OnSession(SessionCommand::Status(_))) => {
            Needs { takes_boundaries: true, ..Needs::default() }
        }
        Ok(Command::Doctor) => Needs { takes_boundaries: true, health: true, ..Needs::default() },
        _ => Needs::default(),
    }
}

/// Runs a command line, given without the program's name.
pub fn in_terminal(
    args: &[String],
    terminal: &dyn Terminal,
    files: &dyn Files,
    host: Option<Host>,
    awaited: &Awaited,
) -> Exit {
    let front = if host.is_some() { Front::OpenClaw } else { Front::Standalone };
    let line = match front.parse(args) {
        Ok(line) => line,
        Err(usage) if usage.use_stderr() => {
            return Exit { stderr: usage.to_string(), code: 2, ..Exit::default() };
        }
        Err(help) => return Exit { stdout: help.to_string(), ..Exit::default() },
    };
    match dispatch(line.command, line.agent.as_deref(), Input { files, terminal }, host, awaited) {
        Ok(report) => Exit {
            stdout: if line.json { format!("{:#}\n", report.json) } else { report.text + "\n" },
            stderr: report.remarks.iter().map(|remark| format!("{remark}\n")).collect(),
            code: u8::from(report.is_flawed),
            edit: report.edit,
        },
        Err(fault) => Exit { stderr: format!("session-index: {fault}\n"), code: 1, ..Exit::default() },
    }
}

fn dispatch(
    command: Command,
    agent: Option<&str>,
    input: Input,
    host: Option<Host>,
    awaited: &Awaited,
) -> Result<Report> {
    let openclaw = || host.ok_or_else(|| fault!("this command needs OpenClaw: run it as `openclaw index …`"));
    match command {
        Command::OnFile(command) => files::run(command, input, host),
        Command::OnWorkspace(command) if host.is_none() && agent.is_none() => {
            run::on_workspace(&command, input.files, None)
        }
        Command::OnWorkspace(command) => {
            let gateway = &Chat::with_defaults(openclaw()?);
            let keys = match command.folder() {
                Some(folder) => vec![agents::of_folder(gateway, agent, folder)?],
                None => agents::meant(gateway, agent, matches!(command, WorkspaceCommand::Audit { .. }))?,
            };
            agents::each(gateway, &keys, &|chat| run::on_workspace(&command, input.files, Some(chat)))
        }
        Command::Doctor => {
            let gateway = &Chat::of(openclaw()?)?;
            doctor::report(gateway, &agents::meant(gateway, agent, true)?, awaited)
        }
        Command::OnSession(command) => {
            let gateway = &Chat::of(openclaw()?)?;
            let keys = match (&command, command.key()) {
                (_, Some(key)) => vec![key.to_owned()],
                (SessionCommand::Project { name, .. }, _) => agents::meant(gateway, agent, name.is_empty())?,
                (SessionCommand::Status(_) | SessionCommand::Editor { .. }, _) => {
                    agents::meant(gateway, agent, true)?
                }
                _ => agents::meant(gateway, agent, false)?,
            };
            let report = agents::each(gateway, &keys, &|chat| {
                run::on_session(&command, chat, Front::OpenClaw, awaited)
            })?;
            // Nothing else runs in this process, so there is no call to pause between the steps.
            while report.needs_scrub && scrub_archive(gateway.host)? {}
            Ok(report)
        }
    }
}
