//! Reads a transcript file.

use std::borrow::Cow;
use std::fmt;

use crate::entry::{Entry, Kind};

/// The entries of a file, in the file's order, and what had to be skipped.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transcript {
    /// Every entry that could be read.
    pub entries: Vec<Entry>,
    /// One for each line or element that could not.
    pub warnings: Vec<Warning>,
}

/// A line, or an element of an array, that was skipped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// `line` or `element`.
    pub unit: &'static str,
    /// Its number, from 1.
    pub number: usize,
    /// Why it was skipped.
    pub reason: &'static str,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} skipped: {}", self.unit, self.number, self.reason)
    }
}

/// Why the input is no transcript at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// There is nothing in it.
    #[error("not a transcript: it is empty")]
    Empty,
    /// It starts with the signature of an encoding that we do not read.
    #[error("not a transcript: it is {0}")]
    Encoded(&'static str),
    /// It holds neither a session header nor a message.
    #[error("not a transcript: expected JSON lines of OpenClaw session entries or messages")]
    NoMessages,
}

const NO_ENTRY: &str = "not a session entry or a message";

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", "gzip-compressed; unpack it first"),
    (b"\xff\xfe", "UTF-16; save it as UTF-8"),
    (b"\xfe\xff", "UTF-16; save it as UTF-8"),
    (b"SQLite format 3\0", "an SQLite database; export the session as JSONL"),
];

/// Reads JSON lines of entries or bare messages, or one JSON array of them.
///
/// # Errors
///
/// Fails only if nothing in the input belongs to a transcript. A bad line is skipped with a [`Warning`].
pub fn read(bytes: &[u8]) -> Result<Transcript, Error> {
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Error::Encoded(name));
    }
    let json = without_bom(bytes).trim_ascii();
    if json.is_empty() {
        return Err(Error::Empty);
    }
    if json.starts_with(b"[")
        && let Ok(entries) = decode(json)
    {
        return Transcript::from_entries(entries);
    }
    read_lines(bytes, 0).checked()
}

/// Whether a file that starts with these lines is sure to be a transcript that [`read_lines`] can read.
pub fn opens_lines(bytes: &[u8]) -> bool {
    without_bom(bytes).trim_ascii_start().starts_with(b"{") && read(bytes).is_ok()
}

/// Reads a stretch of whole lines from a file, which has `lines_before` others before them.
pub fn read_lines(bytes: &[u8], lines_before: usize) -> Transcript {
    let bytes = if lines_before == 0 { without_bom(bytes) } else { bytes };
    let mut transcript = Transcript::default();
    let mut start = 0;
    for (index, end) in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]).enumerate() {
        let line = bytes[start..end].trim_ascii();
        start = end + 1;
        if !line.is_empty() {
            let entry =
                decode(line).map_err(|error| if error.is_eof() { "cut short" } else { "not valid JSON" });
            transcript.push("line", lines_before + index + 1, entry);
        }
    }
    transcript
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl Transcript {
    /// A transcript of entries that were deserialized elsewhere.
    ///
    /// # Errors
    ///
    /// Fails if none of them belongs to a transcript.
    pub fn from_entries(entries: Vec<Entry>) -> Result<Self, Error> {
        if entries.is_empty() {
            return Err(Error::Empty);
        }
        let mut transcript = Self::default();
        for (index, entry) in entries.into_iter().enumerate() {
            transcript.push("element", index + 1, Ok(entry));
        }
        transcript.checked()
    }

    /// The session's id, if the file has a header.
    pub fn session_id(&self) -> Option<&str> {
        self.entries.iter().find(|entry| entry.kind == Kind::Header)?.id.as_deref()
    }

    fn push(&mut self, unit: &'static str, number: usize, entry: Result<Entry, &'static str>) {
        match entry {
            Ok(entry) if entry.kind != Kind::Foreign => self.entries.push(entry),
            skipped => {
                self.warnings.push(Warning { unit, number, reason: skipped.err().unwrap_or(NO_ENTRY) })
            }
        }
    }

    fn checked(self) -> Result<Self, Error> {
        let belongs = |entry: &Entry| matches!(entry.kind, Kind::Header | Kind::Message(_));
        if self.entries.iter().any(belongs) { Ok(self) } else { Err(Error::NoMessages) }
    }
}

/// Parses JSON as JavaScript would: tool output that was cut in mid-character leaves lone surrogates and
/// broken UTF-8, which `serde_json` refuses.
fn decode<T: serde::de::DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    let json = str::from_utf8(json).map_or_else(|_| String::from_utf8_lossy(json), Cow::Borrowed);
    serde_json::from_str(&json).or_else(|_| serde_json::from_str(&mend_surrogates(&json)))
}

fn mend_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, replacement) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, None),
            (Some(0xD800..=0xDFFF), _) => (6, Some("\u{fffd}")),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        mended.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    mended + rest
}
