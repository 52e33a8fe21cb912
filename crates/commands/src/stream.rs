//! Reads a transcript file that is too big to hold, a part at a time.
//!
//! An entry's place on the live branch is known only at the end of the file, so there are two passes: one for
//! the links, and one to fold the entries that are live.

use index::Compactor;
use ports::Result;
use transcript::{MAX_ENTRY_BYTES, Transcript, Tree};

use super::input::{Input, bad};

/// A smaller file is read whole, which takes one pass.
const MIN_FILE_BYTES: u64 = 8 << 20;
const PART_BYTES: usize = 2 << 20;
const MAX_FILE_BYTES: u64 = 2 << 30;

/// Folds a long file of JSON lines, and returns whether it was one. Any other input is left to be read whole.
pub(super) fn fold(input: Input, file: &str, compactor: &mut Compactor) -> Result<bool> {
    let Some(size) = input.size(file)?.filter(|&size| size > MIN_FILE_BYTES) else { return Ok(false) };
    let stream = Stream { input, file, size };
    if !transcript::opens_lines(&stream.whole_lines(0)?) {
        return Ok(false);
    }
    if size > MAX_FILE_BYTES {
        return Err(bad(file, format!("it is over the limit of {} GiB; split it", MAX_FILE_BYTES >> 30)));
    }

    let mut tree = Tree::default();
    stream.pass(0, |part| {
        compactor.note(part);
        part.entries.iter().for_each(|entry| tree.push(entry));
    })?;
    let mut live = tree.live().into_iter();
    stream.pass(50, |part| {
        part.entries.iter().filter(|_| live.next() == Some(true)).for_each(|entry| compactor.fold(entry));
    })?;
    Ok(true)
}

struct Stream<'a> {
    input: Input<'a>,
    file: &'a str,
    size: u64,
}

impl Stream<'_> {
    /// Goes through the file once, which is half of the work. `percent` of it was done before.
    fn pass(&self, percent: u64, mut take: impl FnMut(&Transcript)) -> Result<()> {
        let (mut offset, mut lines) = (0, 0);
        while offset < self.size {
            let bytes = self.whole_lines(offset)?;
            if bytes.is_empty() {
                break;
            }
            take(&transcript::read_lines(&bytes, &mut lines).map_err(|error| bad(self.file, error))?);
            offset += bytes.len() as u64;
            let percent = percent + 50 * offset.min(self.size) / self.size;
            self.input.terminal.progress(&format!("Reading {} MB: {percent}%", self.size / 1_000_000));
        }
        Ok(())
    }

    /// The lines that start at `offset`: a part's worth, or more if the first is longer than that. Of a line that
    /// is past the limit, there is enough for the reader to refuse it.
    fn whole_lines(&self, offset: u64) -> Result<Vec<u8>> {
        let mut length = PART_BYTES;
        loop {
            let mut bytes = self.input.part(self.file, offset, length)?;
            if bytes.len() < length {
                return Ok(bytes);
            }
            // A CR at the very end may be half of a CRLF.
            let whole = bytes.strip_suffix(b"\r").unwrap_or(&bytes);
            if let Some(last) = whole.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
                bytes.truncate(last + 1);
                return Ok(bytes);
            }
            if length > MAX_ENTRY_BYTES {
                return Ok(bytes);
            }
            length = (length * 4).min(MAX_ENTRY_BYTES + 2);
        }
    }
}
