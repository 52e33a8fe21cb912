//! A tool call, abridged to what the extractors read so that it can wait in the ledger for its result.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use text::{secrets, shell};

use crate::entry::ToolCall;

const COMMAND_KEYS: &[&str] = &["command", "cmd", "script"];
const PATH_KEYS: &[&str] =
    &["path", "file_path", "filePath", "file", "filename", "notebook_path", "paths", "files"];
const EDIT_KEYS: &[&str] =
    &["edits", "oldText", "old_string", "old_str", "new_string", "newText", "old", "new"];
const LOOKING_VERBS: &[&str] = &[
    "read", "ls", "glob", "grep", "search", "get", "list", "history", "view", "describe", "process",
    "status", "recall",
];
const TEXT_BYTES: usize = 600;
const COMMAND_BYTES: usize = 3000;
const PATH_BYTES: usize = 4096;
const MAX_LIST: usize = 64;

/// A call whose long arguments are cut and whose secrets are masked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Pairs it with its result.
    pub id: String,
    /// The tool's own name, without a dispatcher or a server's prefix.
    pub tool: String,
    /// What is left of its arguments.
    pub arguments: Value,
    /// The message that made the call.
    pub at: u32,
    /// Most extractors ask for these.
    #[serde(skip)]
    commands: OnceCell<Vec<shell::ShellCommand>>,
    #[serde(skip)]
    verbs: OnceCell<Vec<String>>,
}

impl Call {
    /// Abridges a call that was made in message number `at`.
    pub fn new(call: &ToolCall, at: u32) -> Self {
        let (name, arguments) = match call.arguments["id"].as_str() {
            Some(inner) if call.name == "tool_call" => (inner, &call.arguments["args"]),
            _ => (call.name.as_str(), &call.arguments),
        };
        let tool = name.rsplit(':').next().and_then(|name| name.rsplit("__").next()).unwrap_or(name);
        Self {
            id: call.id.clone(),
            tool: text::head(tool, 64).to_owned(),
            arguments: abridge("", arguments, 0),
            at,
            commands: OnceCell::new(),
            verbs: OnceCell::new(),
        }
    }

    /// The first of these arguments that is a string with something in it.
    pub fn text(&self, keys: &[&str]) -> Option<&str> {
        self.values(keys).filter_map(Value::as_str).find(|text| !text.trim().is_empty())
    }

