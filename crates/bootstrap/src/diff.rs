//! The changes between two texts, line by line.

use similar::DiffOp;
use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;

const CONTEXT: usize = 3;

/// A text's lines, with their ends.
pub(crate) fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// `TextDiff` would give these too, but it links all six of the library's algorithms into the module.
pub(crate) fn edits(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut edits = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut edits, old, 0..old.len(), new, 0..new.len());
    edits.into_inner().into_ops()
}

/// A file's change as a unified diff. `old` is absent for a new file.
pub(crate) fn unified(path: &str, old: Option<&str>, new: &str) -> String {
    let from = old.map_or_else(|| "/dev/null".to_owned(), |_| format!("a/{path}"));
    let [old, new] = [old.unwrap_or_default(), new].map(lines);
    let mut diff = format!("--- {from}\n+++ b/{path}\n");
    for hunk in similar::group_diff_ops(edits(&old, &new), CONTEXT) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|edit| edit.iter_changes(&old, &new)) {
            let end = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            diff += &format!("{}{}{end}", line.tag(), line.value());
        }
    }
    diff
}
