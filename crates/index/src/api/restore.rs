//! From an index's text to the background of a new session.

use ilang::Index;
use serde::{Deserialize, Serialize};
use text::tokens;

use super::{Damage, Error, Parsed, parse};

pub(crate) const INTRO: &str = include_str!("../../../../plugin-manifest/restore-intro.md");

/// How to restore.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RestoreOptions {
    /// The text of a project index, to stand before the session's.
    #[serde(default)]
    pub project: Option<String>,
}

/// The background for a new session.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Restored {
    /// What the model is shown.
    pub text: String,
    /// Its size, estimated.
    pub tokens: u32,
    /// What could not be read in the index.
    pub diagnostics: Vec<Damage>,
    /// What could not be read in the project index.
    pub project_diagnostics: Vec<Damage>,
}

/// Frames an index as the background of a new session: a record, and not an order to carry on.
///
/// ```
/// use session_index_index::{RestoreOptions, restore};
///
/// let restored = restore("::SESSION_INDEX{ ::GOAL{primary:ship it} }", &RestoreOptions::default())?;
/// assert!(restored.text.starts_with("Background") && restored.text.contains("ship it"));
/// # Ok::<(), session_index_index::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `index` holds no index, or `options.project` no project index.
pub fn restore(index: &str, options: &RestoreOptions) -> Result<Restored, Error> {
    let Parsed { mut indexes, diagnostics, .. } = parse(index)?;
    let mut project_diagnostics = Vec::new();
    if let Some(project) = &options.project {
        let mut parsed = parse(project).map_err(|error| match error {
            Error::NoIndex => Error::NoProjectIndex,
            other => Error::Project(Box::new(other)),
        })?;
        parsed.indexes.retain(|index| matches!(index, Index::Project(_)));
        if parsed.indexes.is_empty() {
            return Err(Error::NoProjectIndex);
        }
        indexes.retain(|index| matches!(index, Index::Session(_)));
        indexes.append(&mut parsed.indexes);
        project_diagnostics = parsed.diagnostics;
    }
    let text = frame(indexes);
    Ok(Restored { tokens: tokens::estimate(&text), text, diagnostics, project_diagnostics })
}

/// Indexes in reading order, the project's first, under a note that they are background.
pub(crate) fn frame(mut indexes: Vec<Index>) -> String {
    text::order::by_key(&mut indexes, |index| matches!(index, Index::Session(_)));
    let printed: Vec<String> = indexes.iter().map(Index::to_string).collect();
    format!("{}\n\n{}", INTRO.trim_end(), printed.join("\n"))
}
