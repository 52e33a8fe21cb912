//! Turns a file's bytes into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use infer::archive;

/// What a file is, where that keeps it from being read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message explains its case")]
pub enum NotText {
    #[error("it is gzip-compressed; unpack it first")]
    Gzip,
    #[error("it is Zstandard-compressed; unpack it first")]
    Zstandard,
    #[error("it is a zip archive; unpack it first")]
    Zip,
    #[error("it is an SQLite database; export the session as JSONL")]
    Sqlite,
    #[error(
        "it has zero bytes, so it may be binary data, UTF-32, or UTF-16 that has no byte order mark or was \
         decoded as UTF-8; save it as UTF-8"
    )]
    ZeroBytes,
}

/// A file's content.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileText<'a> {
    /// The text, without a byte order mark, and with U+FFFD for whatever could not be decoded.
    pub text: Cow<'a, str>,
    /// Whether the file starts with a byte order mark.
    pub has_mark: bool,
    /// Whether that mark says UTF-16.
    pub is_utf16: bool,
    /// Whether it was read as UTF-8, and has bytes that are not.
    pub has_bad_bytes: bool,
}

/// Reads UTF-8, or UTF-16 after a byte order mark.
///
/// ```
/// use session_index_text::encoding::{NotText, decode};
///
/// assert_eq!(decode(b"\xff\xfeh\0i\0")?.text, "hi");
/// assert_eq!(decode(b"SQLite format 3\0"), Err(NotText::Sqlite));
/// assert_eq!(decode(b"SQLite notes")?.text, "SQLite notes");
/// # Ok::<(), NotText>(())
/// ```
///
/// # Errors
///
/// Fails if the file is compressed or a database.
pub fn decode(bytes: &[u8]) -> Result<FileText<'_>, NotText> {
    let (text, encoding, is_lossy) = UTF_8.decode(bytes);
    // Sound text may start with the letters of a signature.
    if let Some(container) = container(bytes).filter(|_| is_lossy || text.contains('\0')) {
        return Err(container);
    }
    let (has_mark, is_utf16) = (Encoding::for_bom(bytes).is_some(), encoding != UTF_8);
    Ok(FileText { text, has_mark, is_utf16, has_bad_bytes: is_lossy && !is_utf16 })
}

/// The likely cause, if a reader found nothing in a text and zero bytes stand amid it. Those at its end are
/// a crash's.
pub fn why_unreadable(text: &str) -> Option<NotText> {
    text.trim_end_matches('\0').contains('\0').then_some(NotText::ZeroBytes)
}

fn container(bytes: &[u8]) -> Option<NotText> {
    let kinds = [
        (archive::is_gz(bytes), NotText::Gzip),
        (archive::is_zst(bytes), NotText::Zstandard),
        (archive::is_zip(bytes), NotText::Zip),
        (archive::is_sqlite(bytes), NotText::Sqlite),
    ];
    kinds.into_iter().find_map(|(is_it, kind)| is_it.then_some(kind))
}
