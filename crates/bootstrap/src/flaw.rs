//! Why a file's bytes are not Markdown that can be rewritten safely.

use serde::{Serialize, Serializer};
use text::encoding::{self, NotText};

/// Two hundred times what the host injects of a file.
const MAX_BYTES: usize = 4 << 20;

/// What is wrong with how a file is stored, and what to do about it. It reads on from the file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FileFlaw {
    /// It is too big.
    #[error("is over the limit of {} MiB (split it by hand)", MAX_BYTES >> 20)]
    TooBig,
    /// It is compressed.
    #[error("is gzip-compressed (unpack it)")]
    Gzip,
    /// It is UTF-16.
    #[error("is UTF-16, which the host misreads (save it as UTF-8)")]
    Utf16,
    /// It has a zero byte, first on this line.
    #[error("has zero bytes on line {0}, from a crash or from UTF-16 (remove them, or save it as UTF-8)")]
    Zeros(usize),
    /// It has a byte that is not UTF-8, first on this line.
    #[error("is not UTF-8 text on line {0} (save it as UTF-8)")]
    NotUtf8(usize),
    /// Its lines end in a carriage return alone.
    #[error("has lines that end in CR alone (save it with LF or CRLF)")]
    CarriageReturns,
}

impl Serialize for FileFlaw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A file's text, if writing it back in pieces cannot harm it.
pub(crate) fn sound_text(bytes: &[u8]) -> Result<&str, FileFlaw> {
    let line_at = |offset: usize| bytes[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
    if bytes.len() > MAX_BYTES {
        return Err(FileFlaw::TooBig);
    }
    // The host reads nothing but UTF-8. What else the file may be matters only to the message.
    let text = str::from_utf8(bytes).map_err(|error| match encoding::decode(bytes) {
        Err(NotText::Gzip) => FileFlaw::Gzip,
        Ok(file) if file.is_utf16 => FileFlaw::Utf16,
        _ => FileFlaw::NotUtf8(line_at(error.valid_up_to())),
    })?;
    match text.find('\0') {
        Some(offset) => Err(FileFlaw::Zeros(line_at(offset))),
        None if text.trim_end().contains('\r') && !text.trim_end().contains('\n') => {
            Err(FileFlaw::CarriageReturns)
        }
        None => Ok(text),
    }
}
