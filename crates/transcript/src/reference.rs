//! The names, such as `r758e0b1b48`, by which a stub points to the text that it stands for.
//!
//! The archive stores them, so they must stay the same in every release.

const HEX_DIGITS: usize = 10;

/// The reference of a message.
///
/// The messages that the host assembles have no ids, their call ids are rewritten, and a long result may have
/// lost its middle. Their time and their first bytes are what they share with the stored ones.
pub fn of_message(time: Option<i64>, name: &str, text: &str) -> String {
    let time = time.unwrap_or_default().to_le_bytes();
    of_bytes(&[&time, name.as_bytes(), text::head(text, 1500).as_bytes()].concat())
}

/// The reference of an agent's message, which holds the arguments of its calls.
pub fn of_calls(time: Option<i64>) -> String {
    of_message(time, "", "")
}

/// The reference of a text that is in no message yet.
pub fn of_text(text: &str) -> String {
    of_bytes(text.as_bytes())
}

/// Whether a text has the form of a reference.
pub fn is_one(text: &str) -> bool {
    text.strip_prefix('r')
        .is_some_and(|hash| hash.len() == HEX_DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn of_bytes(identity: &[u8]) -> String {
    format!("r{:0HEX_DIGITS$x}", text::hash(identity) >> (64 - 4 * HEX_DIGITS))
}
