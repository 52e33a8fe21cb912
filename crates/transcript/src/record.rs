//! The host's wire format, and its translation into entries.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::entry::*;
use crate::envelope;
use crate::lenient::{Shape, present};

/// The fields that we read, of an entry or of a message: a line may be either.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record {
    r#type: Value,
    id: Value,
    #[serde(deserialize_with = "present")]
    parent_id: Option<Shape<IgnoredAny>>,
    target_id: Value,
    append_mode: Value,
    timestamp: Value,
    message: Shape<Record>,
    summary: Value,
    first_kept_entry_id: Value,
    details: Shape<Details>,

    role: Value,
    content: Shape<Content>,
    #[serde(rename = "__openclaw")]
    host: Value,
    provenance: Value,
    model: Value,
    stop_reason: Value,
    usage: Shape<Usage>,
    tool_call_id: Value,
    tool_name: Value,
    is_error: Value,
    custom_type: Value,
    exclude_from_context: Value,
    command: Value,
    output: Value,
    slimmed: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    r#type: Value,
    text: Value,
    thinking: Value,
    data: Value,
    id: Value,
    name: Value,
    #[serde(alias = "input")]
    arguments: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Details {
    exit_code: Value,
    status: Value,
    session_id: Value,
    child_session_key: Value,
    parent_tool_call_id: Value,
    tool_call_id: Value,
    tool_name: Value,
    input: Value,
    result: Shape<Record>,
    is_error: Value,
    session_index: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usage {
    input: Value,
    cache_read: Value,
    cache_write: Value,
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Shape::<Record>::deserialize(deserializer)?.object().into_entry())
    }
}

impl Record {
    fn into_entry(mut self) -> Entry {
        let id = string(self.id.take());
        let stored = instant(&self.timestamp);
        let mut time = stored;
        let mut link = match self.parent_id.take() {
            _ if self.append_mode == "side" && self.r#type != "leaf" => Link::Side,
            None => Link::Implied,
            Some(Shape::Text(parent)) => Link::Parent(parent),
            Some(_) => Link::Root,
        };
        let kind = match self.r#type.take().as_str() {
            _ if self.role.is_string() => Kind::Message(self.into_message()),
            Some("message") => {
                let message = self.message.object();
                time = instant(&message.timestamp).or(time);
                Kind::Message(message.into_message())
            }
            Some("session") => Kind::Header,
            Some("compaction") => Kind::Compaction(self.into_boundary()),
            Some("reset") => Kind::Reset(self.into_boundary()),
            Some("leaf") => {
                link = string(self.target_id).map_or(Link::Root, Link::Parent);
                Kind::Leaf
            }
            Some(_) => Kind::Other,
            None => Kind::Foreign,
        };
        Entry { id, link, time, stored, kind }
    }

    fn into_boundary(self) -> Boundary {
        Boundary {
            summary: text(self.summary),
            first_kept: string(self.first_kept_entry_id),
            details: self.details.object().session_index,
        }
    }

    fn into_message(mut self) -> Message {
        match self.role.take().as_str() {
            Some("user") => Message::User(self.into_user()),
            Some("assistant") => Message::Assistant(self.into_assistant()),
            Some("toolResult") => Message::ToolResult(self.into_result()),
            Some("compactionSummary") => {
                Message::Summary(Summary { text: text(self.summary), slimmed: self.slimmed == true })
            }
            _ if self.custom_type == "openclaw.nested-tool.v1" => {
                Message::Nested(Box::new(self.details.object().into_nested()))
            }
            _ if self.exclude_from_context == true => Message::Other(String::new()),
            Some("bashExecution") => {
                Message::Other(format!("$ {}\n{}", text(self.command), text(self.output)))
            }
            _ => Message::Other(flatten(self.content).0),
        }
    }

    fn into_user(self) -> User {
        let field = |pointer| self.host.pointer(pointer).and_then(scalar);
        let media = self.host["media"].as_array().into_iter().flatten();
        let (origin, text) = envelope::open(&self.provenance, &flatten(self.content).0);
        User {
            text,
            origin,
            sender: Sender {
                is_owner: self.host["senderIsOwner"].as_bool(),
                id: field("/senderId"),
                name: field("/senderName").or_else(|| field("/senderUsername")),
                channel: field("/transport/channel"),
            },
            media: media.filter_map(|item| scalar(&item["path"]).or_else(|| scalar(&item["url"]))).collect(),
        }
    }

    fn into_assistant(self) -> Assistant {
        let usage = self.usage.object();
        let prompt: f64 =
            [usage.input, usage.cache_read, usage.cache_write].iter().filter_map(Value::as_f64).sum();
        Assistant {
            blocks: blocks(self.content).map(Content::into_block).collect(),
            stop: match (self.model.as_str(), self.stop_reason.as_str()) {
                (Some("gateway-injected" | "delivery-mirror"), _) => Stop::Injected,
                (_, Some("aborted" | "error")) => Stop::Broken,
                _ => Stop::Complete,
            },
            prompt_tokens: (prompt >= 1.0).then_some(prompt as u32),
        }
    }

    fn into_result(self) -> ToolResult {
        let details = self.details.object();
        let (output, images) = flatten(self.content);
        ToolResult {
            call_id: text(self.tool_call_id),
            name: text(self.tool_name),
            text: output,
            images,
            is_error: self.is_error == true,
            exit_code: details.exit_code.as_i64(),
            status: string(details.status),
            handle: string(details.child_session_key).or(string(details.session_id)),
        }
    }
}

