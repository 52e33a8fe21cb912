//! A message as the archive holds it.

use std::borrow::Cow;
use std::ops::Range;

use context::RECALL_TOOL;
use serde_json::Value;
use text::{secrets, words};
use transcript::{Assistant, Entry, Message, Origin, Stop, ToolCall, calendar, reference};

const PASSAGE_BYTES: usize = 700;
const MAX_PASSAGES: usize = 1000;
/// Opens a call in the text of an agent's message.
pub(crate) const CALL: &str = "[call ";
/// Follows a tool's name in the source of its result.
pub(crate) const OUTPUT: &str = " output";

/// A message's text, and what it is found by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// The 31 of `m31`. A result that was archived before the host stored it has none.
    pub number: Option<u32>,
    /// The name by which a stub refers to it.
    pub reference: String,
    /// Who or what it is from.
    pub source: String,
    /// When it was written.
    pub time: i64,
    /// Whether it is tool traffic, which expires first.
    pub is_output: bool,
    /// Its exact text.
    pub body: String,
}

/// A row that was read back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredRow {
    pub(crate) id: i64,
    /// Its session's key.
    pub session: String,
    /// What it holds.
    pub row: Row,
}

impl Row {
    /// The row for the message numbered `number`. Commands, their replies and quiet heartbeats have none.
    pub fn of_message(entry: &Entry, number: u32) -> Option<Self> {
        let time = entry.time.unwrap_or_default();
        let named = |reference, source, is_output, body| Self {
            number: Some(number),
            reference,
            source,
            time,
            is_output,
            body,
        };
        let row = |source: String, is_output, body: String| {
            named(reference::of_message(entry.time, &source, &body), source, is_output, body)
        };
        match entry.message()? {
            Message::User(user) => {
                let source = match (user.origin, &user.sender.name) {
                    // A prompt may start with a slash. Our own command's text may be what is to be forgotten.
                    (Origin::Command, _)
                        if user.text.starts_with("/index") || user.contents().own.is_empty() =>
                    {
                        return None;
                    }
                    (Origin::Heartbeat | Origin::Host | Origin::Process, _) => return None,
                    (Origin::Cron, _) => "cron".to_owned(),
                    (Origin::Agent, _) => match &user.relayed_by {
                        Some(agent) => format!("agent {agent}"),
                        None => "another agent".to_owned(),
                    },
                    (Origin::Person | Origin::Command, Some(name)) => format!("user {}", text::clip(name, 8)),
                    (Origin::Person | Origin::Command, None) => "user".to_owned(),
                };
                let lines: Vec<&str> =
                    [&user.text].into_iter().chain(&user.media).map(String::as_str).collect();
                Some(row(source, false, lines.join("\n")))
            }
            Message::Assistant(assistant) if assistant.stop == Stop::Injected || assistant.is_silent() => {
                None
            }
            Message::Assistant(assistant) => {
                let body = with_calls(assistant);
                let is_mostly_arguments = body.len() > 2 * assistant.text().len() + 400;
                Some(named(reference::of_calls(entry.time), "agent".to_owned(), is_mostly_arguments, body))
            }
            Message::ToolResult(result) => {
                let reference = reference::of_message(entry.time, &result.name, &result.text);
                Some(named(reference, format!("{}{OUTPUT}", result.name), true, result.text.clone()))
            }
            Message::Nested(nested) => Some(row(
                nested.call.name.clone(),
                true,
                format!("{}\n{}", written(&nested.call), nested.result.text),
            )),
            Message::Other(text) if !text.is_empty() => Some(row("host".to_owned(), true, text.clone())),
            Message::Other(_) | Message::Summary(_) => None,
        }
    }

    /// The row for a result that the host has yet to store.
    pub fn of_fresh_result(tool: &str, body: String, time: i64) -> Self {
        let (reference, source) = (reference::of_text(&body), format!("{tool}{OUTPUT}"));
        Self { number: None, reference, source, time, is_output: true, body }
    }

    /// Whether it is a person's message.
    pub fn is_from_person(&self) -> bool {
        !self.is_output && (self.source == "user" || self.source.starts_with("user "))
    }

    /// Whether it is the agent's, and holds no call.
    pub fn is_reply(&self) -> bool {
        self.source == "agent" && !self.body.contains(CALL)
    }

    /// Masks a bare secret, if the agent's last words before it have asked for one.
    pub fn mask_as_answer_to(&mut self, question: &str) {
        if self.source != "agent" && secrets::asks_for_secret(question) {
            self.body = secrets::mask_answer(&self.body);
        }
    }

    /// The search terms of each of its passages.
    pub(crate) fn search_terms(&self) -> Vec<String> {
        let searched = searched(&self.source, &self.body);
        let passages = passages(&self.body).filter_map(|range| searched.get(range));
        passages.map(|passage| words::of_passage(&secrets::mask(passage))).collect()
    }
}

impl StoredRow {
    /// A session's row that no archive holds.
    pub fn unstored(session: &str, row: Row) -> Self {
        Self { id: 0, session: session.to_owned(), row }
    }

    /// What a session calls it: `m31` if it is that session's own and has a number, or else its reference.
    pub fn name_for(&self, session: &str) -> String {
        let number = self.row.number.filter(|_| self.session == session);
        number.map_or_else(|| self.row.reference.clone(), |number| format!("m{number}"))
    }

    /// `m31 · user · 2026-05-04 09:12 UTC`. A row of another session says whose it is.
    pub fn caption(&self, own_session: &str) -> String {
        let place = if self.session == own_session { String::new() } else { format!(" in {}", self.session) };
        let (name, time) = (self.name_for(own_session), calendar::minute(self.row.time));
        format!("{name} · {}{place} · {time} UTC", self.row.source)
    }
}

/// A body with recall's own traffic blanked out, or every search would find the last one. The rest stays at its
/// offsets.
fn searched<'a>(source: &str, body: &'a str) -> Cow<'a, str> {
    let mut searched = Cow::from(body);
    match source.strip_suffix(OUTPUT) {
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
