//! The host is about to send the history to the model.

use context::{Overlay, Slot};
use ports::{Messages, Result};
use serde::Serialize;
use transcript::{Entry, Forgotten};

use super::redact;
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
    let (mut slots, tokens) = lay_out(&chat, &turn, &forgotten, messages)?;
    let tokens = tokens.unwrap_or(turn.presentation.history);
    let epoch = format!("{:x}-{}", turn.presentation.epoch(), forgotten.tombstones.len());
    // A runtime that keeps a thread is not sent our history again.
    let placed = (!runtime.retouches_log)
        .then(|| remind::place(&chat, &mut turn, messages, &mut slots, &epoch, prompt));
    let reminder = placed.and_then(|placed| chat.tolerate(placed)?);
    Ok(Assembled { slots, tokens, reminder, prompt: crate::prompt::text(!runtime.lacks_recall), epoch })
}

/// The slots and the history's tokens, where they are not what the host and the turn already have.
fn lay_out(
    chat: &Chat,
    turn: &TurnState,
    forgotten: &Forgotten,
    messages: &dyn Messages,
) -> Result<(Option<Vec<Slot>>, Option<u32>)> {
    let presentation = &turn.presentation;
    let is_laid_out =
        !matches!(presentation.overlay, Some(Overlay::Heartbeat(_))) && messages.are_slimmed()?;
    let is_redacted = forgotten.tombstones.is_empty()
        || (turn.assembled > 0 && turn.tombstones == forgotten.tombstones.len());
    if is_laid_out && is_redacted {
        return Ok((None, None));
    }
    let suspects = forgotten.horizon().map(|(time, words)| messages.all_later_and_without(time, words));
    let first = take_until(messages, suspects.unwrap_or_default(), |first| presentation.ends_within(first))?;

    let (mut slots, tokens) = presentation.show(&first, &chat.settings.policy, chat.window()).unzip();
    if suspects.is_some() {
        let shown = slots.unwrap_or_else(|| (0..first.len()).map(|index| Slot::Keep { index }).collect());
        slots = Some(shown.into_iter().map(|slot| redact::slot(slot, &first, forgotten)).collect());
    }
    if let Some(slots) = &mut slots {
        slots.push(Slot::Rest { index: first.len() });
    }
    Ok((slots, tokens))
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

/// Takes messages in growing numbers, until the rest can stay as they are.
fn take_until(
    messages: &dyn Messages,
    least: usize,
    suffice: impl Fn(&[Entry]) -> bool,
) -> Result<Vec<Entry>> {
    let (count, mut first) = (messages.count(), messages.slice(0..1)?);
    while first.len() < count && (first.len() < least || !suffice(&first)) {
        first.extend(messages.slice(first.len()..least.max(first.len() + 1 + first.len() / 4))?);
    }
    Ok(first)
}
