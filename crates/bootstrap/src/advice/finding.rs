//! The result of a check, and the commands that act on it.

use serde::Serialize;
use serde_json::Value;

/// Whether a setting should change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FindingStatus {
    /// It is fine. Any command is an option.
    Ok,
    /// It should.
    Advice,
}

/// The result of one check.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// What was checked, in a word or two.
    pub subject: &'static str,
    /// The verdict.
    pub status: FindingStatus,
    /// What was found, and why it matters.
    pub explanation: String,
    /// What to run, in order.
    pub commands: Vec<ConfigCommand>,
}

/// A command of the host's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ConfigCommand {
    /// As it is typed into a POSIX shell.
    pub line: String,
    /// The dotted key that it changes.
    pub key: String,
    /// The value that it sets. Absent if it removes the key.
    pub value: Option<Value>,
}

impl Finding {
    /// For a terminal: one line, and one more for each command.
    pub fn render(&self) -> String {
        let status = if self.status == FindingStatus::Ok { "ok" } else { "advice" };
        let commands: String =
            self.commands.iter().map(|command| format!("\n          {}", command.line)).collect();
        format!("{status:<8}{}: {}{commands}", self.subject, self.explanation)
    }

    /// A check that has passed.
    pub fn ok(subject: &'static str, explanation: impl Into<String>) -> Self {
        Self { subject, status: FindingStatus::Ok, explanation: explanation.into(), commands: Vec::new() }
    }

    /// One that has not.
    pub fn advice(subject: &'static str, explanation: impl Into<String>) -> Self {
        Self { status: FindingStatus::Advice, ..Self::ok(subject, explanation) }
    }

    /// The same with one more command to run.
    #[must_use]
    pub fn with(mut self, command: ConfigCommand) -> Self {
        self.commands.push(command);
        self
    }
}

impl ConfigCommand {
    /// The one that gives a key a value.
    pub fn set(key: &str, value: Value) -> Self {
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let line = format!("openclaw config set {} {}", quoted(key), quoted(&word));
        Self { line, key: key.to_owned(), value: Some(value) }
    }

    pub(super) fn unset(key: &str) -> Self {
        Self { line: format!("openclaw config unset {}", quoted(key)), key: key.to_owned(), value: None }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
