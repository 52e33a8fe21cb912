//! Writes the generated things that the repository carries, and checks that they are current.
//!
//! OpenClaw runs no build script when it installs a plugin, so the wasm module, the manifest and the page's chart
//! library are committed.

mod chart;
mod generated;
mod manifest;
mod module;
mod stamp;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

const USAGE: &str = "\
usage: cargo xtask <task>

  build [FOLDER]  write js-shim/wasm/, js-shim/page/uplot/ and openclaw.plugin.json, here or in a copy of the package
  check           fail if any of them differs from what its sources last built, or the module is too big";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.as_slice() {
        [task] if task == "build" => repository().and_then(|root| build(root, root)),
        [task, folder] if task == "build" && Path::new(folder).is_dir() => {
            repository().and_then(|root| build(root, Path::new(folder)))
        }
        [task] if task == "check" => repository().and_then(check),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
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

fn build(root: &Path, package: &Path) -> Result<()> {
    module::build(root, package)?;
    stamp::write(root, package)?;
    chart::files(root)?.iter().try_for_each(|file| file.write(package))?;
    manifest::file(root)?.write(package)
}

fn check(root: &Path) -> Result<()> {
    module::check_size(root)?;
    stamp::check(root)?;
    chart::files(root)?.iter().try_for_each(|file| file.check(root))?;
    manifest::file(root)?.check(root)
}
