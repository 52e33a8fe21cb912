//! What can be wrong with a transcript: in one place, or as a whole.

use std::fmt;

use text::encoding::NotText;

use crate::limits::{MAX_DEPTH, MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_WHOLE_BYTES};
use crate::trajectory::TIMELINE;

/// Where an entry stands in its file, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In JSON lines.
    Line(usize),
    /// In an array, or in a run of pretty-printed objects.
    Element(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Element(number) => write!(f, "element {number}"),
        }
    }
}

/// A line or an element that was skipped, or read only in part.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// Which.
    pub place: Place,
    /// What is wrong with it.
    pub flaw: Flaw,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.place, self.flaw)
    }
}

/// What is wrong with a line or an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// It ends too soon.
    #[error("skipped: cut short")]
    Torn,
    /// It breaks JSON's syntax.
    #[error("skipped: not valid JSON")]
    NotJson,
    /// It nests deeper than [`MAX_DEPTH`].
    #[error("skipped: nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// It is some other JSON value.
    #[error("skipped: not a session entry or a message")]
    Foreign,
    /// It is a message whose words are not indexed, since nobody is known to have said them.
    #[error(
        "is not indexed: its role or type is unknown; expected a message from user, assistant or toolResult"
    )]
    UnknownRole,
    /// It is a message with more in it than was read.
    #[error("is indexed in part: some of its content is missing, or of an unknown type")]
    UnknownContent,
    /// It was read with U+FFFD for its bad bytes.
    #[error("has bytes that are not UTF-8, read as U+FFFD; save the file as UTF-8")]
    NotUtf8,
    /// What stands around the zero bytes was read.
    #[error("has zero bytes, as a crash leaves them; whatever stood there is lost")]
    Zeros,
}

/// Why the input cannot be read at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// There is nothing in it.
    #[error("not a transcript: it is empty")]
    Empty,
    /// There is nothing in it but zero bytes.
    #[error("not a transcript: it holds only zero bytes, as a crash leaves them; restore it from a backup")]
    Zeros,
    /// It is stored in a way that we do not read.
    #[error("not a transcript: {0}")]
    NotText(#[from] NotText),
    /// It holds neither a session header nor a message.
    #[error("not a transcript: expected JSON lines of OpenClaw session entries or messages")]
    NoMessages,
    /// It is another program's log.
    #[error("not a transcript that can be read: it is {0}")]
    OtherLog(&'static str),
    /// It is the part of the host's export that lacks most entries.
    #[error("OpenClaw has left entries out of this file; give the export's folder, or its {TIMELINE}")]
    CutExport,
    /// Nothing could be read, and this is what is wrong with its start.
    #[error("not a transcript: it has no whole message; {0}")]
    Unread(Warning),
    /// It is an array or pretty-printed, so nothing shows where to go on after a syntax error on this line.
    #[error("line {0} is not valid JSON, and nothing after it can be read; correct that line")]
    Broken(usize),
    /// It is larger than [`MAX_WHOLE_BYTES`].
    #[error(
        "it is over {} MiB, the most that is read at once; give the compact command a file of JSON lines in UTF-8",
        MAX_WHOLE_BYTES >> 20
    )]
    TooBig,
    /// An entry is larger than [`MAX_ENTRY_BYTES`].
    #[error("{0} is over {limit} MiB, the limit for one entry; shorten or remove it", limit = MAX_ENTRY_BYTES >> 20)]
    LongEntry(Place),
    /// It has more than [`MAX_ENTRIES`].
    #[error("it has more than {MAX_ENTRIES} lines or elements, which is the limit; split it")]
    TooMany,
}
