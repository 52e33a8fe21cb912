//! Plans a cut: where the kept history starts, and what stands in for the rest.

use serde::{Deserialize, Serialize};
use transcript::{Boundary, Entry, Kind, Message};

use super::settings::Settings;
use super::size;
use super::tail::{self, Allowance};
use crate::text::{self, secrets};

/// The host loads the kept entries whole before we can slim them, and silently skips the oldest if they are
/// too many. So no more than this many tokens are kept.
const MAX_STORED: u32 = 100_000;
const MAX_STORED_ENTRIES: usize = 2000;
const PROMPT_TOKENS: u32 = 1000;

/// What we store with a boundary, so that its effect can be told from the transcript alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mark {
    version: u32,
    /// Kept messages up to this time are shown slimmed.
    pub(super) until: i64,
    pub(super) allowance: Allowance,
    /// The history's tokens just after the cut.
    pub(super) history: u32,
    pub(super) focus: Option<String>,
}

impl Mark {
    const VERSION: u32 = 1;

    /// The mark of a boundary that we wrote.
    pub(super) fn of(boundary: &Boundary) -> Option<Self> {
        Self::deserialize(&boundary.details).ok().filter(|mark| mark.version == Self::VERSION)
    }
}

/// A planned cut.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cut {
    pub(super) summary: String,
    /// The position, id and time of the oldest entry that stays.
    pub(super) first_kept: (usize, Option<String>, i64),
    pub(super) mark: Mark,
}

/// Plans to replace all but the end of `window` with `index`. There is no plan if no message can be kept.
pub(super) fn plan(window: &[Entry], index: &str, settings: &Settings, focus: Option<&str>) -> Option<Cut> {
    let floor =
        window.iter().rposition(|entry| matches!(entry.kind, Kind::Reset(_))).map_or(0, |reset| reset + 1);
    let mut exchanges = tail::exchanges(window, floor..window.len());
    exchanges.retain(|exchange| {
        let entries = &window[exchange.clone()];
        !tail::is_idle(entries) && entries.iter().any(|entry| tail::message(entry).is_some())
    });
    let last = exchanges.last()?.start;

    // The oldest entry from which everything to the end can be stored.
    let mut stored = 0;
    let fitting = window[floor..].iter().rev().take(MAX_STORED_ENTRIES).take_while(|entry| {
        stored += tail::message(entry).map_or(0, size::of);
        stored <= MAX_STORED
    });
    let earliest = window.len() - fitting.count();

    let mut talk = 0;
    let kept = exchanges.iter().rev().take(settings.exchanges as usize).take_while(|exchange| {
        talk += tail::talk(&window[(*exchange).clone()]);
        exchange.start >= earliest && (talk <= settings.talk || exchange.start == last)
    });
    let (start, summary) = match kept.last() {
        Some(oldest) => (oldest.start, index.to_owned()),
        None => within_exchange(window, last, earliest, index),
    };
    let start = (start..window.len())
        .find(|&at| matches!(tail::message(&window[at]), Some(Message::User(_) | Message::Assistant(_))))?;

    let allowance = Allowance { tools: settings.tools };
    let history = size::of_summary(&summary) + tail::slim(window, start..window.len(), allowance).tokens;
    let until = window
        .iter()
        .filter(|entry| tail::message(entry).is_some())
        .filter_map(|entry| entry.time)
        .max()
        .unwrap_or_default();
    let mark = Mark { version: Mark::VERSION, until, allowance, history, focus: focus.map(secrets::mask) };
    Some(Cut {
        summary,
        first_kept: (start, window[start].id.clone(), window[start].time.unwrap_or_default()),
        mark,
    })
}

/// Cuts inside a last exchange that is too big to keep, before one of the agent's messages. Its prompt would
/// be lost, so the summary quotes it.
fn within_exchange(window: &[Entry], prompt: usize, earliest: usize, index: &str) -> (usize, String) {
    let is_agents = |&at: &usize| matches!(tail::message(&window[at]), Some(Message::Assistant(_)));
    let start = (earliest..window.len()).find(is_agents).or_else(|| (prompt..window.len()).rfind(is_agents));
    match (start, tail::message(&window[prompt])) {
        (Some(start), Some(Message::User(user))) => {
            let quoted = ilang::Anchor {
                note: Some(text::clip(&secrets::mask(&user.text), PROMPT_TOKENS)),
                ..Default::default()
            };
            (start, format!("{index}\nThe prompt that the messages below answer:\n{quoted}"))
        }
        _ => (start.unwrap_or(prompt), index.to_owned()),
    }
}
