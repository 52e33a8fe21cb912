//! The history that the model receives.

use transcript::{Entry, Message};

use super::cut::{self, Mark};
use super::scope::Scope;
use super::tail::{self, View};
use super::turn::{Overlay, Turn};
use super::{redact, size};
use crate::protocol::{Flow, Io, Outcome, Query, Slot};

/// What the agent is told of the index. It never changes, since it precedes the whole history.
pub(crate) const PROMPT: &str = include_str!("../../../../plugin-manifest/system-prompt.md");

/// The host calls this several times in a turn, each time with what the last call returned.
pub(super) fn assemble(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let turn: Turn = scope.load(io)?;
    let is_plain = turn.mark.is_none()
        && turn.background.is_none()
        && turn.overlay.is_none()
        && turn.forgotten.tombstones.is_empty();
    let messages = if is_plain { None } else { io.entries(Query::Messages)? };
    let (slots, tokens) =
        match messages.and_then(|messages| redacted(view(&messages, &turn, scope), &messages, &turn)) {
            Some(view) => (Some(view.slots), view.tokens),
            None => (None, turn.history),
        };
    Ok(Outcome::Assembled { slots, tokens, prompt: PROMPT.trim_end().to_owned() })
}

fn redacted(view: Option<View>, messages: &[Entry], turn: &Turn) -> Option<View> {
    if turn.forgotten.tombstones.is_empty() {
        return view;
    }
    let view = view.unwrap_or_else(|| View {
        slots: (0..messages.len()).map(|index| Slot::Keep { index }).collect(),
        tokens: turn.history,
    });
    Some(View {
        slots: view.slots.into_iter().map(|slot| redact::slot(slot, messages, &turn.forgotten)).collect(),
        ..view
    })
}

/// `None` leaves the messages as they are.
fn view(messages: &[Entry], turn: &Turn, scope: &Scope) -> Option<View> {
    let summary = if let Some(Message::Summary(summary)) = messages.first().and_then(tail::message) {
        Some(summary)
    } else {
        None
    };
    let is_slimmed = summary.is_some_and(|summary| summary.slimmed);
    let start = usize::from(summary.is_some());
    match (&turn.overlay, summary) {
        (Some(Overlay::Heartbeat(index)), _) => {
            let cut = cut::plan(messages, index, scope.settings.keep.without_files(), scope.window())?;
            Some(show(messages, cut.start, &cut.summary, Some(&cut.mark)))
        }
        _ if is_slimmed => None,
        (Some(Overlay::Written(cut)), _) => Some(show(messages, start, &cut.summary, Some(&cut.mark))),
        (None, Some(summary)) => Some(show(messages, start, &summary.text, Some(turn.mark.as_ref()?))),
        (None, None) => turn.background.as_ref().map(|background| show(messages, start, background, None)),
    }
}

/// A summary, the messages from `start` that a mark covers slimmed, and the later ones as they are.
fn show(messages: &[Entry], start: usize, summary: &str, mark: Option<&Mark>) -> View {
    let later = tail::position_after(messages, start..messages.len(), mark.and_then(|mark| mark.until));
    let mut view = mark.map(|mark| tail::slim(messages, start..later, mark.allowance)).unwrap_or_default();
    view.slots.insert(
        0,
        Slot::Summary {
            text: summary.to_owned(),
            time: mark.and_then(|mark| mark.until).unwrap_or_default(),
        },
    );
    view.slots.extend((later..messages.len()).map(|index| Slot::Keep { index }));
    view.tokens += size::of_summary(summary)
        + messages[later..].iter().filter_map(tail::message).map(size::of).sum::<u32>();
    view
}
