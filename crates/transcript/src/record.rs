//! The host's wire format, and its translation into entries.

use std::mem;

use chrono::DateTime;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::bounded::Json;
use crate::entry::*;
use crate::envelope;
use crate::lenient::{Scalar, Shape, present};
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
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct RawRecord<'a> {
    r#type: Scalar<'a>,
    id: Scalar<'a>,
    #[serde(deserialize_with = "present")]
    parent_id: Option<Scalar<'a>>,
    target_id: Scalar<'a>,
    append_mode: Scalar<'a>,
    timestamp: Scalar<'a>,
    message: Shape<RawRecord<'a>>,
    summary: Scalar<'a>,
    first_kept_entry_id: Scalar<'a>,
    details: Shape<Details<'a>>,

    role: Scalar<'a>,
    content: Blocks<'a>,
    #[serde(rename = "__openclaw")]
    host: Json,
    provenance: Json,
    provider: Scalar<'a>,
    model: Scalar<'a>,
    stop_reason: Scalar<'a>,
    usage: Shape<Usage<'a>>,
    tool_call_id: Scalar<'a>,
    tool_name: Scalar<'a>,
    is_error: Scalar<'a>,
    custom_type: Scalar<'a>,
    exclude_from_context: Scalar<'a>,
    command: Scalar<'a>,
    output: Scalar<'a>,
    slimmed: Scalar<'a>,
    /// Where OpenAI's API puts calls.
    #[serde(rename = "tool_calls")]
    tool_calls: Option<IgnoredAny>,
    #[serde(rename = "function_call")]
    function_call: Option<IgnoredAny>,
}

type Blocks<'a> = Shape<Content<'a>, true>;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Content<'a> {
    r#type: Scalar<'a>,
    text: Scalar<'a>,
    thinking: Scalar<'a>,
    data: Scalar<'a>,
    id: Scalar<'a>,
    name: Scalar<'a>,
    arguments: Json,
    /// Anthropic's name for them. Codex's calls have both.
    input: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct Details<'a> {
    exit_code: Scalar<'a>,
    status: Scalar<'a>,
    session_id: Scalar<'a>,
    child_session_key: Scalar<'a>,
    approval_id: Scalar<'a>,
    parent_tool_call_id: Scalar<'a>,
    tool_call_id: Scalar<'a>,
    tool_name: Scalar<'a>,
    input: Json,
    result: Shape<RawRecord<'a>>,
    is_error: Scalar<'a>,
    session_index: Json,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct Usage<'a> {
    input: Scalar<'a>,
    cache_read: Scalar<'a>,
    cache_write: Scalar<'a>,
    cost: Shape<Cost<'a>>,
    /// The last request's, where the counts are sums over a turn.
    context_usage: Shape<ContextUsage<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct ContextUsage<'a> {
    prompt_tokens: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a", rename_all = "camelCase")]
struct Cost<'a> {
    input: Scalar<'a>,
    cache_read: Scalar<'a>,
    cache_write: Scalar<'a>,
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

