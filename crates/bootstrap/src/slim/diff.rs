//! A file's change as a unified diff.

use similar::TextDiff;

/// `old` is absent for a new file.
pub(super) fn unified(path: &str, old: Option<&str>, new: &str) -> String {
    let from = old.map_or_else(|| "/dev/null".to_owned(), |_| format!("a/{path}"));
    let diff = TextDiff::from_lines(old.unwrap_or_default(), new);
    diff.unified_diff().header(&from, &format!("b/{path}")).to_string()
}
