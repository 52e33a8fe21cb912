//! Ties the committed module to its sources, with one hash of them and one of each built file.
//!
//! Comparing the module with a new build would tie the check to one compiler version and platform. That the
//! sources still make a working module is for `npm run test:slow` to show.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fs_err as fs;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::generated::REBUILD;
use crate::module;

const STAMP: &str = "js-shim/wasm/sources.sha256";

/// Stamps the files that were just built into `package` from the sources in `root`.
pub fn write(root: &Path, package: &Path) -> Result<()> {
    let mut lines = vec![sources_line(root)?];
    for file in module::FILES {
        lines.push(built_line(package, file)?);
    }
    Ok(fs::write(package.join(STAMP), lines.join("\n") + "\n")?)
}

/// Fails if the sources or a built file have changed since the last build.
pub fn check(root: &Path) -> Result<()> {
    let stamp = fs::read_to_string(root.join(STAMP))?;
    let holds = |expected: String| stamp.lines().any(|line| line == expected);
    ensure!(holds(sources_line(root)?), "the module was built from other sources: {REBUILD}");
    for file in module::FILES {
        ensure!(holds(built_line(root, file)?), "{file} is not the file that was built: {REBUILD}");
    }
    Ok(())
}

fn sources_line(root: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    for path in sources(root)? {
        let bytes = fs::read(root.join(&path))?;
        let name = path.to_string_lossy().replace('\\', "/");
        hasher.update(format!("{name}\0{}\0", bytes.len()));
        hasher.update(bytes);
    }
    Ok(line(&hasher.finalize(), "sources"))
}

fn built_line(package: &Path, file: &str) -> Result<String> {
    Ok(line(&Sha256::digest(fs::read(package.join(file))?), file))
}

fn line(hash: &[u8], name: &str) -> String {
    let hex: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{hex}  {name}")
}

/// Every file that goes into the module, relative to the repository and sorted.
fn sources(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = vec![PathBuf::from("Cargo.toml"), PathBuf::from("Cargo.lock")];
    for folder in ["crates", "plugin-manifest"] {
        for entry in WalkDir::new(root.join(folder)) {
            let entry = entry?;
            let path = entry.path().strip_prefix(root)?;
            if entry.file_type().is_file() && is_source(path) {
                files.push(path.to_owned());
            }
        }
    }
    files.sort();
    Ok(files)
}

fn is_source(path: &Path) -> bool {
    let parts: Vec<&str> = path.iter().filter_map(|part| part.to_str()).collect();
    match parts.as_slice() {
        [.., name] if name.starts_with('.') || name.contains(".snap") => false,
        // It holds the compiler's flags and the bindings' options.
        ["crates", "xtask", "src", "module.rs"] => true,
        ["crates", "xtask", ..] | ["plugin-manifest", "manifest.json"] => false,
        ["crates", _, "Cargo.toml" | "build.rs"] | ["crates", _, "src", ..] | ["plugin-manifest", ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCES: [&str; 4] =
        ["Cargo.toml", "Cargo.lock", "crates/a/src/lib.rs", "plugin-manifest/tools.json"];

    fn stamped_repository() -> Result<tempfile::TempDir> {
        let root = tempfile::tempdir()?;
        for file in SOURCES.iter().chain(&module::FILES) {
            let path = root.path().join(file);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, file)?;
        }
        write(root.path(), root.path())?;
        Ok(root)
    }

    #[test]
    fn a_change_to_a_source_or_a_built_file_fails_the_check() -> Result<()> {
        let sources = SOURCES.map(|file| (file, "other sources"));
        for (file, complaint) in sources.into_iter().chain(module::FILES.map(|file| (file, file))) {
            let root = stamped_repository()?;
            check(root.path())?;
            fs::write(root.path().join(file), "changed")?;
            let error = check(root.path()).expect_err(file).to_string();
            assert!(error.contains(complaint), "{error}");
        }
        Ok(())
    }

    #[test]
    fn only_what_is_compiled_in_is_a_source() {
        for (path, expected) in [
            ("crates/core/Cargo.toml", true),
            ("crates/core/src/extract/rules.rs", true),
            ("plugin-manifest/preamble.md", true),
            ("plugin-manifest/manifest.json", false),
            ("crates/core/tests/fold.rs", false),
            ("crates/core/src/snapshots/rules.snap.new", false),
            ("crates/core/src/.DS_Store", false),
            ("crates/xtask/src/main.rs", false),
            ("crates/xtask/src/module.rs", true),
        ] {
            assert_eq!(is_source(Path::new(path)), expected, "{path}");
        }
    }
}
