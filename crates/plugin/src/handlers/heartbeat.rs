//! A heartbeat, which slims its own session and the owner's other chats with its agent.

use context::{Due, Overlay, Trigger};
use ports::Result;

use super::boundary::Moment;
use super::unasked::PendingCut;
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Progress, Runtime, SessionState, TurnState, alerts, indexes, roster};

/// Slims a fat session before the heartbeat's request. Returns what to add to its prompt.
pub fn heartbeat(host: Host) -> Result<Option<String>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let mut turn = TurnState::load(chat);
    if !turn.is_ahead
        && turn.presentation.is_much_for_a_heartbeat(&chat.settings.policy)
        && is_free_to_slim(chat)
    {
        let summary = indexes::open(chat, &SessionState::load(chat)?).summary(None);
        turn.presentation.overlay = Some(Overlay::Heartbeat(summary));
        turn.save(chat);
    }
    Ok(alerts::announce(chat))
}

/// A long cache that is warm costs less to read than a slimmer history does to write.
fn is_free_to_slim(chat: &Chat) -> bool {
    let meter = Progress::load(chat).meter;
    let prices = chat.policy(&meter).prices;
    Runtime::load(chat).can_be_slimmed() && (prices.is_short_lived() || meter.is_cold(chat.now(), prices))
}

/// A heartbeat has ended. Returns the keys of the chats that it should slim too, since none runs in them.
pub fn chats_to_slim(host: Host) -> Result<Vec<String>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(Vec::new()) };
    let mut keys = roster::owners_chats(chat)?;
    keys.retain(|key| key != chat.key && idle_cut(&chat.beside(key)).is_some());
    Ok(keys)
}

/// The session is one of those, and has been read to its end.
pub fn chat_idled(host: Host) -> Result<Option<PendingCut>> {
    let chat = &Chat::of(host)?;
    let Some(pending) = idle_cut(chat) else { return Ok(None) };
    let mut session = SessionState::load(chat)?;
    session.last_trigger = Some((Trigger::Heartbeat, chat.now()));
    session.save(chat);
    Ok(Some(pending))
}

fn idle_cut(chat: &Chat) -> Option<PendingCut> {
    let meter = chat.settings.policy.heeds(Trigger::Heartbeat).then(|| Progress::load(chat).meter)?;
    PendingCut::consider(chat, &meter, &Due::to_a_heartbeat(), &Runtime::load(chat), Moment::Idle)
}
