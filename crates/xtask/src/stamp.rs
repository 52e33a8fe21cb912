//! The hash of the sources that the committed module was built from.
//!
//! Comparing the module itself would tie the check to one compiler version and platform.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::generated::Generated;

/// The stamp of the sources as they are now.
pub fn file(root: &Path) -> Result<Generated> {
    let mut hasher = Sha256::new();
    for path in sources(root)? {
        let bytes = fs::read(root.join(&path))?;
        let name = path.to_string_lossy().replace('\\', "/");
        hasher.update(format!("{name}\0{}\0", bytes.len()));
        hasher.update(bytes);
    }
    let hex: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(Generated { path: "js-shim/wasm/sources.sha256", text: hex + "\n" })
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
        ["crates", "xtask", ..] | ["plugin-manifest", "manifest.json"] => false,
        ["crates", _, "Cargo.toml" | "build.rs"] | ["crates", _, "src", ..] | ["plugin-manifest", ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        ] {
            assert_eq!(is_source(Path::new(path)), expected, "{path}");
        }
    }
}
