//! Plans a cut: where the kept history starts, and what stands in for the rest.

use serde::{Deserialize, Serialize};
use transcript::{Boundary, Entry, Kind, Message};

use super::settings::Keep;
use super::size;
use super::tail::{self, Allowance};
use crate::text::{self, secrets};

/// The host loads the kept entries whole before we can slim them, and silently skips the oldest past 8 bytes
/// for each token of the model's window, or past 10,000 entries. A cut keeps a quarter of that at most.
const KEPT_BYTES_PER_TOKEN: u64 = 2;
const KEPT_ENTRIES: usize = 2000;
const PROMPT_TOKENS: u32 = 1000;

/// What we store with a boundary, so that its effect can be told from the transcript alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    version: u32,
    /// The time of the last response before the cut. Kept messages up to it are shown slimmed.
    pub(crate) until: Option<i64>,
    pub(crate) allowance: Allowance,
    /// The history's tokens just after the cut.
    pub(crate) history: u32,
    /// The bytes that the host stores for the kept entries.
    pub(crate) stored: u64,
    pub(crate) focus: Option<String>,
}

impl Mark {
    const VERSION: u32 = 1;

    /// The mark of a boundary that we wrote.
    pub(crate) fn of(boundary: &Boundary) -> Option<Self> {
        Self::deserialize(&boundary.details).ok().filter(|mark| mark.version == Self::VERSION)
    }
}

/// A planned cut.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    pub(crate) summary: String,
    /// The position and the id of the oldest entry that stays.
    pub(crate) start: usize,
    pub(crate) first_kept: Option<String>,
    pub(crate) mark: Mark,
}

/// Plans to replace all but the end of `history` with `index`, for a model with a window of so many tokens.
/// There is no plan if no message can be kept.
pub(crate) fn plan(history: &[Entry], index: &str, keep: Keep, window: u32) -> Option<Cut> {
    let floor =
        history.iter().rposition(|entry| matches!(entry.kind, Kind::Reset(_))).map_or(0, |reset| reset + 1);
    let mut exchanges = tail::exchanges(history, floor..history.len());
    exchanges.retain(|exchange| {
        let entries = &history[exchange.clone()];
        !tail::is_idle(entries) && entries.iter().any(is_spoken)
    });
    let last = exchanges.last()?.start;

    let mut bytes = 0;
    let storable = history[floor..].iter().rev().take(KEPT_ENTRIES).take_while(|entry| {
        bytes += stored(entry);
        bytes <= keep.stored.min(KEPT_BYTES_PER_TOKEN * u64::from(window))
    });
    let earliest = history.len() - storable.count();

    let mut talk = 0;
    let kept = exchanges.iter().rev().take(keep.exchanges as usize).take_while(|exchange| {
        talk += tail::talk(&history[(*exchange).clone()]);
        exchange.start >= earliest && (talk <= keep.talk || exchange.start == last)
    });
    let (talk_start, summary) = match kept.last() {
        Some(oldest) => (oldest.start, index.to_owned()),
        None => within_exchange(history, last, earliest, index),
    };
    let talk_start = (talk_start..history.len()).find(|&at| is_spoken(&history[at]))?;

    let last_response = |entries: &[Entry]| {
        entries.iter().filter(|entry| tail::is_response(entry)).filter_map(|entry| entry.time).max()
    };
    let allowance =
        Allowance { after: last_response(&history[..talk_start]), tools: keep.tools, files: keep.files };
    let held = tail::held(history, earliest.min(talk_start)..history.len(), allowance);
    let start = held.iter().map(|held| held.index).fold(talk_start, usize::min);
    let mark = Mark {
        version: Mark::VERSION,
        until: last_response(history),
        allowance,
        history: size::of_summary(&summary) + tail::slim(history, start..history.len(), allowance).tokens,
        stored: history[start..].iter().map(stored).sum(),
        focus: None,
    };
    Some(Cut { summary, start, first_kept: history[start].id.clone(), mark })
}

fn is_spoken(entry: &Entry) -> bool {
    matches!(tail::message(entry), Some(Message::User(_) | Message::Assistant(_)))
}

fn stored(entry: &Entry) -> u64 {
    tail::message(entry).map_or(0, |message| size::stored(message, size::of(message)))
}

/// Cuts inside a last exchange that is too big to keep, before one of the agent's messages. Its prompt would
/// be lost, so the summary quotes it.
fn within_exchange(history: &[Entry], prompt: usize, earliest: usize, index: &str) -> (usize, String) {
    let is_agents = |&at: &usize| matches!(tail::message(&history[at]), Some(Message::Assistant(_)));
    let start =
        (earliest..history.len()).find(is_agents).or_else(|| (prompt..history.len()).rfind(is_agents));
    match (start, tail::message(&history[prompt])) {
        (Some(start), Some(Message::User(user))) => {
            let note = Some(text::clip(&secrets::mask(&user.text), PROMPT_TOKENS));
            let quoted = ilang::Anchor { note, ..Default::default() };
            (start, format!("{index}\nThe prompt that the messages below answer:\n{quoted}"))
        }
        _ => (start.unwrap_or(prompt), index.to_owned()),
    }
}
