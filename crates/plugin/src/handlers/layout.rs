//! Lays out the history for a request: the summary, what the last cut kept, and nothing that was forgotten.
//!
//! That comes out the same in every turn until the next cut, so it is worked out once and then only checked.

use std::any::Any;
use std::rc::Rc;

use context::{Overlay, Presentation, Slot};
use ports::{Messages, Result};
use transcript::{Entry, Forgotten};

use super::redact;
use crate::chat::Chat;
use crate::memo;
use crate::store::TurnState;

/// The slots for the first messages of a history, with all that they depend on.
#[derive(Clone)]
struct Layout {
    slots: Option<Vec<Slot>>,
    presentation: Presentation,
    forgotten: Forgotten,
    /// How many messages were read.
    count: usize,
    likeness: Rc<dyn Any>,
}

/// The slots, unless the host's messages are to go as they are, and the history's tokens.
pub(super) fn of(
    chat: &Chat,
    turn: &TurnState,
    forgotten: &Forgotten,
    messages: &dyn Messages,
) -> Result<(Option<Vec<Slot>>, u32)> {
    let presentation = &turn.presentation;
    if is_done(turn, forgotten, messages)? {
        return Ok((None, presentation.history));
    }
    let suspects =
        |start| forgotten.horizon().map(|(time, words)| messages.all_later_and_without(start, time, words));
    let holds = |Layout { count, likeness, .. }: &Layout| {
        messages.start_as(*count, &**likeness) && suspects(*count).is_none_or(|end| end == *count)
    };
    let is_alike =
        |earlier: &Layout| earlier.presentation.shows_alike(presentation) && earlier.forgotten == *forgotten;
    if let Some(earlier) = memo::take(&chat.folder()).filter(is_alike).filter(holds) {
        memo::keep(&chat.folder(), &earlier);
        return Ok((earlier.slots, presentation.history));
    }
    anew(chat, presentation, forgotten, messages, suspects(0))
}

/// Whether the messages are what an earlier request of this turn was given, and nothing has been forgotten since.
fn is_done(turn: &TurnState, forgotten: &Forgotten, messages: &dyn Messages) -> Result<bool> {
    let count = forgotten.tombstones.len();
    let is_redacted = count == 0 || (turn.assembled > 0 && turn.tombstones == count);
    let is_heartbeat = matches!(turn.presentation.overlay, Some(Overlay::Heartbeat(_)));
    Ok(is_redacted && !is_heartbeat && messages.are_slimmed()?)
}

/// `suspects` is how many of the first messages may hold something forgotten, if anything has been.
#[inline(never)]
fn anew(
    chat: &Chat,
    presentation: &Presentation,
    forgotten: &Forgotten,
    messages: &dyn Messages,
    suspects: Option<usize>,
) -> Result<(Option<Vec<Slot>>, u32)> {
    let first = take_until(messages, suspects.unwrap_or_default(), |first| presentation.ends_within(first))?;
    let (mut slots, tokens) = presentation.show(&first, &chat.settings.policy, chat.window()).unzip();
    if suspects.is_some() {
        let shown = slots.unwrap_or_else(|| (0..first.len()).map(|index| Slot::Keep { index }).collect());
        slots = Some(shown.into_iter().map(|slot| redact::slot(slot, &first, forgotten)).collect());
    }
    if let Some(slots) = &mut slots {
        slots.push(Slot::Rest { index: first.len() });
    }
    if presentation.ends_within(&first)
        && let Some(likeness) = messages.likeness(first.len())
    {
        let (presentation, forgotten) = (presentation.clone(), forgotten.clone());
        memo::keep(
            &chat.folder(),
            &Layout { slots: slots.clone(), presentation, forgotten, count: first.len(), likeness },
        );
    }
    Ok((slots, tokens.unwrap_or(presentation.history)))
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
