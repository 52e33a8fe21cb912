//! The command line's surroundings.

use crate::Result;

/// Whoever is running a command.
pub trait Terminal {
    /// As much of standard input as the command said that it needs.
    fn stdin(&self) -> Vec<u8>;
    /// Runs a shell command on some input, and returns what it printed.
    fn run(&self, command: &str, input: &str) -> Result<String>;
    /// Shows how far a long command has come, in place of the last such line.
    fn progress(&self, line: &str);
}
