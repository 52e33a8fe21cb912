//! The files that an open task is using: its skill, and what it is editing.

use std::ops::Range;

use transcript::tools::{Access, Call, is_same_file, is_skill};
use transcript::{Entry, Message, ToolCall, size};

use crate::mark::Allowance;
use crate::scripts::ScriptedAccess;

/// A call whose traffic holds a file's content, and so is kept whole.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct HeldFile {
    /// The position of the message that makes the call.
    pub(crate) index: usize,
    pub(crate) call_id: String,
    pub(crate) path: String,
    tokens: u32,
}

/// What each of a message's calls does to files, by itself or by its script.
fn accesses<'a>(entry: &'a Entry, scripted: &[ScriptedAccess]) -> Vec<(&'a ToolCall, String, Access)> {
    let Some(Message::Assistant(assistant)) = entry.message() else { return Vec::new() };
    let mut found = Vec::new();
    for (place, call) in assistant.calls().enumerate() {
        found.extend(Call::new(call, 0).file_access().map(|(path, access)| (call, path.to_owned(), access)));
        let inner = scripted.iter().filter(|inner| inner.call == (entry.time, place));
        found.extend(inner.map(|inner| (call, inner.path.clone(), inner.access)));
    }
    found
}

/// The latest copy in `range` of the latest skill and of each file changed from position `recent` on, as
/// far as they fit the allowance.
pub(crate) fn of(
    entries: &[Entry],
    range: Range<usize>,
    recent: usize,
    allowance: &Allowance,
) -> Vec<HeldFile> {
    let mut room = allowance.files;
    if room == 0 {
        return Vec::new();
    }
    let (mut copies, mut wanted): (Vec<HeldFile>, Vec<String>) = (Vec::new(), Vec::new());
    for index in range.clone().rev() {
        for (call, path, access) in accesses(&entries[index], &allowance.scripted) {
            if access != Access::Read && index >= recent {
                wanted.push(path.clone());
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
                copies.push(HeldFile { index, call_id: call.id.clone(), path, tokens });
            }
        }
    }

    let skill = copies.iter().find(|copy| is_skill(&copy.path));
    let edited = wanted.iter().filter_map(|path| copies.iter().find(|copy| is_same_file(&copy.path, path)));
    let mut held: Vec<HeldFile> = Vec::new();
    for copy in skill.into_iter().chain(edited) {
        // One script may hold several files.
        let is_paid = held.iter().any(|held| (held.index, &held.call_id) == (copy.index, &copy.call_id));
        let tokens = if is_paid { 0 } else { copy.tokens };
        if tokens <= room && !held.contains(copy) {
            room -= tokens;
            held.push(copy.clone());
        }
    }
    held
}
