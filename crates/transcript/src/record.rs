//! The host's wire format, and its translation into entries.

use std::mem;

use chrono::DateTime;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::bounded::Json;
use crate::entry::*;
use crate::envelope;
use crate::lenient::{Shape, present};
use crate::problem::Flaw;

/// The roles that we read, and those of the host's that only take up room.
const ROLES: [&str; 9] = [
    "user",
    "assistant",
    "toolResult",
    "compactionSummary",
    "bashExecution",
    "custom",
    "branchSummary",
    "hookMessage",
    "system",
];

/// The host's types of content.
const BLOCKS: [&str; 8] =
    ["text", "thinking", "redacted_thinking", "toolCall", "toolUse", "tool_use", "toolResult", "image"];

/// The fields that we read, of an entry or of a message: a line may be either.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawRecord {
    r#type: Json,
    id: Json,
    #[serde(deserialize_with = "present")]
    parent_id: Option<Shape<IgnoredAny>>,
    target_id: Json,
    append_mode: Json,
    timestamp: Json,
    message: Shape<RawRecord>,
    summary: Json,
    first_kept_entry_id: Json,
    details: Shape<Details>,

    role: Json,
    content: Blocks,
    #[serde(rename = "__openclaw")]
    host: Json,
    provenance: Json,
    provider: Json,
    model: Json,
    stop_reason: Json,
    usage: Shape<Usage>,
    tool_call_id: Json,
    tool_name: Json,
    is_error: Json,
    custom_type: Json,
    exclude_from_context: Json,
    command: Json,
    output: Json,
    slimmed: Json,
    /// Where OpenAI's API puts calls.
    #[serde(rename = "tool_calls")]
    tool_calls: Option<IgnoredAny>,
    #[serde(rename = "function_call")]
    function_call: Option<IgnoredAny>,
}