    /// Those of these arguments that it has. Most calls are asked for many that they lack.
    fn values<'a>(&'a self, keys: &[&str]) -> impl Iterator<Item = &'a Value> {
        let keys = if self.has(keys) { keys } else { &[] };
        keys.iter().filter_map(|key| self.arguments.get(key))
    }

    /// The shell command, if this runs one.
    pub fn script(&self) -> Option<&str> {
        self.text(COMMAND_KEYS)
    }

    /// The simple commands of its script.
    pub fn commands(&self) -> &[shell::ShellCommand] {
        self.commands.get_or_init(|| self.script().map(shell::commands).unwrap_or_default())
    }

    /// The folder in which its last git command runs, unless that is where the agent always is.
    pub fn repository(&self) -> Option<&str> {
        let commands = self.commands();
        let (git, before) =
            commands[..=commands.iter().rposition(|command| command.program() == "git")?].split_last()?;
        let entered = || before.iter().rfind(|command| command.program() == "cd")?.operands().next();
        let named = git.words.get(2).filter(|_| git.words[1] == "-C").map(String::as_str);
        let folder = named.or_else(entered).or(self.text(&["workdir", "cwd"]))?.trim_end_matches(['/', '\\']);
        Some(folder).filter(|folder| !matches!(*folder, "" | "."))
    }

    /// Whether it has any of these arguments.
    pub fn has(&self, keys: &[&str]) -> bool {
        self.arguments.as_object().is_some_and(|fields| fields.keys().any(|key| keys.contains(&key.as_str())))
    }

    /// Whether its arguments replace one text with another.
    pub fn replaces_text(&self) -> bool {
        self.has(EDIT_KEYS)
    }

    /// The files that the arguments name outright.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.values(PATH_KEYS)
            .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
            .filter_map(Value::as_str)
    }

    /// The words of the tool's name and of its `action`, in lower case.
    fn verbs(&self) -> Vec<String> {
        let mut spaced = String::new();
        for c in [&self.tool, " ", self.text(&["action"]).unwrap_or_default()].concat().chars() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(c);
        }
        spaced
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    }

    /// Whether any word of the tool's name or of its `action` is in the list.
    pub fn does(&self, verbs: &[&str]) -> bool {
        self.verbs.get_or_init(|| self.verbs()).iter().any(|verb| verbs.contains(&verb.as_str()))
    }

    /// Whether the call only reads, so that its failure is an answer rather than a fault.
    pub fn only_looks(&self) -> bool {
        match self.script() {
            Some(_) => self.commands().iter().all(shell::ShellCommand::only_looks),
            None => self.does(LOOKING_VERBS),
        }
    }

    /// What it says to the person in this chat, where the agent speaks through a tool and not in its reply.
    pub fn speech(&self) -> Option<&str> {
        match self.tool.as_str() {
            "heartbeat_respond" if self.arguments["notify"] == true => {
                self.text(&["notificationText", "summary"])
            }
            "message" if self.does(&["send"]) && !self.has(&["target", "targets", "to"]) => {
                self.text(&["message"])
            }
            _ => None,
        }
    }

    /// Whether it only shows what it would do.
    pub fn is_rehearsal(&self) -> bool {
        self.values(&["dryRun", "dry_run"]).any(|value| value == true)
    }

    /// Who or what the call is aimed at: a recipient, a job's name, a title.
    pub fn target(&self) -> Option<&str> {
        const KEYS: &[&str] =
            &["target", "to", "recipient", "sessionKey", "name", "label", "title", "subject", "url", "jobId"];
        self.text(KEYS).or_else(|| self.arguments["job"]["name"].as_str()).or_else(|| self.paths().next())
    }

    /// The call in a few words: its command, or its tool, action and target.
    pub fn label(&self) -> String {
        let words = [Some(self.tool.as_str()), self.text(&["action"]), self.target()];
        let named = || words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        text::clip(&self.script().map_or_else(named, |script| shell::without_setup(script).to_owned()), 24)
    }
}

fn abridge(key: &str, value: &Value, depth: u8) -> Value {
    match value {
        // A path is never altered, but an address in its place may carry a key.
        Value::String(path) if PATH_KEYS.contains(&key) && !text::has(path, "://") => {
            Value::from((path.len() <= PATH_BYTES).then_some(&**path))
        }
        Value::String(script) if COMMAND_KEYS.contains(&key) => masked(
            &shell::without_heredocs(shell::unwrapped(script).as_ref().unwrap_or(script)),
            COMMAND_BYTES,
        ),
        Value::String(patch) if is_patch(patch) => {
            let headers = patch.lines().filter(|line| line.starts_with("*** ") || line.starts_with("+++ "));
            headers.take(MAX_LIST).collect::<Vec<_>>().join("\n").into()
        }
        // That it is there says that the call is an edit, and no more is read of it.
        _ if EDIT_KEYS.contains(&key) => Value::Null,
        Value::String(long) if matches!(key, "markdown" | "message") => masked(long, COMMAND_BYTES),
        Value::String(text) => masked(text, TEXT_BYTES),
        Value::Array(items) if depth < 4 => {
            items.iter().take(MAX_LIST).map(|item| abridge(key, item, depth + 1)).collect()
        }
        Value::Object(fields) if depth < 4 => {
            let mut short = Map::new();
            short.extend(
                fields
                    .iter()
                    .take(MAX_LIST)
                    .map(|(key, value)| (key.clone(), abridge(key, value, depth + 1))),
            );
            short.into()
        }
        Value::Array(_) | Value::Object(_) => Value::Null,
        // As text, a number reads the same whether it came from JSON or from JavaScript.
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string().into(),
        Value::Bool(_) | Value::Null => value.clone(),
    }
}

/// Masks before it cuts, so that no cut leaves half a secret unrecognised.
fn masked(text: &str, bytes: usize) -> Value {
    text::head(&secrets::mask(text::head(text, bytes + 200)), bytes).into()
}

fn is_patch(text: &str) -> bool {
    ["*** Begin Patch", "diff --git ", "--- a/"].iter().any(|start| text.trim_start().starts_with(start))
}
