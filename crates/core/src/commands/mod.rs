//! Parses commands, runs them and renders their replies.

mod compatibility;
mod diet;
mod doctor;
mod files;
mod forget;
mod recall;
mod status;
mod steer;
mod stream;
mod syntax;
mod table;

use bootstrap::Limits;

use self::diet::Workspace;
use self::syntax::{Arguments, Front, Stop};
use crate::engine::scope::Scope;
use crate::engine::session::Session;
use crate::ledger::Speaker;
use crate::protocol::{Flow, Halt, Host, Io, Outcome};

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
    let (command, given) = match syntax::read(front, args) {
        Ok(read) => read,
        Err(Stop::Refused(complaint)) => return exit(String::new(), complaint, 2),
        Err(Stop::Shown(help)) => return exit(help, String::new(), 0),
    };
    let wants_json = given.has(&syntax::JSON);
    let report = (command.run)(io, &Call { host, front, given })?;
    let stdout = if wants_json { format!("{:#}\n", report.json) } else { report.text + "\n" };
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
    let words = [&name, "--", text.trim()].map(str::to_owned);
    let read = syntax::read(Front::Chat, &words[..if text.is_empty() { 1 } else { 3 }]);
    let Some((command, given)) = read.ok().filter(|(command, _)| command.fronts.contains(&Front::Chat))
    else {
        return Ok(Outcome::Reply { text: syntax::help::for_chat(), is_error: name != "help" });
    };
    let (text, is_error) = match (command.run)(io, &Call { host: Some(host), front: Front::Chat, given }) {
        Ok(report) => {
            ([report.text].into_iter().chain(report.remarks).collect::<Vec<_>>().join("\n"), report.is_flawed)
        }
        Err(Halt::Fault(reason)) => (reason, true),
        Err(waiting) => return Err(waiting),
    };
    Ok(Outcome::Reply { text, is_error })
}

/// One use of a command.
struct Call<'a> {
    host: Option<&'a Host>,
    front: Front,
    given: Arguments,
}

impl Call<'_> {
    fn is_chat(&self) -> bool {
        self.front == Front::Chat
    }

    /// The session that it is about. In a chat that is always the chat's own.
    fn scope(&self) -> Flow<Scope<'_>> {
        let no_host = || Halt::Fault("this command needs OpenClaw: run it as `openclaw index …`".to_owned());
        let host = self.host.ok_or_else(no_host)?;
        Scope::new(host, self.given.text(&table::SESSION).unwrap_or(&host.session_key))
    }

    fn owners_scope(&self) -> Flow<Scope<'_>> {
        by_owner(self.scope()?)
    }

    /// The workspace that it is about. In a chat that is always the agent's, and only the owner sees it.
    fn workspace(&self, io: &mut Io) -> Flow<Workspace<'_>> {
        if self.is_chat() {
            let scope = self.owners_scope()?;
            if !scope.is_owners_chat(&Session::load(io, &scope)?) {
                return Err(Halt::Fault("The audit is shown only in the owner's own chat.".to_owned()));
            }
        }
        let named = (self.given.has_operand() && !self.is_chat()).then(|| self.given.operand());
        let folder = named.or(self.host.and_then(|host| host.workspace_dir.as_deref()));
        let folder = folder.ok_or_else(|| Halt::Fault("name the workspace's folder".to_owned()))?;
        let agent = self.host.and_then(|host| host.session_key.split(':').nth(1));
        Ok(Workspace { folder, limits: Limits::from_config(&io.config()?, agent) })
    }
}

/// The host lets every allowed sender type commands, but only the owner changes an index.
fn by_owner(scope: Scope) -> Flow<Scope> {
    match Speaker::of(&scope.host.sender.clone().unwrap_or_default().into(), &scope.owners) {
        Speaker::Owner => Ok(scope),
        Speaker::Guest(_) => Err(Halt::Fault("Only the owner can do that.".to_owned())),
    }
}
