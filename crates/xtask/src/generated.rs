//! A committed file whose text follows from other files.

use std::path::Path;

use anyhow::{Result, ensure};
use fs_err as fs;

/// The remedy for any stale file.
pub const REBUILD: &str = "run `cargo xtask build` and commit what it writes";

/// Where a generated file lives, and what it should hold.
pub struct Generated {
    /// Relative to the repository.
    pub path: &'static str,
    pub text: String,
}

impl Generated {
    pub fn write(&self, root: &Path) -> Result<()> {
        Ok(fs::write(root.join(self.path), &self.text)?)
    }

    pub fn check(&self, root: &Path) -> Result<()> {
        let current = fs::read_to_string(root.join(self.path)).is_ok_and(|text| text == self.text);
        ensure!(current, "{} is stale: {REBUILD}", self.path);
        Ok(())
    }
}
