//! A file's change as a unified diff.

use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;

const CONTEXT: usize = 3;

/// `old` is absent for a new file.
pub(super) fn unified(path: &str, old: Option<&str>, new: &str) -> String {
    let from = old.map_or_else(|| "/dev/null".to_owned(), |_| format!("a/{path}"));
    let [old, new] =
        [old.unwrap_or_default(), new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    // `TextDiff` would print this too, but it links all six of the library's algorithms into the module.
    let mut edits = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut edits, &old, 0..old.len(), &new, 0..new.len());
    let mut diff = format!("--- {from}\n+++ b/{path}\n");
    for hunk in edits.into_inner().into_grouped_ops(CONTEXT) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|edit| edit.iter_changes(&old, &new)) {
            let end = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            diff += &format!("{}{}{end}", line.tag(), line.value());
        }
    }
    diff
}
