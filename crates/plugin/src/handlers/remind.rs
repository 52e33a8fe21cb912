//! A prompt may point at something that has left the context.

use archive::Excerpt;
use context::{Overlay, Slot};
use ports::{Messages, Result, Window};
use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Message, Origin, User};

use crate::chat::Chat;
use crate::host::Host;
use crate::reminder;
use crate::store::reminders::{Reminder, Reminders};
use crate::store::{SessionState, TurnState, forwards};

/// A prompt that is worth looking up. It is to be handed to [`remind`], with the window.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingReminder {
    epoch: String,
    position: usize,
}

/// Puts the reminders of this turn and of earlier ones among the slots, and says whether to look this turn's prompt up.
pub(super) fn place(
    chat: &Chat,
    turn: &mut TurnState,
    messages: &dyn Messages,
    slots: &mut Option<Vec<Slot>>,
    epoch: &str,
    prompt: &str,
) -> Result<Option<PendingReminder>> {
    // A heartbeat is shown a history of its own.
    let is_heartbeat = matches!(turn.presentation.overlay, Some(Overlay::Heartbeat(_)));
    if !chat.settings.auto_recall || chat.is_scratch_copy() || is_heartbeat {
        return Ok(None);
    }
    // In its first call the host hides the stored prompt. The second, too, comes before the first request.
    let (is_first_call, is_second_call) = (turn.assembled == 0, turn.assembled == 1);
    if is_first_call || is_second_call {
        turn.assembled += 1;
        turn.save(chat);
    }
    let points_back = is_second_call && !turn.is_ahead && reminder::lead(&User::of_prompt(prompt)).is_some();
    let mut reminders = Reminders::load(chat, epoch);
    if reminders.list.is_empty() && !points_back {
        return Ok(None);
    }

    // The host will join this turn's prompt to one that the history ends with, such as a command.
    let mut shown = Slot::each(slots.as_deref(), messages.count());
    let end = shown.len();
    let position = end - usize::from(shown.last().map_or(Ok(false), |slot| is_prompt(slot, messages))?);
    if is_first_call {
        reminders.truncate(chat, position);
    }
    for Reminder { position: at, text, time } in reminders.list.into_iter().rev() {
        if at == end || shown.get(at).map_or(Ok(false), |slot| is_prompt(slot, messages))? {
            shown.insert(at, Slot::Reminder { text, time });
        }
    }
    *slots = Some(shown);
    Ok(points_back.then(|| PendingReminder { epoch: epoch.to_owned(), position }))
}

/// Anywhere else, a reminder could part a call from its result.
fn is_prompt(slot: &Slot, messages: &dyn Messages) -> Result<bool> {
    let (&Slot::Keep { index } | &Slot::Rewrite { index, .. }) = slot else { return Ok(false) };
    Ok(matches!(messages.slice(index..index + 1)?.first().and_then(Entry::message), Some(Message::User(_))))
}

/// Looks the turn's prompt up. Only the stored one says who sent it. Returns whether the history must be assembled again.
pub fn remind(host: Host, pending: &PendingReminder, window: &dyn Window) -> Result<bool> {
    let chat = &Chat::of(host)?;
    let (session, mut history) = (SessionState::load(chat)?, window.entries()?);
    let Some(prompt) =
        take_prompt(chat, &session, &mut history)?.filter(|user| user.origin == Origin::Person)
    else {
        return Ok(false);
    };
    let (reminders, since) = (Reminders::load(chat, &pending.epoch), context::shown_since(&history));
    let is_shown = |Excerpt { stored, words, .. }: &Excerpt| {
        (stored.session == chat.key && stored.row.time >= since)
            || reminders.list.iter().any(|earlier| earlier.text.contains(words))
    };
    let Some(text) = reminder::quote(chat, &session, &prompt, &is_shown)? else { return Ok(false) };
    reminders.add(chat, Reminder { position: pending.position, text, time: chat.now() });
    Ok(true)
}

/// Takes the prompt of the turn in progress out of a window's entries. It is the last that the ledger has yet to read.
pub(super) fn take_prompt(
    chat: &Chat,
    session: &SessionState,
    history: &mut Vec<Entry>,
) -> Result<Option<User>> {
    let is_prompt = |entry: &Entry| matches!(entry.message(), Some(Message::User(_)));
    let is_read = |entry: &Entry| entry.id.as_deref() == session.bookmark.tip.id();
    let last = history.iter().rposition(is_prompt).filter(|&last| !history[last..].iter().any(is_read));
    let Some(mut entry) = last.map(|last| history.remove(last)) else { return Ok(None) };
    forwards::load(chat)?.mark(&mut entry);
    Ok(if let Kind::Message(Message::User(user)) = entry.kind { Some(user) } else { None })
}
