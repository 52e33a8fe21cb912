//! The exchanges that a cut keeps, and how they are shown.
//!
//! Their talk stays word for word. Of their tool traffic the newest stays, with big results and arguments as
//! one-line stubs; older rounds go whole, a call together with its result. The outcome depends only on the
//! messages and the allowance, so it is the same in every turn until the next boundary.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use transcript::{Assistant, Block, Entry, Kind, Message, Origin, Stop, ToolResult};

use super::size;
use crate::protocol::{Piece, Slot};
use crate::text::{self, tokens};

/// A result or an argument of more tokens than this becomes a stub.
const STUB_OVER: u32 = 120;

/// How much of a tail's tool traffic is kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Allowance {
    /// Tokens of calls, small results and stubs.
    pub(super) tools: u32,
}

/// Messages as the model is shown them.
#[derive(Debug, Default)]
pub(super) struct View {
    pub(super) slots: Vec<Slot>,
    pub(super) tokens: u32,
}

impl View {
    fn push(&mut self, slot: Slot, tokens: u32) {
        self.slots.push(slot);
        self.tokens += tokens;
    }

    fn append(&mut self, mut other: Self) {
        self.slots.append(&mut other.slots);
        self.tokens += other.tokens;
    }
}

pub(super) fn message(entry: &Entry) -> Option<&Message> {
    if let Kind::Message(message) = &entry.kind { Some(message) } else { None }
}

