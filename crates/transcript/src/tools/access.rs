//! Which file a call puts before the model, or changes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Call;

/// What a file tool does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// The result holds the file.
    Read,
    /// The arguments hold it.
    Write,
    /// It changes a file whose content the model must already know.
    Edit,
}

impl Call {
    /// The file that the call names, and what it does to it.
    pub fn file_access(&self) -> Option<(&str, Access)> {
        let patched =
            || self.text(&["input"])?.lines().find_map(|line| line.strip_prefix("*** Update File: "));
        let access = match () {
            () if self.does(&["edit", "patch", "replace"]) => Access::Edit,
            () if self.does(&["write"]) => Access::Write,
            () if self.does(&["read"]) => Access::Read,
            () => return None,
        };
        Some((self.paths().next().or_else(patched)?, access))
    }
}

/// Whether two paths name one file, though one may be relative.
pub fn is_same_file(a: &str, b: &str) -> bool {
    let (a, b) = (&comparable(a), &comparable(b));
    let ends = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    };
    ends(a, b) || ends(b, a)
}

/// A path in the form in which it is compared with others. Windows takes either slash, and a drive in either case.
pub fn comparable(path: &str) -> Cow<'_, str> {
    match path.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] => {
            format!("/{}{}", drive.to_ascii_lowercase() as char, path[1..].replace('\\', "/")).into()
        }
        _ if path.contains('\\') => path.replace('\\', "/").into(),
        _ => path.into(),
    }
}

/// Whether a path is that of a skill's instructions.
pub fn is_skill(path: &str) -> bool {
    path.ends_with("SKILL.md")
}
