//! The history that the model receives.

use transcript::{Entry, Message};

use super::cut::{self, Mark};
use super::scope::Scope;
use super::turn::Turn;
use super::{size, tail};
use crate::protocol::{Flow, Io, Outcome, Query, Slot};

const PROMPT: &str = include_str!("../../../../plugin-manifest/system-prompt.md");

/// The host calls this several times in a turn, each time with what the last call returned.
pub(super) fn assemble(io: &mut Io, scope: &Scope) -> Flow<Outcome> {
    let turn: Turn = scope.load(io)?;
    let is_plain = turn.mark.is_none() && turn.restored.is_none() && turn.heartbeat_index.is_none();
    let messages = if is_plain { None } else { io.entries(Query::Messages)? };
    let (slots, tokens) = match messages.and_then(|messages| view(&messages, &turn, scope)) {
        Some(view) => (Some(view.slots), view.tokens),
        None => (None, turn.history),
    };
    Ok(Outcome::Assembled { slots, tokens, prompt: PROMPT.trim_end().to_owned() })
}

fn view(messages: &[Entry], turn: &Turn, scope: &Scope) -> Option<tail::View> {
    let summary = match messages.first().and_then(tail::message) {
        Some(Message::Summary(summary)) => Some((summary, messages[0].time.unwrap_or_default())),
        _ => None,
    };
    match (&turn.heartbeat_index, summary) {
        (Some(index), Some((summary, _))) if summary.slimmed && summary.text.starts_with(index) => None,
        (Some(index), _) => {
            let cut = cut::plan(messages, index, &scope.settings, None)?;
            Some(show(messages, (&cut.summary, cut.mark.until), cut.first_kept.0, Some(&cut.mark)))
        }
        (None, Some((summary, _))) if summary.slimmed => None,
        (None, Some((summary, time))) => {
            Some(show(messages, (&summary.text, time), 1, Some(turn.mark.as_ref()?)))
        }
        (None, None) => {
            turn.restored.as_ref().map(|restored| show(messages, (&restored.text, restored.time), 0, None))
        }
    }
}

/// A summary, the messages from `start` that a mark covers slimmed, and the later ones as they are.
fn show(messages: &[Entry], (text, time): (&str, i64), start: usize, mark: Option<&Mark>) -> tail::View {
    let is_later =
        |&at: &usize| mark.is_none_or(|mark| messages[at].time.is_some_and(|time| time > mark.until));
    let later = (start..messages.len()).find(is_later).unwrap_or(messages.len());
    let mut view = mark.map(|mark| tail::slim(messages, start..later, mark.allowance)).unwrap_or_default();
    view.slots.insert(0, Slot::Summary { text: text.to_owned(), time });
    view.slots.extend((later..messages.len()).map(|index| Slot::Keep { index }));
    view.tokens += size::of_summary(text)
        + messages[later..].iter().filter_map(tail::message).map(size::of).sum::<u32>();
    view
}
