//! What scripts have done to files, in code mode. The host logs a script's own calls, but leaves them out of every
//! history that it loads.

use serde::{Deserialize, Serialize};
use transcript::tools::{Access, Call};
use transcript::{Entry, Message};

const MEMORY: usize = 48;

/// One thing that a script did to a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScriptedAccess {
    /// The time of the message that ran the script, and the call's place in it. The host rewrites ids for some providers.
    pub(crate) call: (Option<i64>, usize),
    pub(crate) path: String,
    pub(crate) access: Access,
}

/// The latest of them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scripts {
    /// The time and the call ids of the agent's last message.
    running: (Option<i64>, Vec<String>),
    pub(crate) accesses: Vec<ScriptedAccess>,
}

impl Scripts {
    /// Takes in the next entry of the live branch.
    pub fn fold(&mut self, entry: &Entry) {
        match entry.message() {
            Some(Message::Assistant(assistant)) => {
                self.running = (entry.time, assistant.calls().map(|call| call.id.clone()).collect());
            }
            Some(Message::Nested(nested)) if !nested.result.is_error => {
                let (time, ids) = &self.running;
                let (place, call) =
                    (ids.iter().position(|id| *id == nested.parent_id), Call::new(&nested.call, 0));
                if let Some((place, (path, access))) = place.zip(call.file_access()) {
                    self.accesses.push(ScriptedAccess {
                        call: (*time, place),
                        path: path.to_owned(),
                        access,
                    });
                    self.accesses.drain(..self.accesses.len().saturating_sub(MEMORY));
                }
            }
            _ => {}
        }
    }
}
