//! Reads the file that a command names.

use std::fmt::Display;

use index::MAX_INDEX_BYTES;
use ports::{Fault, Files, Result, Terminal, fault};
use transcript::{MAX_WHOLE_BYTES, TIMELINE, Transcript};

/// The name of standard input.
pub(super) const STDIN: &str = "-";
/// The folder that a relative path starts from.
pub(super) const HERE: &str = ".";

/// Where a command's input comes from.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) files: &'a dyn Files,
    pub(super) terminal: &'a dyn Terminal,
}

impl Input<'_> {
    /// The file that is meant by a path, which may be an exported folder's.
    pub(super) fn transcript_path(self, path: &str) -> String {
        let exported = format!("{}/{TIMELINE}", path.trim_end_matches(['/', '\\']));
        if matches!(self.size(&exported), Ok(Some(_))) { exported } else { path.to_owned() }
    }

    pub(super) fn transcript(self, file: &str) -> Result<Transcript> {
        let bytes = self.bytes(file, MAX_WHOLE_BYTES)?.ok_or_else(|| bad(file, transcript::Error::TooBig))?;
        transcript::read(&bytes).map_err(|error| bad(file, error))
    }

    pub(super) fn index_text(self, file: &str) -> Result<String> {
        let bytes = self.bytes(file, MAX_INDEX_BYTES)?.ok_or_else(|| bad(file, index::Error::TooBig))?;
        index::index_text(&bytes).map_err(|error| bad(file, error))
    }

    /// The size of a regular file.
    pub(super) fn size(self, file: &str) -> Result<Option<u64>> {
        if file == STDIN { Ok(None) } else { self.files.size(HERE, file).map_err(|reason| bad(file, reason)) }
    }

    /// A stretch of a file, which is shorter than `length` only at its end.
    pub(super) fn part(self, file: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
        let bytes = self.files.read(HERE, file, offset, length).map_err(|reason| bad(file, reason))?;
        bytes.ok_or_else(|| bad(file, "no such file"))
    }

    /// All of the input, unless it is past the limit.
    fn bytes(self, file: &str, limit: usize) -> Result<Option<Vec<u8>>> {
        if self.size(file)?.is_some_and(|size| size > limit as u64) {
            return Ok(None);
        }
        let bytes = if file == STDIN { self.terminal.stdin() } else { self.part(file, 0, limit + 1)? };
        Ok(Some(bytes).filter(|bytes| bytes.len() <= limit))
    }
}

/// What is wrong with a file or a folder.
pub(super) fn bad(file: &str, reason: impl Display) -> Fault {
    fault!("{}: {reason}", name(file))
}

/// A file's name in a message.
pub(super) fn name(file: &str) -> &str {
    if file == STDIN { "standard input" } else { file }
}

pub(super) fn remarks(file: &str, warnings: &[String]) -> Vec<String> {
    warnings.iter().map(|warning| format!("{}: {warning}", name(file))).collect()
}
