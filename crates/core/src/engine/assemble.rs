//! The history that the model receives.

use transcript::{Entry, Message, Summary};

use super::cut::{self, Cut, Mark};
use super::redact;
use super::scope::Scope;
use super::tail::{self, View};
use super::turn::{Overlay, Turn};
use crate::protocol::{Flow, Io, Outcome, Query, Slot};

/// What the agent is told of the index. It never changes, since it precedes the whole history.
pub(crate) const PROMPT: &str = include_str!("../../../../plugin-manifest/system-prompt.md");

/// Converting a message for the module is not free, so they are asked for in growing numbers until enough.
const BATCHES: [usize; 4] = [1, 24, 192, i32::MAX as usize];

/// The host calls this several times in a turn, each time with what the last call returned.
pub(super) fn assemble(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let turn: Turn = scope.load(io)?;
    let mut messages = Vec::new();
    for end in BATCHES {
        if suffice(&messages, &turn) {
            break;
        }
        messages.extend(io.entries(Query::Messages { start: messages.len(), end })?.unwrap_or_default());
        if messages.len() < end {
            break;
        }
    }
    let view = view(&messages, &turn, scope);
    let tokens = view.as_ref().map_or(turn.history, |view| view.tokens);
    let slots = redacted(view.map(|view| view.slots), &messages, &turn).map(|mut slots| {
        slots.push(Slot::Rest { index: messages.len() });
        slots
    });
    Ok(Outcome::Assembled { slots, tokens, prompt: PROMPT.trim_end().to_owned() })
}

/// Whether whatever follows these first messages will stay as it is.
fn suffice(messages: &[Entry], turn: &Turn) -> bool {
    let is_past =
        |mark: &Mark| messages.iter().any(|entry| tail::is_response(entry) && entry.time > mark.until);
    match (&turn.overlay, &turn.mark) {
        _ if !turn.forgotten.tombstones.is_empty() => false,
        (Some(Overlay::Heartbeat(_)), _) => false,
        _ if summary(messages).is_some_and(|summary| summary.slimmed) => true,
        (Some(Overlay::Written(Cut { mark, .. })), _) | (None, Some(mark)) => is_past(mark),
        (None, None) => turn.background.is_none() || !messages.is_empty(),
    }
}

fn summary(messages: &[Entry]) -> Option<&Summary> {
    if let Message::Summary(summary) = tail::message(messages.first()?)? { Some(summary) } else { None }
}

fn redacted(slots: Option<Vec<Slot>>, messages: &[Entry], turn: &Turn) -> Option<Vec<Slot>> {
    if turn.forgotten.tombstones.is_empty() {
        return slots;
    }
    let slots = slots.unwrap_or_else(|| (0..messages.len()).map(|index| Slot::Keep { index }).collect());
    Some(slots.into_iter().map(|slot| redact::slot(slot, messages, &turn.forgotten)).collect())
}

/// `None` leaves the messages as they are.
fn view(messages: &[Entry], turn: &Turn, scope: &Scope) -> Option<View> {
    let summary = summary(messages);
    let start = usize::from(summary.is_some());
    let slots = match (&turn.overlay, summary) {
        (Some(Overlay::Heartbeat(index)), _) => {
            let cut = cut::plan(messages, index, scope.settings.keep.without_files(), scope.window())?;
            let slots = show(messages, cut.start, &cut.summary, Some(&cut.mark));
            return Some(View { slots, tokens: cut.mark.history });
        }
        (_, Some(summary)) if summary.slimmed => return None,
        (Some(Overlay::Written(cut)), _) => show(messages, start, &cut.summary, Some(&cut.mark)),
        (None, Some(summary)) => show(messages, start, &summary.text, Some(turn.mark.as_ref()?)),
        (None, None) => show(messages, start, turn.background.as_ref()?, None),
    };
    Some(View { slots, tokens: turn.history })
}

/// A summary, the messages from `start` that a mark covers slimmed, and the later ones as they are.
fn show(messages: &[Entry], start: usize, summary: &str, mark: Option<&Mark>) -> Vec<Slot> {
    let until = mark.and_then(|mark| mark.until);
    let later = tail::position_after(messages, start..messages.len(), until);
    let mut slots = vec![Slot::Summary { text: summary.to_owned(), time: until.unwrap_or_default() }];
    slots.extend(mark.into_iter().flat_map(|mark| tail::slim(messages, start..later, mark.allowance).slots));
    slots.extend((later..messages.len()).map(|index| Slot::Keep { index }));
    slots
}
