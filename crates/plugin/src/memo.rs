//! What was last made of some short texts, so that one which has not changed is not worked through again.
//!
//! Each event of a turn reads the same few records. The parsing is quick, but V8 drops the module's compiled code
//! whenever a worker of the host's collects its garbage, and the parsers are most of what it would compile anew.

use std::any::Any;
use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Enough for a handful of chats that are busy at once.
const MOST: usize = 96;
const TEXT_BYTES: usize = 32_000;

thread_local! {
    /// The last used comes last.
    static RECENT: RefCell<Vec<(String, Box<dyn Any>)>> = const { RefCell::new(Vec::new()) };
}

/// What `make` gives, which must depend on nothing but the text and its own type.
pub(crate) fn of<T: Clone + 'static, E>(text: &str, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let value = take(text).map_or_else(make, Ok)?;
    keep(text, &value);
    Ok(value)
}

/// Reads JSON.
pub(crate) fn parse<T: DeserializeOwned + Clone + 'static>(json: &str) -> serde_json::Result<T> {
    of(json, || parse_anew(json))
}

/// It is kept out of line, so that it is compiled only when it is called.
#[inline(never)]
pub(crate) fn parse_anew<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json)
}

/// Writes JSON that is soon to be [read](parse) again.
pub(crate) fn print<T: Serialize + DeserializeOwned + Clone + 'static>(value: &T) -> String {
    let json = print_once(value);
    debug_assert!(serde_json::from_str::<T>(&json).is_ok(), "another process could not read {json}");
    keep(&json, value);
    json
}

/// Writes JSON that is not worth remembering.
pub(crate) fn print_once(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our values have plain keys and no failing serializers")
}

/// Takes out what was made of a text.
pub(crate) fn take<T: 'static>(text: &str) -> Option<T> {
    Some(*remove(text, <dyn Any>::is::<T>)?.downcast().ok()?)
}

/// Remembers what was made of a text.
pub(crate) fn keep<T: Clone + 'static>(text: &str, value: &T) {
    if text.len() <= TEXT_BYTES {
        remove(text, <dyn Any>::is::<T>);
        push(text, Box::new(value.clone()));
    }
}

fn remove(text: &str, is_wanted: fn(&dyn Any) -> bool) -> Option<Box<dyn Any>> {
    RECENT.with_borrow_mut(|recent| {
        let place = recent.iter().rposition(|(known, value)| known == text && is_wanted(&**value))?;
        Some(recent.remove(place).1)
    })
}

fn push(text: &str, value: Box<dyn Any>) {
    RECENT.with_borrow_mut(|recent| {
        recent.drain(..recent.len().saturating_sub(MOST - 1));
        recent.push((text.to_owned(), value));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn made(text: &str, value: usize) -> usize {
        of(text, || Ok::<_, ()>(value)).unwrap()
    }

    #[test]
    fn a_text_is_worked_through_once_for_each_type() {
        assert_eq!([made("a", 1), made("a", 2), made("b", 3)], [1, 1, 3]);
        assert_eq!(of("a", || Ok::<_, ()>("other")), Ok("other"));
    }

    #[test]
    fn what_is_long_or_long_unused_is_not_kept() {
        let long = "x".repeat(TEXT_BYTES + 1);
        assert_eq!([made(&long, 1), made(&long, 2)], [1, 2]);
        made("unused", 1);
        for count in 0..MOST {
            made(&count.to_string(), count);
            assert_eq!(made("used", count), 0);
        }
        assert_eq!(made("unused", 2), 2);
    }
}
