//! A message with the results that answer its calls: the unit that is kept or dropped, so that no result is
//! ever without its call.

use std::ops::Range;

use serde_json::{Map, Value};
use text::{grouped, tokens};
use transcript::{Assistant, Block, Entry, Message, Stop, ToolResult, reference, size};

use crate::fresh::RECALL_TOOL;
use crate::slot::{Piece, Slot, View};
use crate::working_set::HeldFile;

/// A result of more tokens than this becomes a stub, and such an argument is left out.
const STUB_OVER: u32 = 120;

/// How much of a round is shown. Its part of the working set always is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Showing {
    /// All of it, with stubs for what is big.
    Whole,
    /// One call, whose result says how many it stands for.
    Placeholder { calls: usize },
    /// Nothing more.
    Held,
}

pub(crate) struct Round<'a> {
    entries: &'a [Entry],
    index: usize,
    results: Vec<(usize, &'a ToolResult)>,
    /// Whether the agent has no tool to get back what is left out.
    is_final: bool,
}

impl<'a> Round<'a> {
    /// The rounds in a range. A result whose call is out of sight, or that repeats another, is in none: the
    /// provider would refuse it.
    pub(crate) fn all(entries: &'a [Entry], range: Range<usize>, is_final: bool) -> Vec<Self> {
        let mut rounds: Vec<Self> = Vec::new();
        for index in range {
            match entries[index].message() {
                Some(Message::ToolResult(result)) => {
                    if let Some(round) = rounds.iter_mut().rev().take(4).find(|round| round.awaits(result)) {
                        round.results.push((index, result));
                    }
                }
                Some(Message::Nested(_) | Message::Summary(_)) | None => {}
                Some(_) => rounds.push(Self { entries, index, results: Vec::new(), is_final }),
            }
        }
        rounds
    }

    fn assistant(&self) -> Option<&'a Assistant> {
        if let Some(Message::Assistant(assistant)) = self.entries[self.index].message() {
            Some(assistant)
        } else {
            None
        }
    }

    fn awaits(&self, result: &ToolResult) -> bool {
        let answered = self.results.iter().filter(|(_, earlier)| earlier.call_id == result.call_id).count();
        self.assistant().is_some_and(|assistant| {
            assistant.calls().filter(|call| call.id == result.call_id).count() > answered
        })
    }

    /// How many of its calls were answered.
    pub(crate) fn calls(&self) -> usize {
        self.results.len()
    }

    /// The round without its thinking and its unanswered calls.
    pub(crate) fn show(&self, showing: Showing, held: &[HeldFile]) -> View {
        let mut view = View::default();
        let Some(assistant) = self.assistant() else {
            if let Some(message) = self.entries[self.index].message().filter(|_| showing == Showing::Whole) {
                view.push(Slot::Keep { index: self.index }, size::of(message));
            }
            return view;
        };
        let is_held = |id: &str| held.iter().any(|held| held.index == self.index && held.call_id == id);
        let is_shown = |place: usize, id: &str| match showing {
            Showing::Whole => true,
            Showing::Placeholder { .. } => place == 0 || is_held(id),
            Showing::Held => is_held(id),
        };
        let shown =
            self.results.iter().enumerate().filter(|(place, (_, result))| is_shown(*place, &result.call_id));
        let shown: Vec<(usize, &ToolResult)> = shown.map(|(_, result)| *result).collect();

        let (content, tokens) = self.content(assistant, showing, &shown, is_held);
        let is_intact = |piece: &Piece| matches!(piece, Piece::Block { arguments: None, .. });
        match () {
            () if content.is_empty() || assistant.stop == Stop::Injected => return view,
            () if content.len() == assistant.blocks.len() && content.iter().all(is_intact) => {
                view.push(Slot::Keep { index: self.index }, tokens)
            }
            () => view.push(Slot::Rewrite { index: self.index, content }, tokens),
        }
        for (index, result) in shown {
            let rewritten = self.rewritten(index, result, showing).filter(|_| !is_held(&result.call_id));
            match rewritten.or_else(|| result.is_doubled.then(|| result.text.clone())) {
                Some(text) => {
                    let tokens = size::FRAME + tokens::estimate(&text);
                    view.push(Slot::Rewrite { index, content: vec![Piece::Text { text }] }, tokens);
                }
                None => view.push(Slot::Keep { index }, size::FRAME + tokens::estimate(&result.text)),
            }
        }
        view
    }

    fn content(
        &self,
        assistant: &Assistant,
        showing: Showing,
        shown: &[(usize, &ToolResult)],
        is_held: impl Fn(&str) -> bool,
    ) -> (Vec<Piece>, u32) {
        let (mut content, mut tokens) = (Vec::new(), size::FRAME);
        for (index, block) in assistant.blocks.iter().enumerate() {
            match block {
                Block::Call(call) if shown.iter().any(|(_, result)| result.call_id == call.id) => {
                    let arguments = without_big(&call.arguments).filter(|_| !is_held(&call.id));
                    tokens +=
                        size::FRAME + 2 + size::of_arguments(arguments.as_ref().unwrap_or(&call.arguments));
                    content.push(Piece::Block { index, arguments });
                }
                Block::Text(_) if showing != Showing::Held => {
                    tokens += size::of_block(block);
                    content.push(Piece::Block { index, arguments: None });
                }
                _ => {}
            }
        }
        (content, tokens)
    }

    fn stub(&self, index: usize, result: &ToolResult, showing: Showing) -> Option<String> {
        let reference = || reference::of_message(self.entries[index].time, &result.name, &result.text);
        let tokens = tokens::estimate(&result.text);
        let what = match showing {
            Showing::Placeholder { calls: calls @ 2.. } => {
                format!("this output and {} other calls are", calls - 1)
            }
            _ if !result.images.is_empty() => "an image, no longer shown; its text is".to_owned(),
            _ if tokens > STUB_OVER => format!("{} tokens", grouped(tokens)),
            _ => return None,
        };
        Some(format!("[{what} {}]", self.whereabouts(&reference())))
    }

    fn whereabouts(&self, reference: &str) -> String {
        if self.is_final { "left out".to_owned() } else { format!("archived: {RECALL_TOOL} ref={reference}") }
    }

    /// A result's stub, and a note of the arguments that its call is shown without.
    fn rewritten(&self, index: usize, result: &ToolResult, showing: Showing) -> Option<String> {
        let stub = self.stub(index, result, showing);
        let call = self.assistant()?.calls().find(|call| call.id == result.call_id)?;
        let fields = call.arguments.as_object().into_iter().flatten();
        let names: Vec<String> =
            fields.filter(|(_, value)| is_big(value)).map(|(name, _)| format!("`{name}`")).collect();
        if names.is_empty() {
            return stub;
        }
        Some(format!(
            "{}\n[the call also had {}, now {}]",
            stub.as_deref().unwrap_or(&result.text),
            names.join(" and "),
            self.whereabouts(&reference::of_calls(self.entries[self.index].time))
        ))
    }
}

fn is_big(argument: &Value) -> bool {
    size::of_arguments(argument) > STUB_OVER
}

/// The arguments without the big ones, if any is. A path is never big enough. No stub stands in their place: a model
/// imitates its earlier calls, and would write the stub into a file.
fn without_big(arguments: &Value) -> Option<Value> {
    let fields = arguments.as_object().filter(|fields| fields.values().any(is_big))?;
    let mut small = Map::new();
    small.extend(
        fields.iter().filter(|(_, value)| !is_big(value)).map(|(key, value)| (key.clone(), value.clone())),
    );
    Some(small.into())
}
