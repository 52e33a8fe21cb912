//! The host's log, and a session's last fault.

use std::fmt;

use context::Trigger;
use text::grouped;

/// Something that happened in a session, and is worth a line of the log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// These triggers have fired.
    Triggered(Vec<Trigger>),
    /// A boundary was written.
    Cut {
        /// A trigger's name, `ceiling`, or the host's word for its request.
        reason: String,
        /// The size of a request before it.
        tokens_before: u32,
        /// And after.
        tokens_after: u32,
    },
    /// The editor's answer was taken in.
    Edited {
        /// How many of its lines passed the check.
        accepted: u32,
        /// How many did not.
        dropped: u32,
    },
    /// A call of the editor's changed nothing.
    EditorFailed {
        /// Why.
        reason: String,
        /// Whether so many have failed that it pauses.
        is_paused: bool,
    },
    /// Anything else.
    Other(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Triggered(triggers) => {
                let names: Vec<&str> = triggers.iter().map(|trigger| trigger.name()).collect();
                write!(f, "trigger: {}", names.join(", "))
            }
            Self::Cut { reason, tokens_before, tokens_after } => {
                write!(f, "cut ({reason}): {} → {} tokens", grouped(*tokens_before), grouped(*tokens_after))
            }
            Self::Edited { accepted, dropped } => {
                write!(f, "editor: {accepted} lines accepted, {dropped} dropped")
            }
            Self::EditorFailed { reason, is_paused } => {
                write!(
                    f,
                    "the editor failed, and {}: {reason}",
                    if *is_paused { "pauses" } else { "will try again" }
                )
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// Where the events of one session are told.
pub trait Log {
    /// Writes a line.
    fn notice(&self, notice: &Notice);
    /// Tells of something that went wrong but stopped nothing. It becomes the session's last fault.
    fn fault(&self, reason: &str);
    /// Forgets the last fault, of which the owner is being told.
    fn clear_fault(&self);
}
