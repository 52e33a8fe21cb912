//! Reads a transcript file that is too big to hold, one part in each run.
//!
//! An entry's place on the live branch is known only at the end of the file, so there are two passes: one for
//! the links, and one to fold the entries that are live.

use serde::{Deserialize, Serialize};
use transcript::{Transcript, Tree};

use super::files::bad;
use crate::api::Tally;
use crate::protocol::{Answer, Effect, Flow, Halt, Io, Part, Query};

const PART_BYTES: u64 = 2 << 20;

/// What one run leaves for the next.
#[derive(Default, Serialize, Deserialize)]
struct Scan {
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
    let part = whole_lines(io, file, resumed.as_ref().map_or(0, |scan| scan.offset))?;
    let (mut scan, Part { bytes, size }) = match (resumed, part) {
        (Some(scan), Some(part)) => (scan, part),
        (Some(_), None) => return Err(bad(file, "it went away while it was being read")),
        (None, Some(part)) if part.size > PART_BYTES && transcript::opens_lines(&part.bytes) => {
            (Scan::default(), part)
        }
        (None, _) => return Ok(None),
    };

    scan.take(&transcript::read_lines(&bytes, scan.lines));
    scan.offset += bytes.len() as u64;
    scan.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
    if bytes.is_empty() || scan.offset >= size {
        if scan.live.is_some() {
            return Ok(Some(scan.tally));
        }
        scan = Scan { live: Some(scan.tree.live()), tally: scan.tally, ..Scan::default() };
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

/// The lines that start at `offset`: a part's worth, or more if the first is longer than that.
fn whole_lines(io: &mut Io, file: &str, offset: u64) -> Flow<Option<Part>> {
    let mut length = PART_BYTES;
    loop {
        let answer = io.attempt(Query::ReadPart { path: file.to_owned(), offset, length })?;
        let Answer::Part(mut part) = answer.map_err(|reason| bad(file, reason))? else { return Ok(None) };
        if (part.bytes.len() as u64) < length {
            return Ok(Some(part));
        }
        if let Some(last) = part.bytes.iter().rposition(|&byte| byte == b'\n') {
            part.bytes.truncate(last + 1);
            return Ok(Some(part));
        }
        length *= 4;
    }
}
