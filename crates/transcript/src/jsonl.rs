//! Cuts a transcript file into its entries.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;
use text::encoding::{self, FileText};

use crate::entry::{Entry, Kind};
use crate::limits::{MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_WHOLE_BYTES};
use crate::problem::{Error, Flaw, Place, Warning};
use crate::{foreign, json, trajectory};

/// The entries of a file, in the file's order, and what was wrong with any.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transcript {
    /// Every entry that could be read.
    pub entries: Vec<Entry>,
    /// One for each line or element that was skipped, or read only in part.
    pub warnings: Vec<Warning>,
}

/// An entry and what is wrong with it, or why there is none.
type Read = Result<(Entry, Option<Flaw>), Flaw>;

/// One object around a whole transcript.
#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow)]
    header: Option<&'a RawValue>,
    #[serde(borrow, alias = "messages", alias = "input")]
    entries: Vec<&'a RawValue>,
    /// Gemini CLI's, which is no transcript of ours.
    #[serde(rename = "projectHash")]
    project_hash: Option<IgnoredAny>,
}

impl<'a> Wrapper<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let object = Some(trimmed(text)).filter(|text| text.starts_with('{'))?;
        serde_json::from_str(object).ok().filter(|wrapper: &Self| wrapper.project_hash.is_none())
    }

    fn read(self, file: &FileText) -> Result<Transcript, Error> {
        let (mut transcript, mut count) = (Transcript::default(), 0);
        transcript.entries.extend(self.header.and_then(|header| Some(json::entry(header.get()).ok()?.0)));
        for element in self.entries {
            transcript.take(file, Place::Element(count_one(&mut count)?), element.get())?;
        }
        Ok(transcript)
    }
}

/// Reads entries or bare messages: as JSON lines, as one JSON array, or pretty-printed one after the other. The
/// array may stand in an object, as in the host's export or in a request to a provider.
///
/// # Errors
///
/// Fails if nothing in the input belongs to a transcript, or if it is past a limit. A bad line is skipped with
/// a [`Warning`].
pub fn read(bytes: &[u8]) -> Result<Transcript, Error> {
    if bytes.len() > MAX_WHOLE_BYTES {
        return Err(Error::TooBig);
    }
    let file = encoding::decode(bytes)?;
    if trimmed(&file.text).is_empty() {
        return Err(Error::Empty);
    }
    if file.text.bytes().all(|byte| byte == 0) {
        return Err(Error::Zeros);
    }
    let elements = match Wrapper::of(&file.text) {
        Some(wrapper) => Some(wrapper.read(&file)?),
        None if spans_lines(&file.text) => read_elements(&file)?,
        None => None,
    };
    let mut transcript = elements.map_or_else(|| read_each_line(&file, &mut 0), Ok)?;
    foreign::name_results(&mut transcript.entries);
    transcript.checked().map_err(|error| encoding::why_unreadable(&file.text).map_or(error, Error::NotText))
}

/// Whether a file that starts with these lines is sure to be a transcript that [`read_lines`] can read.
pub fn opens_lines(bytes: &[u8]) -> bool {
    encoding::decode(bytes).is_ok_and(|file| {
        !file.is_utf16
            && !spans_lines(&file.text)
            && Wrapper::of(&file.text).is_none()
            && read_each_line(&file, &mut 0).and_then(Transcript::checked).is_ok()
    })
}

/// Reads a stretch of whole lines. `lines` is the number of those before it in the file, and is moved on.
///
/// # Errors
///
/// Fails if a line is too long, or there are too many.
pub fn read_lines(bytes: &[u8], lines: &mut usize) -> Result<Transcript, Error> {
    let mut transcript = read_each_line(&encoding::decode(bytes)?, lines)?;
    foreign::name_results(&mut transcript.entries);
    Ok(transcript)
}

fn read_each_line(file: &FileText, lines: &mut usize) -> Result<Transcript, Error> {
    let mut transcript = Transcript::default();
    for line in text::split::lines(&file.text) {
        match (line.len() <= MAX_ENTRY_BYTES).then(|| entry(file, trimmed(line))) {
            Some(Ok(read)) => transcript.take_read(next_line(lines)?, trimmed(line), Ok(read))?,
            _ => transcript.salvage(file, line, lines)?,
        }
    }
    Ok(transcript)
}

