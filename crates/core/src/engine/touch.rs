//! Which file a call puts before the model, or changes.

use crate::tools::Call;

/// What a file tool does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    /// The result holds the file.
    Read,
    /// The arguments hold it.
    Write,
    /// It changes a file whose content the model must already know.
    Edit,
}

/// The file that a call names, and what it does to it.
pub(crate) fn of(call: &Call) -> Option<(&str, Touch)> {
    let patched = || call.text(&["input"])?.lines().find_map(|line| line.strip_prefix("*** Update File: "));
    let touch = match () {
        () if call.does(&["edit", "patch", "replace"]) => Touch::Edit,
        () if call.does(&["write"]) => Touch::Write,
        () if call.does(&["read"]) => Touch::Read,
        () => return None,
    };
    Some((call.paths().next().or_else(patched)?, touch))
}

/// Whether two paths name one file, though one may be relative.
pub(crate) fn is_same_file(a: &str, b: &str) -> bool {
    let ends = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    };
    ends(a, b) || ends(b, a)
}
