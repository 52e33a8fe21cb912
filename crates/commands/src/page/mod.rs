//! The page in the host's Control UI, which shows what the agents remember and changes nothing.

mod agent;
mod chat;
mod sources;
mod view;

use archive::Reach;
use archive::rank::{self, Hit};
use plugin::recall::{self, Fidelity};
use plugin::store::SessionState;
use plugin::{Chat, Host};
use ports::{Fault, Result};
use serde_json::Value;

pub(crate) use self::chat::replayed;
use self::view::HitView;
pub use self::view::View;
use crate::{Awaited, agents};

const HITS: usize = 20;
const MESSAGE_BYTES: usize = 20_000;
const NOT_FOUND: &str =
    "There is nothing at this address. The chat or the project may have been deleted or renamed.";
const HAS_ROLES: &str = "This gateway has roles (gateway.roles), which limit whose chats a person may read. The page would \
                         show every chat to all of them, so it is off. Use /index in a chat, or openclaw index in a terminal.";

/// The view for the parameters of an address: `chat` and perhaps `message` and `offset`, `agent` and `project`, or `q`.
pub fn page(host: Host, parameters: &Value, awaited: &Awaited) -> View {
    let failure = |status, text: &str| View::Failure { status, text: text::secrets::mask(text) };
    match Chat::of(host) {
        Ok(gateway) if gateway.config()["hasRoles"] == true => failure(403, HAS_ROLES),
        gateway => match gateway.and_then(|gateway| view(&gateway, parameters, awaited)) {
            Ok(view) => view.unwrap_or_else(|| failure(404, NOT_FOUND)),
            Err(Fault(reason)) => failure(500, &reason),
        },
    }
}

fn view(gateway: &Chat, parameters: &Value, awaited: &Awaited) -> Result<Option<View>> {
    let given = |name: &str| parameters[name].as_str().filter(|value| !value.trim().is_empty());
    let keys = gateway.archive()?.sessions()?;
    let mains = agents::meant(gateway, None, true)?;
    if let Some(key) = given("chat") {
        let Some(chat) = keys.iter().find(|known| *known == key).map(|key| gateway.beside(key)) else {
            return Ok(None);
        };
        let offset = given("offset").and_then(|offset| offset.parse().ok()).unwrap_or_default();
        return given("message")
            .map_or_else(|| chat::live(&chat, awaited), |name| message(&chat, name, offset))
            .map(Some);
    }
    if let Some(name) = given("project") {
        let main = mains.iter().map(|key| gateway.beside(key)).find(|main| main.agent() == given("agent"));
        return main.map_or(Ok(None), |main| agent::project(&main, name));
    }
    Ok(Some(match given("q") {
        Some(query) => search(gateway, keys, query)?,
        None => View::Home {
            agents: mains.iter().map(|key| agent::overview(&gateway.beside(key), &keys)).collect(),
        },
    }))
}

fn message(chat: &Chat, name: &str, offset: usize) -> Result<View> {
    Ok(match recall::message(chat, &SessionState::load(chat)?, name, Fidelity::Veiled) {
        Ok(stored) => View::Message { source: sources::stretch(&stored, chat.key, offset, MESSAGE_BYTES) },
        Err(Fault(text)) => View::Failure { status: 404, text },
    })
}

fn search(gateway: &Chat, sessions: Vec<String>, query: &str) -> Result<View> {
    let hits = match rank::terms(query).is_empty() {
        true => Vec::new(),
        false => recall::search(gateway, &Reach { sessions, ..Reach::default() }, query, HITS)?,
    };
    let view = |Hit { source, snippet, place: (chat, name) }| HitView {
        caption: sources::named(&source, &name),
        chat,
        name,
        snippet,
    };
    Ok(View::Search { query: query.to_owned(), hits: hits.into_iter().map(view).collect() })
}