/// The exchanges in a range: each starts at a user message, but for a first one that may be headless.
pub(super) fn exchanges(entries: &[Entry], range: Range<usize>) -> Vec<Range<usize>> {
    let is_start =
        |&index: &usize| index == range.start || matches!(message(&entries[index]), Some(Message::User(_)));
    let starts: Vec<usize> = range.clone().filter(is_start).chain([range.end]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Whether an exchange leaves nothing to remember: a command, or a heartbeat that had no news.
pub(super) fn is_idle(exchange: &[Entry]) -> bool {
    let mut replies = exchange.iter().filter_map(message).filter_map(|message| match message {
        Message::Assistant(assistant) if assistant.stop != Stop::Injected => Some(assistant),
        _ => None,
    });
    match exchange.first().and_then(message) {
        // The host joins neighbouring user messages, so a person's words may follow the marker.
        Some(Message::User(user)) if user.origin == Origin::Heartbeat && !user.text.contains('\n') => {
            replies.next_back().is_none_or(Assistant::is_silent)
        }
        Some(Message::User(user)) => user.origin == Origin::Command && replies.next().is_none(),
        _ => false,
    }
}

/// The tokens of an exchange's prompt and closing replies.
pub(super) fn talk(exchange: &[Entry]) -> u32 {
    let said = exchange.iter().filter_map(message).map(|message| match message {
        Message::User(_) => size::of(message),
        Message::Assistant(assistant) if assistant.stop != Stop::Injected => {
            tokens::estimate(&assistant.text())
        }
        _ => 0,
    });
    said.sum()
}

/// Shows the entries in `range` slimmed.
pub(super) fn slim(entries: &[Entry], range: Range<usize>, allowance: Allowance) -> View {
    let mut room = allowance.tools;
    let mut views: Vec<View> = Vec::new();
    for exchange in
        exchanges(entries, range).into_iter().rev().filter(|exchange| !is_idle(&entries[exchange.clone()]))
    {
        views.push(slim_exchange(entries, exchange, &mut room));
    }
    views.into_iter().rev().fold(View::default(), |mut all, view| {
        all.append(view);
        all
    })
}

/// A message, and the results that answer its calls.
struct Round<'a> {
    index: usize,
    message: &'a Message,
    results: Vec<(usize, &'a ToolResult)>,
}

fn rounds(entries: &[Entry], exchange: Range<usize>) -> Vec<Round<'_>> {
    let mut rounds: Vec<Round> = Vec::new();
    for (index, message) in exchange.filter_map(|index| Some((index, message(&entries[index])?))) {
        match message {
            // A result whose call is out of sight, or that repeats another, would be refused by the provider.
            Message::ToolResult(result) => {
                let awaits = |round: &&mut Round| {
                    let answered =
                        round.results.iter().filter(|(_, earlier)| earlier.call_id == result.call_id).count();
                    matches!(round.message, Message::Assistant(assistant) if assistant.calls().filter(|call| call.id == result.call_id).count() > answered)
                };
                rounds
                    .iter_mut()
                    .rev()
                    .take(4)
                    .find(awaits)
                    .into_iter()
                    .for_each(|round| round.results.push((index, result)));
            }
            Message::Nested(_) | Message::Summary(_) => {}
            _ => rounds.push(Round { index, message, results: Vec::new() }),
        }
    }
    rounds
}

fn slim_exchange(entries: &[Entry], exchange: Range<usize>, room: &mut u32) -> View {
    let rounds = rounds(entries, exchange);
    let mut parts: Vec<View> = Vec::new();
    // The newest round that no longer fits stays as a placeholder for itself and all before it.
    let mut has_placeholder = false;
    for (place, round) in rounds.iter().enumerate().rev() {
        let Message::Assistant(assistant) = round.message else {
            parts.push(View {
                slots: vec![Slot::Keep { index: round.index }],
                tokens: size::of(round.message),
            });
            continue;
        };
        let whole = (!has_placeholder).then(|| show_round(round, assistant, None));
        match whole {
            _ if round.results.is_empty() => parts.push(show_round(round, assistant, None)),
            Some(view) if view.tokens <= *room => {
                *room -= view.tokens;
                parts.push(view);
            }
            Some(_) => {
                let calls = rounds[..=place].iter().map(|round| round.results.len()).sum();
                parts.push(show_round(round, assistant, Some(calls)));
                (*room, has_placeholder) = (0, true);
            }
            None => {}
        }
    }
    parts.into_iter().rev().fold(View::default(), |mut all, view| {
        all.append(view);
        all
    })
}

/// A round without its thinking and its unanswered calls. As a placeholder it keeps one call, whose result
/// says how many it stands for.
fn show_round(round: &Round, assistant: &Assistant, stands_for: Option<usize>) -> View {
    let results = &round.results[..if stands_for.is_some() { 1 } else { round.results.len() }];
    let (mut content, mut tokens) = (Vec::new(), size::FRAME);
    for (index, block) in assistant.blocks.iter().enumerate() {
        let arguments = match block {
            Block::Call(call) if results.iter().any(|(_, result)| result.call_id == call.id) => {
                let short = stub_arguments(&call.arguments);
                tokens += size::FRAME + 2 + size::of_arguments(&short);
                (short != call.arguments).then_some(short)
            }
            Block::Text(_) => {
                tokens += size::of_block(block);
                None
            }
            _ => continue,
        };
        content.push(Piece::Block { index, arguments });
    }

    let mut view = View::default();
    let is_whole = content.len() == assistant.blocks.len()
        && content.iter().all(|piece| matches!(piece, Piece::Block { arguments: None, .. }));
    match () {
        () if content.is_empty() || assistant.stop == Stop::Injected => return view,
        () if is_whole => view.push(Slot::Keep { index: round.index }, tokens),
        () => view.push(Slot::Rewrite { index: round.index, content }, tokens),
    }
    for &(index, result) in results {
        let tokens = tokens::estimate(&result.text);
        let text = match stands_for {
            Some(calls) => {
                format!("[the output of this call and {} earlier ones left the context]", calls - 1)
            }
            None if tokens > STUB_OVER || result.images > 0 => {
                format!("[{} tokens of output left the context]", text::grouped(tokens))
            }
            None => {
                view.push(Slot::Keep { index }, size::FRAME + tokens);
                continue;
            }
        };
        let tokens = size::FRAME + tokens::estimate(&text);
        view.push(Slot::Rewrite { index, content: vec![Piece::Text { text }] }, tokens);
    }
    view
}

/// The arguments with each big one replaced. A path is never big enough.
fn stub_arguments(arguments: &Value) -> Value {
    let Value::Object(fields) = arguments else { return arguments.clone() };
    let stub = |value: &Value| match size::of_arguments(value) {
        tokens if tokens > STUB_OVER => format!("[{} tokens left the context]", text::grouped(tokens)).into(),
        _ => value.clone(),
    };
    fields.iter().map(|(key, value)| (key.clone(), stub(value))).collect()
}
