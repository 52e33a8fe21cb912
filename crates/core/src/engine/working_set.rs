//! The files that an open task is using: its skill, and what it is editing.

use std::ops::Range;

use transcript::{Entry, Message};

use super::size;
use super::tail::message;
use super::touch::{self, Touch};
use crate::tools::Call;

/// A call whose traffic holds a file's content, and so is kept whole.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Held {
    /// The position of the message that makes the call.
    pub(crate) index: usize,
    pub(crate) call_id: String,
    pub(crate) path: String,
    tokens: u32,
}

/// The latest copy in `range` of the latest skill and of each file changed from position `recent` on, as
/// far as they fit `room` tokens.
pub(crate) fn of(entries: &[Entry], range: Range<usize>, recent: usize, mut room: u32) -> Vec<Held> {
    if room == 0 {
        return Vec::new();
    }
    let (mut copies, mut wanted): (Vec<Held>, Vec<String>) = (Vec::new(), Vec::new());
    for index in range.clone().rev() {
        let Some(Message::Assistant(assistant)) = message(&entries[index]) else { continue };
        for call in assistant.calls() {
            let short = Call::new(call, 0);
            let Some((path, touch)) = touch::of(&short) else { continue };
            if touch != Touch::Read && index >= recent {
                wanted.push(path.to_owned());
            }
            let result =
                entries[index..range.end].iter().filter_map(message).find_map(|message| match message {
                    Message::ToolResult(result) if result.call_id == call.id => {
                        Some((result.is_error, size::of(message)))
                    }
                    _ => None,
                });
            if let Some((false, tokens)) = result.filter(|_| touch != Touch::Edit) {
                let tokens = tokens + size::of_arguments(&call.arguments);
                copies.push(Held { index, call_id: call.id.clone(), path: path.to_owned(), tokens });
            }
        }
    }

    let skill = copies.iter().find(|copy| copy.path.ends_with("SKILL.md"));
    let edited =
        wanted.iter().filter_map(|path| copies.iter().find(|copy| touch::is_same_file(&copy.path, path)));
    let mut held: Vec<Held> = Vec::new();
    for copy in skill.into_iter().chain(edited) {
        if copy.tokens <= room && !held.contains(copy) {
            room -= copy.tokens;
            held.push(copy.clone());
        }
    }
    held
}
