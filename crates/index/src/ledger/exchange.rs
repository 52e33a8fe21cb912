//! The exchange in progress: a prompt, and the work done for it so far.

use serde::{Deserialize, Serialize};
use talk::Stretch;
use transcript::Origin;

use super::Speaker;

/// What is remembered of an exchange until its closing reply settles it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exchange {
    pub(crate) origin: Origin,
    pub(crate) speaker: Speaker,
    /// The message that opened it.
    pub(crate) at: u32,
    pub(crate) prompt: Vec<Stretch>,
    /// The files that came with it.
    pub(crate) attachments: Vec<String>,
    /// The message that opened the last exchange with a person.
    pub(crate) follows: u32,
    /// Whether the prompt was sent as a reply to a particular message.
    pub(crate) is_threaded: bool,
    /// How many tool calls have returned.
    pub(crate) calls: u32,
    /// Whether a call that does more than look has succeeded, and whether the last such call failed.
    pub(crate) acted: bool,
    pub(crate) ended_badly: bool,
    /// Whether a file was written.
    pub(crate) wrote: bool,
    /// The side effects that succeeded.
    pub(crate) side_effects: Vec<SideEffect>,
    /// The agent's first and latest remarks between tool calls.
    pub(crate) first_remark: Option<Remark>,
    pub(crate) last_remark: Option<Remark>,
    /// What it last told the person through a tool, in place of a reply.
    pub(crate) speech: Option<Remark>,
    /// Whether it went on working after that.
    pub(crate) has_gone_on: bool,
}

/// How an exchange ended.
pub(crate) enum Ending {
    Reply(Remark),
    /// The agent finished, and chose to say nothing.
    Silence,
    /// It had not finished.
    CutOff,
}

/// A side effect that succeeded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SideEffect {
    /// The call and its result, in a line.
    pub(crate) line: String,
    /// The recipient, name or id by which it is known.
    pub(crate) marks: Vec<String>,
    pub(crate) at: u32,
}

/// Something that the agent said, and in which message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub(crate) text: String,
    pub(crate) at: u32,
}

impl Exchange {
    /// Whether it took enough calls to be a piece of work, in which a failure or two is normal.
    pub(crate) fn is_long(&self) -> bool {
        self.calls >= 8
    }

    /// Whether a person's words opened it.
    pub(crate) fn is_personal(&self) -> bool {
        self.origin == Origin::Person && self.at > 0
    }
}
