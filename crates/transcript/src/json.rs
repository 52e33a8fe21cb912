//! Reads the JSON text of one entry.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::entry::{Entry, Kind, Link};
use crate::problem::Flaw;
use crate::record::Decoded;

/// Reads what `JSON.stringify` wrote.
///
/// # Errors
///
/// Fails if the text is not JSON of that type.
pub fn from_script<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    as_javascript(json, |json| serde_json::from_str(json))
}

impl Entry {
    /// One that the host has handed over. Its depth has no bound here, since its fields have their own.
    pub fn from_script(json: &str) -> Self {
        let read = |json: &str| {
            let mut reader = serde_json::Deserializer::from_str(json);
            reader.disable_recursion_limit();
            Decoded::deserialize(&mut reader)
        };
        as_javascript(json, read).map_or_else(|_| Self::FOREIGN, |decoded| decoded.entry)
    }

    /// What stands for a value that is no entry.
    pub const FOREIGN: Self = Self {
        id: None,
        link: Link::Implied,
        time: None,
        stored: None,
        is_redacted: false,
        kind: Kind::Foreign,
    };
}

/// Reads a value of a file's.
pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Flaw> {
    from_script(json).map_err(|error| flaw_of(&error))
}

/// The entry, and what is wrong with it if it can be read all the same.
pub(crate) fn entry(json: &str) -> Result<(Entry, Option<Flaw>), Flaw> {
    let Decoded { entry, flaw } = parse(json)?;
    if entry.kind == Kind::Foreign { Err(Flaw::Foreign) } else { Ok((entry, flaw)) }
}

/// Tool output that was cut in mid-character leaves lone surrogates, which `serde_json` refuses and JavaScript does not.
fn as_javascript<T>(json: &str, read: fn(&str) -> serde_json::Result<T>) -> serde_json::Result<T> {
    read(json).or_else(|_| read(&mend_surrogates(json)))
}

fn flaw_of(error: &serde_json::Error) -> Flaw {
    if error.is_eof() {
        Flaw::Torn
    } else if error.to_string().starts_with("recursion limit") {
        Flaw::TooDeep
    } else {
        Flaw::NotJson
    }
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
