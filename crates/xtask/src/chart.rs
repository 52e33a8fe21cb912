//! The page's chart library. It is copied into the package, which so needs nothing from a registry to install.

use std::path::Path;

use anyhow::{Context, Result};
use fs_err as fs;

use crate::generated::Generated;

const COPIES: [(&str, &str); 3] = [
    ("dist/uPlot.iife.min.js", "js-shim/page/uplot/uPlot.iife.min.js"),
    ("dist/uPlot.min.css", "js-shim/page/uplot/uPlot.min.css"),
    ("LICENSE", "js-shim/page/uplot/LICENSE"),
];

/// The files of the release that `package.json` names.
pub fn files(root: &Path) -> Result<Vec<Generated>> {
    let copy = |(from, path)| {
        let text = fs::read_to_string(root.join("node_modules/uplot").join(from)).context("run `npm ci`")?;
        Ok(Generated { path, text: text.replace("\r\n", "\n") })
    };
    COPIES.into_iter().map(copy).collect()
}