impl Content {
    fn into_block(self) -> Block {
        match self.r#type.as_str() {
            Some("text") => Block::Text(text(self.text)),
            Some("thinking" | "redacted_thinking") => Block::Thinking(text(self.thinking)),
            Some("toolCall" | "toolUse" | "tool_use") => Block::Call(ToolCall {
                id: text(self.id),
                name: text(self.name),
                arguments: decoded(self.arguments),
            }),
            _ => Block::Other,
        }
    }
}

impl Details {
    fn into_nested(self) -> Nested {
        let call = ToolCall {
            id: text(self.tool_call_id),
            name: text(self.tool_name),
            arguments: decoded(self.input),
        };
        let result = ToolResult {
            call_id: call.id.clone(),
            name: call.name.clone(),
            is_error: self.is_error == true,
            ..self.result.object().into_result()
        };
        Nested { parent_id: text(self.parent_tool_call_id), call, result }
    }
}

/// The blocks of a content field, where a plain string stands for a text block.
fn blocks(content: Shape<Content>) -> impl Iterator<Item = Content> {
    let items = match content {
        Shape::List(items) => items,
        Shape::Absent => Vec::new(),
        single => vec![single],
    };
    items.into_iter().map(|item| match item {
        Shape::Text(text) => Content { r#type: "text".into(), text: text.into(), ..Content::default() },
        other => *other.object(),
    })
}

/// The text of a content field, and the sizes of its images.
fn flatten(content: Shape<Content>) -> (String, Vec<usize>) {
    let (mut joined, mut images) = (String::new(), Vec::new());
    for block in blocks(content) {
        images.extend((block.r#type == "image").then(|| block.data.as_str().map_or(0, str::len)));
        match string(block.text) {
            Some(text) if joined.is_empty() => joined = text,
            Some(text) => joined.extend(["\n", &text]),
            None => {}
        }
    }
    (joined, images)
}

/// Some providers store a call's arguments as the JSON text that the model wrote.
fn decoded(arguments: Value) -> Value {
    arguments
        .as_str()
        .and_then(|json| serde_json::from_str(json).ok())
        .filter(Value::is_object)
        .unwrap_or(arguments)
}

fn instant(stamp: &Value) -> Option<i64> {
    match stamp {
        Value::String(iso) => iso.parse::<jiff::Timestamp>().ok().map(|time| time.as_millisecond()),
        other => other.as_f64().map(|milliseconds| milliseconds as i64),
    }
}

fn string(value: Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text),
        _ => None,
    }
}

fn text(value: Value) -> String {
    string(value).unwrap_or_default()
}

fn scalar(value: &Value) -> Option<String> {
    value.as_number().map(ToString::to_string).or_else(|| string(value.clone()))
}