impl RawRecord<'_> {
    fn flaw(&self) -> Option<Flaw> {
        let message = match &self.message {
            Shape::Object(message) if self.r#type.is("message") => message,
            Shape::Object(message) if message.role.as_str().is_some() && self.role.as_str().is_none() => {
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
        let id = mem::take(&mut self.id).filled();
        let stored = instant(&self.timestamp);
        let mut time = stored;
        let mut link = match self.parent_id.take() {
            _ if self.append_mode.is("side") && !self.r#type.is("leaf") => Link::Side,
            None => Link::Implied,
            Some(Scalar::Text(parent)) => Link::Parent(parent.into_owned()),
            Some(_) => Link::Root,
        };
        let kind = match mem::take(&mut self.r#type).as_str() {
            _ if self.role.as_str().is_some() => Kind::Message(self.into_message()),
            Some("message") => {
                let message = self.message.object();
                time = instant(&message.timestamp).or(time);
                Kind::Message(message.into_message())
            }
            Some("session") => Kind::Header,
            Some("compaction") => Kind::Compaction(self.into_boundary()),
            Some("reset") => Kind::Reset(self.into_boundary()),
            Some("leaf") => {
                link = self.target_id.filled().map_or(Link::Root, Link::Parent);
                Kind::Leaf
            }
            Some(_) => Kind::Other,
            None => Kind::Foreign,
        };
        Entry { id, link, time, stored, is_redacted: false, kind }
    }

    fn into_boundary(self) -> Boundary {
        Boundary {
            summary: self.summary.text(),
            first_kept: self.first_kept_entry_id.filled(),
            details: self.details.object().session_index.0,
        }
    }

    fn into_message(mut self) -> Message {
        match mem::take(&mut self.role).as_str() {
            Some("user") => Message::User(self.into_user()),
            Some("assistant") => Message::Assistant(self.into_assistant()),
            Some("toolResult") => Message::ToolResult(self.into_result()),
            Some("compactionSummary") => Message::Summary(SummaryMessage {
                text: self.summary.text(),
                slimmed: self.slimmed.is_true(),
            }),
            _ if self.custom_type.is("openclaw.nested-tool.v1") => {
                Message::Nested(Box::new(self.details.object().into_nested()))
            }
            _ if self.exclude_from_context.is_true() => Message::Other(String::new()),
            Some("bashExecution") => {
                Message::Other(format!("$ {}\n{}", self.command.text(), self.output.text()))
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
        let price = |cost: Scalar, count: &Scalar| {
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
                model: model.map(|(provider, model)| [provider, "/", model].concat()).unwrap_or_default(),
                plain: price(cost.input, &counts[0]),
                read: price(cost.cache_read, &counts[1]),
                write: price(cost.cache_write, &counts[2]),
            },
        }
    }

    fn into_result(self) -> ToolResult {
        let details = self.details.object();
        let content: Vec<Content> = blocks(self.content).collect();
        let is_doubled = content.iter().any(|block| block.r#type.is("toolResult"));
        let (output, images) = flatten(content);
        let exit_code = details.exit_code.as_f64().or_else(|| details.exit_code.as_str()?.parse().ok());
        ToolResult {
            is_doubled,
            call_id: self.tool_call_id.text(),
            name: self.tool_name.text(),
            text: output,
            images,
            is_error: self.is_error.is_true(),
            exit_code: exit_code.map(|code| code as i64),
            status: details.status.filled(),
            handle: details
                .child_session_key
                .filled()
                .or(details.session_id.filled())
                .or(details.approval_id.filled()),
        }
    }
}

impl Content<'_> {
    fn into_block(self) -> Block {
        match self.r#type.as_str() {
            Some("text") => Block::Text(self.text.text()),
            Some("thinking" | "redacted_thinking") => Block::Thinking(self.thinking.text()),
            Some("toolCall" | "toolUse" | "tool_use") => Block::Call(ToolCall {
                id: self.id.text(),
                name: self.name.text(),
                arguments: decoded(if self.arguments.is_null() { self.input } else { self.arguments }),
            }),
            _ => Block::Other,
        }
    }
}

impl Details<'_> {
    fn into_nested(self) -> Nested {
        let call = ToolCall {
            id: self.tool_call_id.text(),
            name: self.tool_name.text(),
            arguments: decoded(self.input),
        };
        let result = ToolResult {
            call_id: call.id.clone(),
            name: call.name.clone(),
            is_error: self.is_error.is_true(),
            ..self.result.object().into_result()
        };
        Nested { parent_id: self.parent_tool_call_id.text(), call, result }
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
        Shape::Text(text) => Content {
            r#type: Scalar::Text("text".into()),
            text: Scalar::Text(text.into()),
            ..Content::default()
        },
        other => *other.object(),
    })
}

/// The text of a content field, and the sizes of its images.
fn flatten<'a>(content: impl IntoIterator<Item = Content<'a>>) -> (String, Vec<usize>) {
    let (mut joined, mut images) = (String::new(), Vec::new());
    for block in content {
        images.extend((block.r#type.is("image")).then(|| block.data.as_str().map_or(0, str::len)));
        match block.text.filled() {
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

fn instant(stamp: &Scalar) -> Option<i64> {
    match stamp {
        Scalar::Text(iso) => DateTime::parse_from_rfc3339(iso).ok().map(|time| time.timestamp_millis()),
        // Other tools count in seconds. As milliseconds, these would be in early 1970.
        other => {
            other.as_f64().map(|time| if (1e9..1e10).contains(&time) { time * 1e3 } else { time } as i64)
        }
    }
}

/// An id or a name, which may be a number.
fn scalar(value: &Value) -> Option<String> {
    let text = || value.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    value.as_number().map(ToString::to_string).or_else(text)
}
