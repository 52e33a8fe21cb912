//! Reads a transcript file that is too big to hold, one part in each run.
//!
//! An entry's place on the live branch is known only at the end of the file, so there are two passes: one for
//! the links, and one to fold the entries that are live.

use serde::{Deserialize, Serialize};
use transcript::{MAX_ENTRY_BYTES, Transcript, Tree};

use super::files::bad;
use crate::api::Tally;
use crate::protocol::{Answer, Effect, Flow, Halt, Io, Part, Query};

const PART_BYTES: u64 = 2 << 20;
/// Each part carries the links of all before it, so a longer file gets longer parts rather than more.
const MOST_PARTS: u64 = 64;
const MAX_FILE_BYTES: u64 = 2 << 30;

/// What one run leaves for the next.
#[derive(Default, Serialize, Deserialize)]
struct Scan {
    size: u64,
    offset: u64,
    lines: usize,
    tree: Tree,
    /// In the second pass, whether each entry that is still to come is live.
    live: Option<Vec<bool>>,
    tally: Tally,
}

/// The tally of a long file of JSON lines. Any other input has none, and is to be read whole.
pub(super) fn tally(io: &mut Io, file: &str) -> Flow<Option<Tally>> {
    let resumed = io.resumed::<Scan>();
    let (offset, size) = resumed.as_ref().map_or((0, 0), |scan| (scan.offset, scan.size));
    let part = whole_lines(io, file, offset, PART_BYTES.max(size / MOST_PARTS))?;
    let (mut scan, Part { bytes, size }) = match (resumed, part) {
        (Some(scan), Some(part)) => (scan, part),
        (Some(_), None) => return Err(bad(file, "it went away while it was being read")),
        (None, Some(part)) if part.size > PART_BYTES && transcript::opens_lines(&part.bytes) => {
            (Scan::default(), part)
        }
        (None, _) => return Ok(None),
    };
    if size > MAX_FILE_BYTES {
        return Err(bad(file, format!("it is over the limit of {} GiB; split it", MAX_FILE_BYTES >> 30)));
    }

    let part = transcript::read_lines(&bytes, &mut scan.lines).map_err(|error| bad(file, error))?;
    scan.take(&part);
    scan.size = size;
    scan.offset += bytes.len() as u64;
    if bytes.is_empty() || scan.offset >= size {
        if scan.live.is_some() {
            return Ok(Some(scan.tally));
        }
        scan = Scan { size, live: Some(scan.tree.live()), tally: scan.tally, ..Scan::default() };
    }
    let percent = 50 * u64::from(scan.live.is_some()) + 50 * scan.offset / size.max(1);
    io.emit(Effect::Progress { text: format!("Reading {} MB: {percent}%", size / 1_000_000) });
    Err(Halt::resume(&scan))
}

impl Scan {
    fn take(&mut self, part: &Transcript) {
        if let Some(live) = &mut self.live {
            let flags = live.drain(..part.entries.len().min(live.len()));
            let entries = part.entries.iter().zip(flags).filter(|&(_, is_live)| is_live);
            entries.for_each(|(entry, _)| self.tally.fold(entry));
        } else {
            self.tally.note(part);
            part.entries.iter().for_each(|entry| self.tree.push(entry));
        }
    }
}

/// The lines that start at `offset`: `length` bytes' worth, or more if the first is longer than that. Of a line
/// that is past the limit, there is enough for the reader to refuse it.
fn whole_lines(io: &mut Io, file: &str, offset: u64, mut length: u64) -> Flow<Option<Part>> {
    loop {
        let answer = io.attempt(Query::ReadPart { path: file.to_owned(), offset, length })?;
        let Answer::Part(mut part) = answer.map_err(|reason| bad(file, reason))? else { return Ok(None) };
        if (part.bytes.len() as u64) < length {
            return Ok(Some(part));
        }
        // A CR at the very end may be half of a CRLF.
        let whole = part.bytes.strip_suffix(b"\r").unwrap_or(&part.bytes);
        if let Some(last) = whole.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
            part.bytes.truncate(last + 1);
            return Ok(Some(part));
        }
        if length > MAX_ENTRY_BYTES as u64 {
            return Ok(Some(part));
        }
        length = (length * 4).min(MAX_ENTRY_BYTES as u64 + 2);
    }
}
