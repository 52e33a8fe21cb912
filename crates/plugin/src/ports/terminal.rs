//! The command line's surroundings.

/// Whoever is running a command.
pub trait Terminal {
    /// As much of standard input as the command said that it needs.
    fn stdin(&self) -> Vec<u8>;
    /// Shows how far a long command has come, in place of the last such line.
    fn progress(&self, line: &str);
}
