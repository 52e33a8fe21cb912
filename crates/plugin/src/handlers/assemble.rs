//! The host is about to send the history to the model.

use context::Slot;
use ports::{Messages, Result};
use serde::Serialize;

use super::layout;
use super::remind::{self, PendingReminder};
use super::turn::open_conversation;
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Progress, Runtime, TurnState, forgotten};

/// The history to send to the model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Assembled {
    /// Its messages. Absent if the host's are to go as they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slots: Option<Vec<Slot>>,
    /// Its size.
    pub tokens: u32,
    /// A constant addition to the system prompt.
    pub prompt: String,
    /// A runtime that keeps a thread of its own takes the history anew when this changes, and only then.
    pub epoch: String,
    /// Present if the prompt should be looked up before the history is sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reminder: Option<PendingReminder>,
}

/// The host calls this several times in a turn, each time with what the last call returned. The shim takes the
/// reminders out of that.
pub fn assemble(host: Host, messages: &dyn Messages, prompt: &str) -> Result<Assembled> {
    // What was forgotten stays out even where no turn could be started.
    let (mut turn, runtime, chat) = match Chat::of(host) {
        Ok(chat) => {
            let runtime = chat.tolerate(meet_tools(&chat)).unwrap_or_else(|| Runtime::load(&chat));
            (TurnState::load(&chat), runtime, chat)
        }
        Err(fault) => {
            host.log.fault(&fault.0);
            let chat = Chat::with_defaults(host);
            (TurnState::default(), Runtime::load(&chat), chat)
        }
    };
    let forgotten = forgotten::load_or_spare(&chat);
    let (mut slots, tokens) = layout::of(&chat, &turn, &forgotten, messages)?;
    let epoch = format!("{:x}-{}", turn.presentation.epoch(), forgotten.tombstones.len());
    // A runtime that keeps a thread is not sent our history again.
    let placed = (!runtime.retouches_log)
        .then(|| remind::place(&chat, &mut turn, messages, &mut slots, &epoch, prompt));
    let reminder = placed.and_then(|placed| chat.tolerate(placed)?);
    Ok(Assembled { slots, tokens, reminder, prompt: crate::prompt::text(!runtime.lacks_recall), epoch })
}

/// Only now does the host say which tools it offers. A conversation that has just opened is told of no others.
fn meet_tools(chat: &Chat) -> Result<Runtime> {
    if chat.is_scratch_copy() {
        return Ok(Runtime::default());
    }
    let (runtime, is_news) = Runtime::observe(chat);
    let mut turn = if is_news { TurnState::load(chat) } else { return Ok(runtime) };
    if turn.presentation.background.is_some() && !turn.is_ahead && !Progress::load(chat).meter.has_news {
        turn.presentation = TurnState::new(chat, &open_conversation(chat)?, turn.tombstones).presentation;
        turn.save(chat);
    }
    Ok(runtime)
}
