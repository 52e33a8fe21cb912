//! What a transcript holds, free of the host's wire format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One record of a transcript. A bare message deserializes as an entry without an id.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The host's id. Version 1 files and bare messages have none.
    pub id: Option<String>,
    /// Where the entry hangs in the tree.
    pub link: Link,
    /// Milliseconds since the epoch; for a message, the message's own stamp.
    pub time: Option<i64>,
    /// When the host stored it, which for a response is when it ended.
    pub stored: Option<i64>,
    /// Whether something that the owner had us forget has been taken out of it.
    pub is_redacted: bool,
    /// What the entry is.
    pub kind: Kind,
}

impl Entry {
    /// The message, if the entry is one.
    pub fn message(&self) -> Option<&Message> {
        if let Kind::Message(message) = &self.kind { Some(message) } else { None }
    }
}

/// How an entry names its parent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// It names none, and so follows the entry before it.
    Implied,
    /// It starts a tree.
    Root,
    /// It follows the entry with this id.
    Parent(String),
    /// It was appended beside the conversation and is no part of it.
    Side,
}

/// The kinds of entry.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// The first line of a file; the entry's id is the session's.
    Header,
    /// Something said or done.
    Message(Message),
    /// Earlier history was replaced by a summary.
    Compaction(Boundary),
    /// The conversation was started afresh.
    Reset(Boundary),
    /// The live branch moved, and now ends at the entry that the link names.
    Leaf,
    /// Bookkeeping, or a type that this release does not know.
    Other,
    /// A value that is neither an entry nor a message.
    Foreign,
}

/// A point before which the model is shown nothing but what the boundary keeps.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Boundary {
    /// The text that stands in for the history.
    pub summary: String,
    /// The id of the oldest earlier entry that stays in the context.
    pub first_kept: Option<String>,
    /// Whatever the boundary's author stored with it.
    pub details: Value,
}

/// A message, by role.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    /// A prompt, from a person or from the host.
    User(User),
    /// The model's output.
    Assistant(Assistant),
    /// A tool's answer to a call.
    ToolResult(ToolResult),
    /// The real call behind a dispatching tool. The model never sees this record.
    Nested(Box<Nested>),
    /// A boundary's summary, as it stands among assembled messages.
    Summary(SummaryMessage),
    /// Any other role, with the text that it adds to the context.
    Other(String),
}

/// A message in the user's role.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct User {
    /// The words, without the host's envelope.
    pub text: String,
    /// Who or what wrote them.
    pub origin: Origin,
    /// What the host knows of the sender.
    pub sender: Sender,
    /// The agent that sent it with `sessions_send`.
    pub relayed_by: Option<String>,
    /// Paths or URLs of attachments.
    pub media: Vec<String>,
    /// Its id on the channel that it came by.
    pub message_id: Option<String>,
    /// Whether it was sent as a reply to a particular message, which need not be the latest.
    pub is_threaded: bool,
}

/// What produced a user message.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// Someone typed or spoke it.
    #[default]
    Person,
    /// It starts with a slash. The host answers most of these itself; one that a model answers is a person's.
    Command,
    /// A heartbeat poll.
    Heartbeat,
    /// The news that a background command has ended.
    Process,
    /// A scheduled job's prompt.
    Cron,
    /// Another session or a subagent.
    Agent,
    /// The host's housekeeping: a memory flush, a start-up prompt, a retry.
    Host,
}

/// The host's facts about a sender. All are absent in a single-user set-up.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sender {
    /// Whether the host flags the sender as the owner.
    pub is_owner: Option<bool>,
    /// The sender's id on the channel.
    pub id: Option<String>,
    /// A display name, chosen by the sender.
    pub name: Option<String>,
    /// The channel, such as `telegram`.
    pub channel: Option<String>,
}

/// A message in the assistant's role.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assistant {
    /// The content, at the positions that it has in the host's message.
    pub blocks: Vec<Block>,
    /// How the response ended.
    pub stop: Stop,
    /// The size of the request, if the provider reported it.
    pub prompt_tokens: Option<u32>,
    /// What answered, and at what price.
    pub tariff: Tariff,
}

/// A model, and what the host has reckoned from its catalogue for one token of each kind. A kind that the request did
/// not have, or that costs nothing, has no price.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tariff {
    /// `provider/model`, or nothing if the host did not say.
    pub model: String,
    /// A token that no cache had a part in.
    pub plain: Option<f32>,
    /// One read from the cache.
    pub read: Option<f32>,
    /// One written to it.
    pub write: Option<f32>,
}

impl Assistant {
    /// The text blocks, joined.
    pub fn text(&self) -> String {
        let texts = self.blocks.iter().filter_map(|block| match block {
            Block::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n")
    }

    /// Whether the host takes it, as the reply to a heartbeat, for "no news": it is silent, or has little beside
    /// the token that says so.
    pub fn is_all_clear(&self) -> bool {
        const TOKEN: &str = "HEARTBEAT_OK";
        let text = self.text();
        let rest = text.trim().strip_prefix(TOKEN).or_else(|| text.trim().strip_suffix(TOKEN));
        self.is_silent() || rest.is_some_and(|rest| rest.chars().count() <= 300)
    }

    /// The tool calls, in order.
    pub fn calls(&self) -> impl Iterator<Item = &ToolCall> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Call(call) => Some(call),
            _ => None,
        })
    }

    /// Whether this says nothing, and calls no tool.
    pub fn is_silent(&self) -> bool {
        self.calls().next().is_none() && is_silence(&self.text())
    }
}

/// Whether a reply's text is empty, or one of the host's tokens for "no news".
pub fn is_silence(text: &str) -> bool {
    let token = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '`' | '.'));
    matches!(token, "" | "NO_REPLY" | "HEARTBEAT_OK")
}

/// One block of an assistant message.
#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    /// Words for the user.
    Text(String),
    /// Reasoning, empty where the provider redacted it.
    Thinking(String),
    /// A tool call.
    Call(ToolCall),
    /// A block of an unknown type.
    Other,
}

/// How a response ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stop {
    /// The model finished, or called tools.
    #[default]
    Complete,
    /// It was aborted, or the provider failed.
    Broken,
    /// No model ran: the host wrote this message, and does not show it to the model.
    Injected,
}

/// A request to run a tool.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ToolCall {
    /// Pairs the call with its result.
    pub id: String,
    /// The tool.
    pub name: String,
    /// The arguments, decoded if they were stored as a JSON string.
    pub arguments: Value,
}

/// What a tool returned.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ToolResult {
    /// The id of the call that this answers.
    pub call_id: String,
    /// The tool.
    pub name: String,
    /// The text blocks, joined.
    pub text: String,
    /// The stored size of each image that came with it.
    pub images: Vec<usize>,
    /// Whether the host marked it as an error. A command that fails is often not marked.
    pub is_error: bool,
    /// A command's exit code.
    pub exit_code: Option<i64>,
    /// The tool's own word for the outcome, such as `running`, `accepted` or `error`.
    pub status: Option<String>,
    /// Whether the host's message has the text twice, as Codex's do, and so is best shown as the text alone.
    pub is_doubled: bool,
    /// The key of the background process or subagent that the call started, or of the approval that it awaits.
    pub handle: Option<String>,
}

/// A call made by a dispatching tool, with its result.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Nested {
    /// The id of the outer call.
    pub parent_id: String,
    /// The inner call.
    pub call: ToolCall,
    /// Its result.
    pub result: ToolResult,
}

/// A summary among assembled messages.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SummaryMessage {
    /// The text.
    pub text: String,
    /// Whether the messages after it have already been slimmed in this turn.
    pub slimmed: bool,
}
