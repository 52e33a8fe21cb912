//! The command line's surroundings.

use crate::Result;

/// Whoever is running a command.
pub trait Terminal {
    /// As much of standard input as the command said that it needs.
    fn stdin(&self) -> Vec<u8>;
    /// The log of the session that the command said that it needs, as JSON lines, if the host has one.
    fn session_log(&self) -> Option<Vec<u8>>;
    /// The page for a view, as one HTML document.
    fn document(&self, view_json: &str) -> Result<String>;
    /// Runs a shell command on some input, and returns what it printed.
    fn run(&self, command: &str, input: &str) -> Result<String>;
    /// Shows how far a long command has come, in place of the last such line.
    fn progress(&self, line: &str);
}
