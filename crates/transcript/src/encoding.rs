//! Tells how a file is stored from its first bytes.

use std::borrow::Cow;

/// A way of storing text that is named rather than read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("it is {0}")]
pub struct Encoded(&'static str);

const UTF32: Encoded = Encoded("UTF-32; save it as UTF-8");
const MISREAD: Encoded = Encoded("UTF-16 or binary data that was decoded as UTF-8; convert the file first");

/// The text of a file as UTF-8, which may still hold bad bytes. UTF-16 is converted.
///
/// ```
/// assert_eq!(*session_index_transcript::to_utf8(b"h\0i\0")?, *b"hi");
/// # Ok::<(), session_index_transcript::Encoded>(())
/// ```
///
/// # Errors
///
/// Fails if the file is compressed, a database or UTF-32.
pub fn to_utf8(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Encoded> {
    let Some(unit) = utf16_unit(bytes)? else { return Ok(Cow::Borrowed(bytes)) };
    let chars = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
    let text: String = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    Ok(Cow::Owned(text.into_bytes()))
}

/// Checks text that a caller decoded from a file.
///
/// # Errors
///
/// Fails if the file was not UTF-8 text, so that decoding it as such has garbled it.
pub fn check_decoded(text: &str) -> Result<(), Encoded> {
    let is_garbled = ["\u{fffd}\u{fffd}", "\x1f\u{fffd}"].iter().any(|start| text.starts_with(start));
    if is_garbled || utf16_unit(text.as_bytes())?.is_some() { Err(MISREAD) } else { Ok(()) }
}

type Unit = fn([u8; 2]) -> u16;

/// How to read a code unit, if the file is UTF-16. Without a byte order mark, the zero half of ASCII shows it.
fn utf16_unit(bytes: &[u8]) -> Result<Option<Unit>, Encoded> {
    match bytes {
        [0x1f, 0x8b, ..] => Err(Encoded("gzip-compressed; unpack it first")),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Err(Encoded("Zstandard-compressed; unpack it first")),
        [b'P', b'K', 3, 4, ..] => Err(Encoded("a zip archive; unpack it first")),
        _ if bytes.starts_with(b"SQLite format 3\0") => {
            Err(Encoded("an SQLite database; export the session as JSONL"))
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(UTF32),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Ok(Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Ok(Some(u16::from_be_bytes)),
        _ => Ok(None),
    }
}
