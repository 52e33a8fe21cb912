//! The manifest that the host reads, at the root of the package.

use std::path::Path;

use anyhow::{Context, Result};
use fs_err as fs;
use serde_json::{Map, Value};

use crate::generated::Generated;

/// `plugin-manifest/manifest.json`, with the fields that `package.json` already gives.
pub fn file(root: &Path) -> Result<Generated> {
    let mut manifest = read_object(&root.join("plugin-manifest/manifest.json"))?;
    let mut package = read_object(&root.join("package.json"))?;
    for key in ["version", "description"] {
        let value = package.remove(key).with_context(|| format!("package.json has no {key}"))?;
        manifest.insert(key.to_owned(), value);
    }
    // Another crate of the workspace could switch serde_json to insertion order.
    let mut manifest = Value::Object(manifest);
    manifest.sort_all_objects();
    Ok(Generated { path: "openclaw.plugin.json", text: format!("{manifest:#}\n") })
}

fn read_object(path: &Path) -> Result<Map<String, Value>> {
    serde_json::from_slice(&fs::read(path)?)
        .with_context(|| format!("{} is not a JSON object", path.display()))
}
