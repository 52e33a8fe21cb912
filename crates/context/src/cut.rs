//! Plans a cut: where the kept history starts, and what stands in for the rest.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use text::secrets;
use transcript::tools::{Call, is_same_file};
use transcript::{Entry, Kind, Message, size};

use crate::mark::{Allowance, CutMark};
use crate::policy::Keep;
use crate::scripts::Scripts;
use crate::tail;

/// The host loads the kept entries whole before we can slim them, and silently skips the oldest past 8 bytes
/// for each token of the model's window, or past 10,000 entries. A cut keeps a quarter of that at most.
const KEPT_BYTES_PER_TOKEN: u64 = 2;
const KEPT_ENTRIES: usize = 2000;
/// How much is quoted of an exchange that is cut in two.
const PROMPT_TOKENS: u32 = 1000;
const PATH_TOKENS: u32 = 300;

/// A planned cut.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    /// The text that stands for the history before it.
    pub summary: String,
    /// The position of the oldest entry that stays.
    pub(crate) start: usize,
    /// That entry's id.
    pub first_kept: Option<String>,
    /// What to store with its boundary.
    pub mark: CutMark,
}

/// Plans to replace all but the end of `history` with `index`, for a model with a window of so many tokens.
/// There is no plan if no message can be kept.
pub fn plan_cut(history: &[Entry], scripts: &Scripts, index: &str, keep: Keep, window: u32) -> Option<Cut> {
    let floor =
        history.iter().rposition(|entry| matches!(entry.kind, Kind::Reset(_))).map_or(0, |reset| reset + 1);
    let mut exchanges = tail::exchanges(history, floor..history.len());
    exchanges.retain(|exchange| {
        let entries = &history[exchange.clone()];
        !tail::is_idle(entries) && entries.iter().any(is_spoken)
    });
    // A cut at a turn's start may see that turn's prompt. It stays, but is not yet an exchange.
    let is_unanswered =
        |exchange: &mut Range<usize>| !history[exchange.clone()].iter().any(tail::is_response);
    if exchanges.len() > 1 {
        exchanges.pop_if(is_unanswered);
    }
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
    let mut allowance = Allowance {
        from: None,
        after: last_response(&history[..talk_start]),
        tools: keep.tools,
        files: keep.files,
        scripted: scripts.accesses.clone(),
        is_final: keep.is_final,
    };
    let held = tail::held(history, earliest.min(talk_start)..history.len(), &allowance);
    let start = held.iter().map(|held| held.index).fold(talk_start, usize::min);
    allowance.from = history[start].time;
    allowance.scripted.retain(|access| held.iter().any(|held| is_same_file(&held.path, &access.path)));
    let mark = CutMark {
        version: CutMark::VERSION,
        until: last_response(history),
        history: size::of_summary(&summary) + tail::slim(history, start..history.len(), &allowance).tokens,
        allowance,
        stored: history[start..].iter().map(stored).sum(),
        focus: None,
    };
    Some(Cut { summary, start, first_kept: history[start].id.clone(), mark })
}

/// Plans to replace all of `history` with `summary`. The host must keep an entry: that is the last, and is shown only if
/// it is a prompt that has no answer yet.
pub fn plan_clean_cut(history: &[Entry], summary: String) -> Option<Cut> {
    let start = history.iter().rposition(is_spoken)?;
    let until = history.iter().filter(|entry| tail::is_response(entry)).filter_map(|entry| entry.time).max();
    let mark = CutMark {
        version: CutMark::VERSION,
        until,
        allowance: Allowance { from: history[start].time, after: until, ..Allowance::default() },
        history: size::of_summary(&summary),
        stored: history[start..].iter().map(stored).sum(),
        focus: None,
    };
    Some(Cut { summary, start, first_kept: history[start].id.clone(), mark })
}

fn is_spoken(entry: &Entry) -> bool {
    matches!(entry.message(), Some(Message::User(_) | Message::Assistant(_)))
}

fn stored(entry: &Entry) -> u64 {
    entry.message().map_or(0, |message| size::stored(message, size::of(message)))
}

/// Cuts inside a last exchange that is too big to keep, before one of the agent's messages. Its prompt and the
/// names of the files that it has looked at would be lost, so the summary quotes them.
fn within_exchange(history: &[Entry], prompt: usize, earliest: usize, index: &str) -> (usize, String) {
    let is_agents = |&at: &usize| matches!(history[at].message(), Some(Message::Assistant(_)));
    let start =
        (earliest..history.len()).find(is_agents).or_else(|| (prompt..history.len()).rfind(is_agents));
    let (Some(start), Some(Message::User(user))) = (start, history[prompt].message()) else {
        return (start.unwrap_or(prompt), index.to_owned());
    };
    let paths = user.media.iter().cloned().chain(looked_at(&history[prompt..start])).collect::<Vec<_>>();
    let summary = [
        index.to_owned(),
        quoted("The prompt that the messages below answer", &user.text, PROMPT_TOKENS),
        quoted("Files seen since, and no longer shown", &paths.join(", "), PATH_TOKENS),
    ];
    (start, summary.concat())
}

/// The files that were read or viewed, newest first.
fn looked_at(entries: &[Entry]) -> Vec<String> {
    let mut paths: Vec<String> = Vec::new();
    for message in entries.iter().rev().filter_map(Entry::message) {
        let Message::Assistant(assistant) = message else { continue };
        for call in assistant.calls().map(|call| Call::new(call, 0)) {
            for path in call.paths().filter(|_| call.does(&["read", "view"])) {
                if !paths.iter().any(|newer| newer == path) {
                    paths.push(path.to_owned());
                }
            }
        }
    }
    paths
}

/// A heading and an item under it, in which no text can pass for part of the index. Nothing, for no text.
fn quoted(heading: &str, text: &str, tokens: u32) -> String {
    if text.is_empty() {
        return String::new();
    }
    let item = ilang::Anchor { note: Some(text::clip(&secrets::mask(text), tokens)), ..Default::default() };
    format!("\n{heading}:\n{item}")
}