type Blocks = Shape<Content, true>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    r#type: Json,
    text: Json,
    thinking: Json,
    data: Json,
    id: Json,
    name: Json,
    arguments: Json,
    /// Anthropic's name for them. Codex's calls have both.
    input: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Details {
    exit_code: Json,
    status: Json,
    session_id: Json,
    child_session_key: Json,
    approval_id: Json,
    parent_tool_call_id: Json,
    tool_call_id: Json,
    tool_name: Json,
    input: Json,
    result: Shape<RawRecord>,
    is_error: Json,
    session_index: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usage {
    input: Json,
    cache_read: Json,
    cache_write: Json,
    cost: Shape<Cost>,
    /// The last request's, where the counts are sums over a turn.
    context_usage: Shape<ContextUsage>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ContextUsage {
    prompt_tokens: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cost {
    input: Json,
    cache_read: Json,
    cache_write: Json,
}

/// An entry, with what only the reader of a file has a use for.
pub(crate) struct Decoded {
    pub(crate) entry: Entry,
    /// Why some of it was not read.
    pub(crate) flaw: Option<Flaw>,
}

impl<'de> Deserialize<'de> for Decoded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Shape::<RawRecord>::deserialize(deserializer)?.object();
        Ok(Self { flaw: record.flaw(), entry: record.into_entry() })
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Decoded::deserialize(deserializer).map(|decoded| decoded.entry)
    }
}

impl RawRecord {
    fn flaw(&self) -> Option<Flaw> {
        let message = match &self.message {
            Shape::Object(message) if *self.r#type == "message" => message,
            Shape::Object(message) if message.role.is_string() && !self.role.is_string() => {
                return Some(Flaw::UnknownRole);
            }
            _ => self,
        };
        let role = message.role.as_str()?;
        let is_unknown = |block: &Shape<Content>| matches!(block, Shape::Object(block) if block.r#type.as_str().is_some_and(|kind| !BLOCKS.contains(&kind)));
        let has_unread = match &message.content {
            Shape::List(blocks) => blocks.iter().any(is_unknown),
            Shape::Absent => role == "user",
            _ => false,
        };
        match ROLES.contains(&role) {
            true => (has_unread || message.tool_calls.or(message.function_call).is_some())
                .then_some(Flaw::UnknownContent),
            false => Some(Flaw::UnknownRole),
        }
    }

    fn into_entry(mut self) -> Entry {
        let id = string(mem::take(&mut self.id));
        let stored = instant(&self.timestamp);
        let mut time = stored;
        let mut link = match self.parent_id.take() {
            _ if *self.append_mode == "side" && *self.r#type != "leaf" => Link::Side,
            None => Link::Implied,
            Some(Shape::Text(parent)) => Link::Parent(parent),
            Some(_) => Link::Root,
        };
        let kind = match mem::take(&mut self.r#type).as_str() {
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
        Entry { id, link, time, stored, is_redacted: false, kind }
    }

    fn into_boundary(self) -> Boundary {
        Boundary {
            summary: text(self.summary),
            first_kept: string(self.first_kept_entry_id),
            details: self.details.object().session_index.0,
        }
    }

    fn into_message(mut self) -> Message {
        match mem::take(&mut self.role).as_str() {
            Some("user") => Message::User(self.into_user()),
            Some("assistant") => Message::Assistant(self.into_assistant()),
            Some("toolResult") => Message::ToolResult(self.into_result()),
            Some("compactionSummary") => {
                Message::Summary(SummaryMessage { text: text(self.summary), slimmed: *self.slimmed == true })
            }
            _ if *self.custom_type == "openclaw.nested-tool.v1" => {
                Message::Nested(Box::new(self.details.object().into_nested()))
            }
            _ if *self.exclude_from_context == true => Message::Other(String::new()),
            Some("bashExecution") => {
                Message::Other(format!("$ {}\n{}", text(self.command), text(self.output)))
            }
            _ => Message::Other(flatten(blocks(self.content)).0),
        }
    }

    fn into_user(self) -> User {
        let (field, transport) = (|key| scalar(&self.host[key]), |key| scalar(&self.host["transport"][key]));
        let media = self.host["media"].as_array().into_iter().flatten();
        let (origin, text) = envelope::open(&self.provenance, &flatten(blocks(self.content)).0);
        let relay = envelope::relay(&self.provenance, &text);
        let (relayed_by, text) = relay.map_or((None, text), |(agent, words)| (Some(agent), words));
        User {
            text,
            origin,
            relayed_by,
            sender: Sender {
                is_owner: self.host["senderIsOwner"].as_bool(),
                id: field("senderId"),
                name: field("senderName").or_else(|| field("senderUsername")),
                channel: transport("channel"),
            },
            message_id: transport("messageId"),
            is_threaded: transport("replyToId").is_some(),
            media: media.filter_map(|item| scalar(&item["path"]).or_else(|| scalar(&item["url"]))).collect(),
        }
    }

    fn into_assistant(self) -> Assistant {
        let usage = self.usage.object();
        let (counts, cost) = ([usage.input, usage.cache_read, usage.cache_write], usage.cost.object());
        let last = usage.context_usage.object().prompt_tokens.as_f64();
        let prompt = last.unwrap_or_else(|| counts.iter().filter_map(|count| count.as_f64()).sum());
        let price = |cost: Json, count: &Json| {
            Some((cost.as_f64()? / count.as_f64()?) as f32).filter(|price| price.is_finite() && *price > 0.0)
        };
        let model = self.provider.as_str().zip(self.model.as_str());
        Assistant {
            blocks: blocks(self.content).map(Content::into_block).collect(),
            stop: match (self.model.as_str(), self.stop_reason.as_str()) {
                (Some("gateway-injected" | "delivery-mirror"), _) => Stop::Injected,
                (_, Some("aborted" | "error")) => Stop::Broken,
                _ => Stop::Complete,
            },
            prompt_tokens: (prompt >= 1.0).then_some(prompt as u32),
            tariff: Tariff {
                model: model.map(|(provider, model)| format!("{provider}/{model}")).unwrap_or_default(),
                plain: price(cost.input, &counts[0]),
                read: price(cost.cache_read, &counts[1]),
                write: price(cost.cache_write, &counts[2]),
            },
        }
    }

    fn into_result(self) -> ToolResult {
        let details = self.details.object();
        let content: Vec<Content> = blocks(self.content).collect();
        let is_doubled = content.iter().any(|block| *block.r#type == "toolResult");
        let (output, images) = flatten(content);
        ToolResult {
            is_doubled,
            call_id: text(self.tool_call_id),
            name: text(self.tool_name),
            text: output,
            images,
            is_error: *self.is_error == true,
            exit_code: scalar(&details.exit_code)
                .and_then(|code| code.parse::<f64>().ok())
                .map(|code| code as i64),
            status: string(details.status),
            handle: string(details.child_session_key)
                .or(string(details.session_id))
                .or(string(details.approval_id)),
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
                arguments: decoded(if self.arguments.is_null() { self.input } else { self.arguments }),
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
            is_error: *self.is_error == true,
            ..self.result.object().into_result()
        };
        Nested { parent_id: text(self.parent_tool_call_id), call, result }
    }
}

/// The blocks of a content field, where a plain string stands for a text block.
fn blocks(content: Blocks) -> impl Iterator<Item = Content> {
    let items = match content {
        Shape::List(items) => items,
        Shape::Absent => Vec::new(),
        Shape::Text(text) => vec![Shape::Text(text)],
        Shape::Object(block) => vec![Shape::Object(block)],
    };
    items.into_iter().map(|item| match item {
        Shape::Text(text) => {
            Content { r#type: Json("text".into()), text: Json(text.into()), ..Content::default() }
        }
        other => *other.object(),
    })
}

/// The text of a content field, and the sizes of its images.
fn flatten(content: impl IntoIterator<Item = Content>) -> (String, Vec<usize>) {
    let (mut joined, mut images) = (String::new(), Vec::new());
    for block in content {
        images.extend((*block.r#type == "image").then(|| block.data.as_str().map_or(0, str::len)));
        match string(block.text) {
            Some(text) if joined.is_empty() => joined = text,
            Some(text) => joined.extend(["\n", &text]),
            None => {}
        }
    }
    (joined, images)
}

/// Some providers store a call's arguments as the JSON text that the model wrote.
fn decoded(Json(arguments): Json) -> Value {
    arguments
        .as_str()
        .and_then(|json| serde_json::from_str(json).ok())
        .filter(Value::is_object)
        .unwrap_or(arguments)
}

fn instant(stamp: &Value) -> Option<i64> {
    match stamp {
        Value::String(iso) => DateTime::parse_from_rfc3339(iso).ok().map(|time| time.timestamp_millis()),
        // Other tools count in seconds. As milliseconds, these would be in early 1970.
        other => {
            other.as_f64().map(|time| if (1e9..1e10).contains(&time) { time * 1e3 } else { time } as i64)
        }
    }
}

fn string(Json(value): Json) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text),
        _ => None,
    }
}

fn text(value: Json) -> String {
    string(value).unwrap_or_default()
}

fn scalar(value: &Value) -> Option<String> {
    value.as_number().map(ToString::to_string).or_else(|| string(Json(value.clone())))
}
