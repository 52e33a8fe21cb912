//! The files that an open task is using: its skill, and what it is editing.

use std::ops::Range;

use transcript::{Entry, Message};

use transcript::size;
use transcript::tools::Call;
use transcript::tools::{Access, is_same_file, is_skill};

/// A call whose traffic holds a file's content, and so is kept whole.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct HeldFile {
    /// The position of the message that makes the call.
    pub(crate) index: usize,
    pub(crate) call_id: String,
    pub(crate) path: String,
    tokens: u32,
}

/// The latest copy in `range` of the latest skill and of each file changed from position `recent` on, as
/// far as they fit `room` tokens.
pub(crate) fn of(entries: &[Entry], range: Range<usize>, recent: usize, mut room: u32) -> Vec<HeldFile> {
    if room == 0 {
        return Vec::new();
    }
    let (mut copies, mut wanted): (Vec<HeldFile>, Vec<String>) = (Vec::new(), Vec::new());
    for index in range.clone().rev() {
        let Some(Message::Assistant(assistant)) = entries[index].message() else { continue };
        for call in assistant.calls() {
            let short = Call::new(call, 0);
            let Some((path, access)) = short.file_access() else { continue };
            if access != Access::Read && index >= recent {
                wanted.push(path.to_owned());
            }
            let result =
                entries[index..range.end].iter().filter_map(Entry::message).find_map(
                    |message| match message {
                        Message::ToolResult(result) if result.call_id == call.id => {
                            Some((result.is_error, size::of(message)))
                        }
                        _ => None,
                    },
                );
            if let Some((false, tokens)) = result.filter(|_| access != Access::Edit) {
                let tokens = tokens + size::of_arguments(&call.arguments);
                copies.push(HeldFile { index, call_id: call.id.clone(), path: path.to_owned(), tokens });
            }
        }
    }

    let skill = copies.iter().find(|copy| is_skill(&copy.path));
    let edited = wanted.iter().filter_map(|path| copies.iter().find(|copy| is_same_file(&copy.path, path)));
    let mut held: Vec<HeldFile> = Vec::new();
    for copy in skill.into_iter().chain(edited) {
        if copy.tokens <= room && !held.contains(copy) {
            room -= copy.tokens;
            held.push(copy.clone());
        }
    }
    held
}
