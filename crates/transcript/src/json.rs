//! Reads the JSON text of one entry.

use crate::entry::{Entry, Kind};
use crate::problem::Flaw;
use crate::record::Decoded;

/// The entry, and what is wrong with it if it can be read all the same.
///
/// It parses as JavaScript would: tool output that was cut in mid-character leaves lone surrogates, which
/// `serde_json` refuses.
pub(crate) fn entry(json: &str) -> Result<(Entry, Option<Flaw>), Flaw> {
    let decoded = serde_json::from_str(json).or_else(|_| serde_json::from_str(&mend_surrogates(json)));
    match decoded.map_err(|error| flaw_of(&error))? {
        Decoded { entry, .. } if entry.kind == Kind::Foreign => Err(Flaw::Foreign),
        Decoded { entry, has_unknown_role: true } => Ok((entry, Some(Flaw::UnknownRole))),
        Decoded { entry, .. } => Ok((entry, None)),
    }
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
