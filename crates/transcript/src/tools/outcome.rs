//! How a tool call turned out.

use crate::entry::ToolResult;
use text::{secrets, split};

const FAILED_STATUSES: &[&str] =
    &["error", "failed", "forbidden", "timeout", "denied", "blocked", "approval-unavailable"];
const ERROR_OBJECTS: &[&str] = &[r#"{"status":"error""#, r#"{"ok":false"#, r#"{"error":""#];
const ERROR_MARKS: &[&str] =
    &["error", "fail", "fatal", "denied", "not found", "cannot", "exception", "panic", "refused"];

/// A result, and the verdict on it.
pub struct Outcome<'a> {
    /// What the tool returned.
    pub result: &'a ToolResult,
    /// Whether its flag, its exit code, its status or its text says that the call failed.
    pub failed: bool,
    /// The message that holds the result.
    pub at: u32,
}

impl<'a> Outcome<'a> {
    /// Judges a result that stands in message number `at`.
    pub fn new(result: &'a ToolResult, at: u32) -> Self {
        let status = result.status.as_deref().unwrap_or_default();
        let opening = || text::head(&result.text, 40).split_whitespace().collect::<String>();
        let is_error = |opening: String| ERROR_OBJECTS.iter().any(|start| opening.starts_with(start));
        let failed = result.is_error
            || result.exit_code.or_else(|| stated_exit_code(&result.text)).is_some_and(|code| code != 0)
            || FAILED_STATUSES.contains(&status)
            || (result.text.trim_start().starts_with('{') && is_error(opening()));
        Self { result, failed, at }
    }

    /// Whether the host holds the call back until the owner approves it.
    pub fn awaits_approval(&self) -> bool {
        self.result.status.as_deref() == Some("approval-pending")
    }

    /// Why the host would not run a command whose call waited for approval, such as `user-denied`. It says
    /// `Exec denied (gateway id=ID, REASON): COMMAND`, and unlike a command that prints this, gives no exit code.
    pub fn denial(&self) -> Option<&str> {
        let has_not_run = self.failed && self.result.exit_code.is_none();
        let (facts, _) = self.result.text.strip_prefix("Exec denied (")?.split_once("): ")?;
        facts.rsplit(", ").next().filter(|_| has_not_run)
    }

    /// Whether the run was stopped, which says nothing about whether it would have worked.
    pub fn was_aborted(&self) -> bool {
        self.result.text.trim_end().ends_with("aborted")
    }

    /// Whether the output opens or closes by saying that it is a dry run.
    pub fn is_rehearsal(&self) -> bool {
        let says_so = |line: &str| {
            text::has(line, "(")
                && text::head(line, 200).to_lowercase().replace('-', " ").contains("(dry run)")
        };
        self.lines().next().into_iter().chain(self.lines().next_back()).any(says_so)
    }

    /// The lines of the output that have something on them: all of a short one, both ends of a long one.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        const END: usize = 3000;
        let whole = self.result.text.as_str();
        let start = text::head(whole, END);
        split::worded_lines(start).chain(split::worded_lines(text::tail(&whole[start.len()..], END)))
    }

    /// The line that best says what went wrong.
    pub fn complaint(&self) -> String {
        let told = || {
            self.lines().filter(|line| stated_exit_code(line).is_none() && !line.starts_with("\"status\""))
        };
        let is_error = |line: &&str| {
            let line = line.to_ascii_lowercase();
            ERROR_MARKS.iter().any(|mark| text::has(&line, mark))
        };
        let line = told().find(is_error).or_else(|| told().next()).or_else(|| self.lines().next());
        Self::quote(line.unwrap_or("no output"), 26)
    }

    /// A line of output, made fit for the index.
    pub fn quote(line: &str, limit: u32) -> String {
        text::clip(&secrets::mask(text::head(line, 1000)), limit)
    }
}

/// The code in a closing `(Command exited with code 3)` or an opening `Exit code 3`.
fn stated_exit_code(output: &str) -> Option<i64> {
    let last = split::lines(text::tail(output.trim_end(), 80)).next_back()?.trim_matches(['(', ')', '.']);
    let closing = ["Command exited with code ", "Process exited with code "]
        .iter()
        .find_map(|lead| last.strip_prefix(lead));
    closing.or_else(|| output.strip_prefix("Exit code ")?.lines().next())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_is_the_hosts_and_not_a_commands_output() {
        let text = "Exec denied (gateway id=997ab955, user-denied): rm -r (old): logs".to_owned();
        let denied = ToolResult { text, status: Some("failed".to_owned()), ..ToolResult::default() };
        assert_eq!(Outcome::new(&denied, 1).denial(), Some("user-denied"));
        assert_eq!(Outcome::new(&ToolResult { exit_code: Some(1), ..denied.clone() }, 1).denial(), None);
        assert_eq!(Outcome::new(&ToolResult { status: None, ..denied }, 1).denial(), None);
    }
}
