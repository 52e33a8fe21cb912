//! The host is about to send the history to the model.

use context::Slot;
use ports::{Messages, Result};
use serde::Serialize;
use transcript::Entry;

use super::redact;
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{TurnState, forgotten};

/// What the agent is told of the index. It never changes, since it precedes the whole history.
pub const PROMPT: &str = include_str!("../../../../plugin-manifest/system-prompt.md");

/// Messages are taken in growing numbers, until the rest can stay as they are.
const BATCHES: [usize; 4] = [1, 24, 192, usize::MAX];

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
}

/// The host calls this several times in a turn, each time with what the last call returned.
pub fn assemble(host: Host, messages: &dyn Messages) -> Result<Assembled> {
    // What was forgotten stays out even where no turn could be started.
    let (turn, chat) = match Chat::of(host) {
        Ok(chat) => (TurnState::load(&chat), chat),
        Err(fault) => {
            host.log.fault(&fault.0);
            (TurnState::default(), Chat::with_defaults(host))
        }
    };
    let (presentation, forgotten) = (turn.presentation, forgotten::load(&chat).unwrap_or(turn.forgotten));
    let has_forgotten = !forgotten.tombstones.is_empty();
    let first = take_until(messages, |first| !has_forgotten && presentation.ends_within(first))?;

    let (mut slots, tokens) = presentation.show(&first, &chat.settings.policy, chat.window()).unzip();
    if has_forgotten {
        let shown = slots.unwrap_or_else(|| (0..first.len()).map(|index| Slot::Keep { index }).collect());
        slots = Some(shown.into_iter().map(|slot| redact::slot(slot, &first, &forgotten)).collect());
    }
    if let Some(slots) = &mut slots {
        slots.push(Slot::Rest { index: first.len() });
    }
    Ok(Assembled {
        slots,
        tokens: tokens.unwrap_or(presentation.history),
        prompt: PROMPT.trim_end().to_owned(),
    })
}

fn take_until(messages: &dyn Messages, suffice: impl Fn(&[Entry]) -> bool) -> Result<Vec<Entry>> {
    let mut first = Vec::new();
    for end in BATCHES {
        if suffice(&first) {
            break;
        }
        first.extend(messages.slice(first.len()..end)?);
        if first.len() < end {
            break;
        }
    }
    Ok(first)
}
