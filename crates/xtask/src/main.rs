//! Writes the two generated things that the repository carries, and checks that they are current.
//!
//! OpenClaw runs no build script when it installs a plugin, so the wasm module and the manifest are committed.

mod generated;
mod manifest;
mod module;
mod stamp;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

const USAGE: &str = "\
usage: cargo xtask <task>

  build  write js-shim/wasm/ and openclaw.plugin.json
  check  fail if either is older than its sources";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let task = match args.as_slice() {
        [task] if task == "build" => build,
        [task] if task == "check" => check,
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match repository().and_then(task) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn repository() -> Result<&'static Path> {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("xtask is not in crates/xtask")
}

fn build(root: &Path) -> Result<()> {
    module::build(root)?;
    stamp::file(root)?.write(root)?;
    manifest::file(root)?.write(root)
}

fn check(root: &Path) -> Result<()> {
    stamp::file(root)?.check(root)?;
    manifest::file(root)?.check(root)
}
