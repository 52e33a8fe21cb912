//! One pass finds the hints that no secret can do without, and a bounded stretch is read around each.

use std::ops::Range;
use std::sync::LazyLock;

use super::scan::Hint;
use super::{login, named, shape};
use crate::finder::{Finder, Occurrence};

/// What stands in a secret's place.
pub(super) const MASK: &str = "[secret]";
/// A mask shortens the text, which can bring a further value within reach of its hint.
const PASSES: usize = 4;

/// Finds the secret that a hint points to.
type Reader = fn(&Hint) -> Option<Range<usize>>;

/// Lists of hints, each with its reader.
const HINTS: &[(&str, Reader)] = &[
    (shape::PREFIXES, shape::prefixed),
    ("AA", shape::telegram_token),
    ("-----BEGIN", shape::pem_block),
    (shape::WEBHOOKS, shape::webhook),
    (named::NAMES, named::secret),
    ("password senha", named::password_before),
    ("://", login::in_url),
    ("-u --user", login::after_user_flag),
    (login::PROGRAMS, login::after_password_flag),
];

/// The text with every credential replaced by `[secret]`.
pub fn mask(text: &str) -> String {
    let Some(mut masked) = mask_once(text) else { return text.to_owned() };
    for _ in 1..PASSES {
        let Some(again) = mask_once(&masked) else { break };
        masked = again;
    }
    masked
}

/// Masks a value whose name is kept apart from it, and may be all that shows it to be a secret.
pub fn mask_value(name: &str, value: &str) -> String {
    let lead = format!("{name}: ");
    mask(&format!("{lead}{value}")).strip_prefix(&lead).map_or_else(|| mask(value), str::to_owned)
}

/// `None` if there is nothing to mask.
fn mask_once(text: &str) -> Option<String> {
    static FINDER: LazyLock<(Finder, Vec<Reader>)> = LazyLock::new(|| {
        let (mut hints, mut readers) = (Vec::new(), Vec::new());
        for &(list, reader) in HINTS {
            for hint in list.split(' ') {
                hints.push(hint.to_ascii_lowercase());
                readers.push(reader);
            }
        }
        (Finder::new(&hints), readers)
    });
    let (finder, readers) = &*FINDER;
    let lower = text.to_ascii_lowercase();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for Occurrence { index, span: Range { start, end } } in finder.find(&lower) {
        // No hint is read inside a secret, so a long one is gone through once.
        if !spans.last().is_some_and(|last| last.start < end && end <= last.end) {
            let Some(span) = readers[index](&Hint { text, lower: &lower, start, end }) else { continue };
            // A secret is near its hint, so its place is at the end of the list or close to it.
            spans.insert(spans.partition_point(|earlier| earlier.start <= span.start), span);
        }
    }
    if spans.is_empty() {
        return None;
    }

    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for span in spans {
        if span.start >= copied {
            masked.extend([&text[copied..span.start], MASK]);
        }
        copied = copied.max(span.end);
    }
    Some(masked + &text[copied..])
}
