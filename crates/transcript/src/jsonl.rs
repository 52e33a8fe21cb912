//! Cuts a transcript file into its entries.

use serde::de::IgnoredAny;

use crate::encoding::{check_decoded, to_utf8};
use crate::entry::{Entry, Kind};
use crate::json;
use crate::limits::{MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_WHOLE_BYTES};
use crate::problem::{Error, Flaw, Place, Warning};

/// The entries of a file, in the file's order, and what was wrong with any.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transcript {
    /// Every entry that could be read.
    pub entries: Vec<Entry>,
    /// One for each line or element that was skipped, or read only in part.
    pub warnings: Vec<Warning>,
}

/// Reads entries or bare messages: as JSON lines, as one JSON array, or pretty-printed one after the other.
///
/// # Errors
///
/// Fails if nothing in the input belongs to a transcript, or if it is past a limit. A bad line is skipped with
/// a [`Warning`].
pub fn read(bytes: &[u8]) -> Result<Transcript, Error> {
    if bytes.len() > MAX_WHOLE_BYTES {
        return Err(Error::TooBig);
    }
    let text = to_utf8(bytes)?;
    if trimmed(&text).is_empty() {
        return Err(Error::Empty);
    }
    if text.iter().all(|&byte| byte == 0) {
        return Err(Error::Zeros);
    }
    let elements = if spans_lines(&text) { read_elements(&text)? } else { None };
    elements.map_or_else(|| read_lines(&text, &mut 0), Ok)?.checked()
}

/// The same as [`read`], for a file that the caller has decoded.
///
/// # Errors
///
/// Fails as [`read`] does, and if it was decoded wrongly.
pub fn read_text(text: &str) -> Result<Transcript, Error> {
    check_decoded(text)?;
    read(text.as_bytes())
}

/// Whether a file that starts with these lines is sure to be a transcript that [`read_lines`] can read.
pub fn opens_lines(bytes: &[u8]) -> bool {
    // In UTF-16 no line is JSON.
    !spans_lines(bytes) && read_lines(bytes, &mut 0).and_then(Transcript::checked).is_ok()
}

/// Reads a stretch of whole lines. `lines` is the number of those before it in the file, and is moved on.
///
/// # Errors
///
/// Fails if a line is too long, or there are too many.
pub fn read_lines(bytes: &[u8], lines: &mut usize) -> Result<Transcript, Error> {
    let mut transcript = Transcript::default();
    let mut rest = bytes;
    while !rest.is_empty() {
        let (line, after) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1));
        rest = after;
        match (line.len() <= MAX_ENTRY_BYTES).then(|| json::entry(trimmed(line))) {
            Some(Ok(read)) => transcript.push(next_line(lines)?, Ok(read)),
            _ => transcript.salvage(line, lines)?,
        }
    }
    Ok(transcript)
}

/// Whether the text opens as an array or as a pretty-printed object.
fn spans_lines(text: &[u8]) -> bool {
    matches!(trimmed(text), [b'[', ..] | [b'{', b'\n' | b'\r', ..])
}

/// Reads JSON values wherever their lines end. There are none if the first entry is no such value.
fn read_elements(text: &[u8]) -> Result<Option<Transcript>, Error> {
    let mut transcript = Transcript::default();
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut rest = trimmed(&text[..end]);
    let mut count = 0;
    while let Some(start) = rest.iter().position(|byte| !b"[], \t\r\n".contains(byte)) {
        rest = &rest[start..];
        let place = Place::Element(count_one(&mut count)?);
        let length = match value_length(rest) {
            Ok(length) => length,
            Err(_) if transcript.entries.is_empty() => return Ok(None),
            Err(error) if error.is_eof() => rest.len(),
            Err(error) => {
                let before = &text[..text[..end].trim_ascii_end().len() - rest.len()];
                return Err(Error::Broken(memchr::memchr_iter(b'\n', before).count() + error.line()));
            }
        };
        let (element, after) = rest.split_at(length);
        transcript.take(place, element)?;
        rest = after;
    }
    if count == 0 { Err(Error::Empty) } else { Ok(Some(transcript)) }
}

/// The length of the JSON value that `text` starts with.
fn value_length(text: &[u8]) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

/// Without the white space around it or a byte order mark, which files that were joined have in the middle too.
fn trimmed(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii()
}

fn next_line(lines: &mut usize) -> Result<Place, Error> {
    count_one(lines).map(Place::Line)
}

fn count_one(count: &mut usize) -> Result<usize, Error> {
    *count += 1;
    if *count > MAX_ENTRIES { Err(Error::TooMany) } else { Ok(*count) }
}

impl Transcript {
    /// The session's id, if the file has a header.
    pub fn session_id(&self) -> Option<&str> {
        self.entries.iter().find(|entry| entry.kind == Kind::Header)?.id.as_deref()
    }

    /// Looks again at what is not one entry: its lines may end in CR alone, and a crash may have left zero
    /// bytes between them.
    fn salvage(&mut self, text: &[u8], lines: &mut usize) -> Result<(), Error> {
        for line in text.trim_ascii_end().split(|&byte| byte == b'\r') {
            let place = next_line(lines)?;
            if line.contains(&0) {
                self.warnings.push(Warning { place, flaw: Flaw::Zeros });
            }
            // The crash cut what was being written, and the next start appended to the file.
            let first = line.iter().position(|&byte| byte == 0).unwrap_or(line.len());
            let last = line.iter().rposition(|&byte| byte == 0).map_or(first, |last| last + 1);
            for piece in [&line[..first], &line[last..]].map(trimmed) {
                if !piece.is_empty() {
                    self.take(place, piece)?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, place: Place, json: &[u8]) -> Result<(), Error> {
        if json.len() > MAX_ENTRY_BYTES {
            return Err(Error::LongEntry(place));
        }
        self.push(place, json::entry(json));
        Ok(())
    }

    fn push(&mut self, place: Place, read: Result<(Entry, Option<Flaw>), Flaw>) {
        let (entry, flaw) = read.map_or_else(|flaw| (None, Some(flaw)), |(entry, flaw)| (Some(entry), flaw));
        self.entries.extend(entry);
        self.warnings.extend(flaw.map(|flaw| Warning { place, flaw }));
    }

    fn checked(self) -> Result<Self, Error> {
        let belongs = |entry: &Entry| matches!(entry.kind, Kind::Header | Kind::Message(_));
        if self.entries.iter().any(belongs) {
            return Ok(self);
        }
        // Any text is "not valid JSON", but these say why a transcript looks like none.
        let is_telling = |warning: &Warning| matches!(warning.flaw, Flaw::Torn | Flaw::TooDeep);
        Err(self.warnings.into_iter().next().filter(is_telling).map_or(Error::NoMessages, Error::Unread))
    }
}