/// Whether the text opens as an array or as a pretty-printed object.
fn spans_lines(text: &str) -> bool {
    matches!(trimmed(text).as_bytes(), [b'[', ..] | [b'{', b'\n' | b'\r', ..])
}

/// Reads JSON values wherever their lines end. There are none if the first entry is no such value.
fn read_elements(file: &FileText) -> Result<Option<Transcript>, Error> {
    let mut transcript = Transcript::default();
    let text = file.text.trim_end_matches('\0').trim_ascii_end();
    let mut rest = trimmed(text);
    let mut count = 0;
    while let Some(start) = rest.find(|c| !"[], \t\r\n".contains(c)) {
        rest = &rest[start..];
        let place = Place::Element(count_one(&mut count)?);
        let length = match value_length(rest) {
            Ok(length) => length,
            Err(_) if transcript.entries.is_empty() => return Ok(None),
            Err(error) if error.is_eof() => rest.len(),
            Err(error) => {
                let before = &text[..text.len() - rest.len()];
                return Err(Error::Broken(before.matches('\n').count() + error.line()));
            }
        };
        let (element, after) = rest.split_at(length);
        transcript.take(file, place, element)?;
        rest = after;
    }
    if count == 0 { Err(Error::Empty) } else { Ok(Some(transcript)) }
}

/// The length of the JSON value that `text` starts with.
fn value_length(text: &str) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

/// Reads one entry of a file. If the file has bad bytes, a U+FFFD is taken for one of them.
fn entry(file: &FileText, json: &str) -> Read {
    let (entry, flaw) = json::entry(json)?;
    let has_bad_bytes = file.has_bad_bytes && json.contains(char::REPLACEMENT_CHARACTER);
    Ok((entry, flaw.or(has_bad_bytes.then_some(Flaw::NotUtf8))))
}

/// Without the white space around it or a byte order mark, which files that were joined have in the middle.
fn trimmed(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text).trim_ascii()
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
    fn salvage(&mut self, file: &FileText, text: &str, lines: &mut usize) -> Result<(), Error> {
        for line in text.trim_ascii_end().split('\r') {
            let place = next_line(lines)?;
            if line.contains('\0') {
                self.warnings.push(Warning { place, flaw: Flaw::Zeros });
            }
            // The crash cut what was being written, and the next start appended to the file.
            let first = line.find('\0').unwrap_or(line.len());
            let last = line.rfind('\0').map_or(first, |last| last + 1);
            for piece in [&line[..first], &line[last..]].map(trimmed) {
                if !piece.is_empty() {
                    self.take(file, place, piece)?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, file: &FileText, place: Place, json: &str) -> Result<(), Error> {
        if json.len() > MAX_ENTRY_BYTES {
            return Err(Error::LongEntry(place));
        }
        self.take_read(place, json, entry(file, json))
    }

    /// What does not read as the host's is read again as somebody else's.
    fn take_read(&mut self, place: Place, json: &str, read: Read) -> Result<(), Error> {
        let is_odd = match &read {
            Ok((entry, flaw)) => {
                entry.kind == Kind::Other || matches!(flaw, Some(Flaw::UnknownRole | Flaw::UnknownContent))
            }
            Err(flaw) => *flaw == Flaw::Foreign,
        };
        let Some(mut record) = is_odd.then(|| json::parse::<Value>(json).ok()).flatten() else {
            self.push(place, read);
            return Ok(());
        };
        if let Some(name) = foreign::other_log(&record) {
            return Err(Error::OtherLog(name));
        }
        if trajectory::is_cut_mark(&record) {
            return Err(Error::CutExport);
        }
        match trajectory::entries(&mut record).or_else(|| foreign::translate(record)) {
            Some(messages) => {
                messages.iter().for_each(|message| self.push(place, json::entry(&message.to_string())));
            }
            None => self.push(place, read),
        }
        Ok(())
    }

    fn push(&mut self, place: Place, read: Read) {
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
