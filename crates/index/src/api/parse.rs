//! From an index's text to its model.

use std::fmt;

use ilang::Index;
use serde::Serialize;

use super::{Error, MAX_INDEX_BYTES};

/// The indexes in a text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parsed {
    /// Their canonical form.
    pub text: String,
    /// The same, as data.
    pub indexes: Vec<Index>,
    /// What could not be read. Empty unless an index is damaged.
    pub diagnostics: Vec<Damage>,
}

/// A place in an index that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Damage {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// Reads the indexes in a text, which may stand in a code fence or amid prose.
///
/// ```
/// let parsed = session_index_index::parse("::PROJECT_INDEX{ ::GOAL{primary:ship it} }")?;
/// assert_eq!(parsed.text, "::PROJECT_INDEX{\n::GOAL{primary:ship it}\n}");
/// # Ok::<(), session_index_index::Error>(())
/// ```
///
/// # Errors
///
/// Fails if there is no index, or the text is over 1 MiB. A damaged one yields its readable items, with diagnostics.
pub fn parse(text: &str) -> Result<Parsed, Error> {
    if text.len() > MAX_INDEX_BYTES {
        return Err(Error::TooBig);
    }
    let ilang::Reading { indexes, diagnostics } = ilang::read(text);
    if indexes.is_empty() {
        return Err(why_no_index(text));
    }
    let diagnostics = diagnostics.into_iter().map(|found| Damage {
        line: found.line,
        column: found.column,
        message: found.message,
    });
    let text = indexes.iter().map(Index::to_string).collect::<Vec<_>>().join("\n");
    Ok(Parsed { text, indexes, diagnostics: diagnostics.collect() })
}

fn why_no_index(text: &str) -> Error {
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        Error::Empty
    } else if text.bytes().all(|byte| byte == 0) {
        Error::Zeros
    } else {
        text::encoding::why_unreadable(text).map_or(Error::NoIndex, Error::NotText)
    }
}

/// The text of a file that holds an index. Windows PowerShell's `>` writes UTF-16, so that is read too.
///
/// # Errors
///
/// Fails if the file is not text, or is over 1 MiB.
pub fn index_text(bytes: &[u8]) -> Result<String, Error> {
    let file = text::encoding::decode(bytes)?;
    if file.text.len() > MAX_INDEX_BYTES {
        return Err(Error::TooBig);
    }
    if let Some(cause) = text::encoding::why_unreadable(&file.text)
        && ilang::read(&file.text).indexes.is_empty()
    {
        return Err(cause.into());
    }
    let bad_byte = file.text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| file.has_bad_bytes);
    let sound = match bad_byte {
        None => &file.text,
        // A tear may fall inside a character, and the reader will report the tear.
        Some((before, after)) if after.bytes().all(|byte| byte == 0) => before,
        Some((before, _)) => return Err(Error::NotUtf8(before.matches('\n').count() + 1)),
    };
    // The mark is kept, so that a file can be written back with it.
    Ok(format!("{}{sound}", if file.has_mark { "\u{feff}" } else { "" }))
}
