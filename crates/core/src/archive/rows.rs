//! Turns messages into the archive's rows.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;
use text::{secrets, words};
use transcript::{Assistant, Entry, Kind, Message, Origin, Stop, ToolCall, ToolResult};

use crate::protocol::{Row, StoredRow};

const PASSAGE_BYTES: usize = 700;
const MAX_PASSAGES: usize = 1000;
/// Opens a call in the text of an agent's message.
const CALL: &str = "[call ";
/// The tool whose calls and results are not searched, or every search would find the last one.
pub(crate) const RECALL_TOOL: &str = "index_recall";

/// The name by which a stub refers to a message.
///
/// The messages that the host assembles have no ids, their call ids are rewritten, and a long result may have
/// lost its middle. Their time and their first bytes are what they share with the stored ones.
pub(crate) fn reference(time: Option<i64>, name: &str, text: &str) -> String {
    let time = time.unwrap_or_default().to_le_bytes();
    let identity = [&time, name.as_bytes(), text::head(text, 1500).as_bytes()].concat();
    format!("r{:010x}", text::hash(&identity) >> 24)
}

/// The reference of an agent's message, which holds the arguments of its calls.
pub(crate) fn reference_of_calls(time: Option<i64>) -> String {
    reference(time, "", "")
}

/// The row for the message numbered `number`. Commands, their replies and quiet heartbeats have none.
pub(crate) fn of(entry: &Entry, number: u32) -> Option<Row> {
    let Kind::Message(message) = &entry.kind else { return None };
    let named = |reference, source: &str, is_output, body| {
        new(Some(number), reference, source, entry.time.unwrap_or_default(), is_output, body)
    };
    let row = |source: &str, is_output, body: String| {
        named(reference(entry.time, source, &body), source, is_output, body)
    };
    match message {
        Message::User(user) if matches!(user.origin, Origin::Command | Origin::Heartbeat | Origin::Host) => {
            None
        }
        Message::User(user) => {
            let source = match (user.origin, &user.sender.name) {
                (Origin::Cron, _) => "cron".to_owned(),
                (Origin::Agent, _) => "another agent".to_owned(),
                (_, Some(name)) => format!("user {}", text::clip(name, 8)),
                (_, None) => "user".to_owned(),
            };
            let body = [&user.text]
                .into_iter()
                .chain(&user.media)
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join("\n");
            Some(row(&source, false, body))
        }
        Message::Assistant(assistant) if assistant.stop == Stop::Injected || assistant.is_silent() => None,
        Message::Assistant(assistant) => {
            let body = with_calls(assistant);
            let is_mostly_arguments = body.len() > 2 * assistant.text().len() + 400;
            Some(named(reference_of_calls(entry.time), "agent", is_mostly_arguments, body))
        }
        Message::ToolResult(result) => {
            let reference = reference(entry.time, &result.name, &result.text);
            Some(named(reference, &source_of(result), true, result.text.clone()))
        }
        Message::Nested(nested) => {
            Some(row(&nested.call.name, true, format!("{}\n{}", written(&nested.call), nested.result.text)))
        }
        Message::Other(text) if !text.is_empty() => Some(row("host", true, text.clone())),
        Message::Other(_) | Message::Summary(_) => None,
    }
}

/// The row for a result, without a number and named by its whole text.
pub(crate) fn of_result(result: &ToolResult, time: i64) -> Row {
    let reference = format!("r{:010x}", text::hash(result.text.as_bytes()) >> 24);
    new(None, reference, &source_of(result), time, true, result.text.clone())
}

fn source_of(result: &ToolResult) -> String {
    format!("{} output", result.name)
}

/// A stored row with another text.
pub(crate) fn rewritten(row: &StoredRow, body: String) -> Row {
    new(row.number, row.reference.clone(), &row.source, row.time, row.is_output, body)
}

/// A row, with the search terms of its body.
pub(crate) fn new(
    number: Option<u32>,
    reference: String,
    source: &str,
    time: i64,
    is_output: bool,
    body: String,
) -> Row {
    let searched = searched(source, &body);
    let passages = passages(&body)
        .filter_map(|range| searched.get(range))
        .map(|passage| words::of_passage(&secrets::mask(passage)))
        .collect();
    Row { number, reference, source: source.to_owned(), time, is_output, body, passages }
}

/// A body with recall's own traffic blanked out. The rest stays at its offsets.
fn searched<'a>(source: &str, body: &'a str) -> Cow<'a, str> {
    let mut searched = Cow::from(body);
    match source.strip_suffix(" output") {
        Some(RECALL_TOOL) => return Cow::default(),
        Some(_) => return searched,
        None => {}
    }
    for (start, _) in body.match_indices(&format!("{CALL}{RECALL_TOOL}]")) {
        let length = body[start + 1..].find(CALL).map_or(body.len() - start, |next| next + 1);
        searched.to_mut().replace_range(start..start + length, &" ".repeat(length));
    }
    searched
}

fn with_calls(assistant: &Assistant) -> String {
    let parts = [assistant.text()].into_iter().chain(assistant.calls().map(written));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A call with each argument on its own line, a text as it is rather than escaped.
fn written(call: &ToolCall) -> String {
    let argument = |(key, value): (&String, &Value)| {
        value.as_str().map_or_else(|| format!("\n{key}: {value}"), |text| format!("\n{key}: {text}"))
    };
    let arguments: String = call.arguments.as_object().into_iter().flatten().map(argument).collect();
    format!("{CALL}{}]{arguments}", call.name)
}

/// The stretches of a text that are searched one by one. They end at line breaks where there are any.
pub(crate) fn passages(body: &str) -> impl Iterator<Item = Range<usize>> {
    let size = PASSAGE_BYTES.max(2 * body.len() / MAX_PASSAGES + 8);
    let next = move |start: usize| {
        let piece = text::head(&body[start..], size);
        let is_last = start + piece.len() == body.len();
        let late = |mark| piece.rfind(mark).filter(|at| 2 * at > size).map(|at| at + 1);
        (!piece.is_empty())
            .then(|| start..start + late('\n').or(late(' ')).filter(|_| !is_last).unwrap_or(piece.len()))
    };
    std::iter::successors(next(0), move |previous| next(previous.end))
}
