//! What crosses between the core and the shim.
//!
//! The shim sends a [`Request`] and gets a [`Step`]: effects to carry out, and then either an outcome or a
//! question. It answers the question by sending the same request again with one more [`Answer`]. The core
//! keeps nothing between requests, so a trap loses nothing, and a test can play the shim's part.

mod archive;
mod files;
mod host;
mod io;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use transcript::Entry;

pub use self::archive::{ArchiveAnswer, ArchiveQuery, Reach, Row, StoredRow};
pub use self::files::{Change, Found, Part};
pub use self::host::{Commander, Host};
pub(crate) use self::io::{Flow, Halt, Io};

/// An event, with all that is known of the world so far.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Request {
    /// What happened.
    pub event: Event,
    /// Where. Absent on the standalone command line.
    #[serde(default)]
    pub host: Option<Host>,
    /// The answers to the questions asked so far, in order.
    pub answers: Vec<Answer>,
}

/// Something that happened in the host or on the command line.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Event {
    /// The transcript may have grown.
    Sync,
    /// A turn is about to start.
    TurnStarted,
    /// The turn that has started is a heartbeat.
    Heartbeat,
    /// The host is about to send the history to the model.
    Assemble,
    /// A turn has been committed.
    TurnEnded,
    /// The host or a user asks for a compaction.
    Compact {
        /// The host's word for why: `manual`, `budget` or `overflow`.
        #[serde(default)]
        trigger: Option<String>,
        /// The text after `/compact`.
        #[serde(default)]
        focus: Option<String>,
    },
    /// The agent called one of our tools.
    Tool {
        /// Which.
        name: String,
        /// With what.
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        arguments: Value,
    },
    /// A tool has returned, and the model has yet to see the result.
    FreshResult {
        /// The tool.
        name: String,
        /// The result's text.
        text: String,
    },
    /// The host is about to inject the workspace's bootstrap files.
    Bootstrap {
        /// The files, whole and in the host's order.
        #[cfg_attr(
            feature = "typescript",
            tsify(type = "{ name: string; path?: string; content?: string }[]")
        )]
        files: Vec<bootstrap::Injected>,
    },
    /// Someone typed `/index` in a chat.
    Command {
        /// What follows it.
        text: String,
    },
    /// The host ended a session.
    SessionEnded {
        /// Its word for why.
        #[serde(default)]
        reason: Option<String>,
    },
    /// The command line was run.
    CommandLine {
        /// Its arguments, without the program's name.
        args: Vec<String>,
    },
}

/// What to do now.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    /// To carry out first, in order. One that fails is a fault, and does not stop the others.
    pub effects: Vec<Effect>,
    /// What follows them.
    pub next: Next,
}

/// What follows a step's effects.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Next {
    /// Send the request again with the answer to this.
    Ask {
        /// The question.
        query: Query,
    },
    /// Let other work run, then send the request again with no answers.
    Again,
    /// The same, but with this as the only answer, in an [`Answer::State`].
    Resume {
        /// How far the work has come.
        state: String,
    },
    /// The event has been dealt with.
    Done {
        /// What to tell whoever raised it.
        outcome: Outcome,
    },
    /// It could not be dealt with.
    Fault {
        /// Why.
        reason: String,
    },
}

/// A change to the world whose result the core does not wait for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Effect {
    /// Keep a record of ours, for [`Query::Load`] to find even if the disk fails.
    Save {
        /// Its file.
        path: String,
        /// Its content.
        text: String,
        /// Whether it must stay off the disk.
        volatile: bool,
        /// Whether it can't be rebuilt, and so must survive a power cut.
        precious: bool,
    },
    /// Drop every record under a folder, and the folder.
    Erase {
        /// The folder.
        path: String,
    },

    /// Remember that something went wrong, for the log, the status and the next `/compact`.
    Fault {
        /// What.
        reason: String,
    },
    /// Write a line to the host's log, or to standard error.
    Log {
        /// The line.
        text: String,
    },
    /// Show how far a long command has come, if someone is watching.
    Progress {
        /// A line that takes the place of the last.
        text: String,
    },
}

/// A question for the world.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Query {
    /// A record of ours: [`Answer::Text`], or [`Answer::Nothing`].
    Load {
        /// Its file.
        path: String,
        /// Whether it is never on the disk.
        volatile: bool,
    },
    /// The same for the record's last line.
    LoadLastLine {
        /// Its file.
        path: String,
        /// Whether it is never on the disk.
        volatile: bool,
    },
    /// A user's file: [`Answer::Bytes`], or [`Answer::Nothing`] if it does not exist.
    Read {
        /// Its path, or `-` for standard input.
        path: String,
        /// The size past which the answer is [`Answer::TooBig`].
        limit: usize,
    },
    /// A stretch of a user's file: [`Answer::Part`], or [`Answer::Nothing`] if it is no regular file.
    ReadPart {
        /// Its path.
        path: String,
        /// Where to start.
        offset: u64,
        /// The most bytes to read.
        length: u64,
    },
    /// What is at a path: [`Answer::Found`], or [`Answer::Nothing`].
    Inspect {
        /// The folder that a relative path starts from.
        root: String,
        /// The path, where `~` is the home folder.
        path: String,
        /// Whether to read a file's content.
        content: bool,
        /// The size of content past which the answer is [`Answer::TooBig`].
        limit: usize,
    },
    /// Change files in order, stopping at the first failure: [`Answer::Nothing`].
    Change {
        /// The folder that the paths start from.
        root: String,
        /// The changes.
        changes: Vec<Change>,
    },
    /// The host's version and the parts of its config that bear on context: [`Answer::Json`].
    Config,
    /// The running gateway's report on its health: [`Answer::Json`].
    Health,
    /// The next entries of the session's log: [`Answer::Page`], or [`Answer::Nothing`] if it has none.
    Transcript {
        /// Where the last page ended.
        #[serde(skip_serializing_if = "Option::is_none")]
        cursor: Option<String>,
        /// The most bytes to read, unless the first entry alone has more.
        max_bytes: u32,
        /// The most entries.
        max_entries: u32,
    },
    /// The entries of the live branch that the model is shown: [`Answer::Entries`], or [`Answer::Nothing`]
    /// if this host cannot take a boundary from us.
    Window {
        /// Whether only the kind of answer is wanted, so that the entries may be left out.
        is_probe: bool,
    },
    /// Some of the messages that the host is assembling: [`Answer::Entries`].
    Messages {
        /// The position of the first.
        start: usize,
        /// And the one after the last.
        end: usize,
    },
    /// Something of the archive: [`Answer::Archive`].
    Archive {
        /// Its file. Without one, the archive that is kept in memory.
        #[serde(skip_serializing_if = "Option::is_none")]
        path: Option<String>,
        /// What.
        ask: ArchiveQuery,
    },
    /// Append a compaction boundary: [`Answer::Nothing`] once it is durable.
    AppendBoundary {
        /// The text that stands for the history.
        summary: String,
        /// The oldest entry that stays.
        first_kept_id: String,
        /// The size of the context before.
        tokens_before: u32,
        /// What we store with it.
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        details: Value,
    },
}

/// The world's answer to a [`Query`].
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Answer {
    /// There is no such thing, or nothing to say.
    Nothing,
    /// The attempt failed, for this reason.
    Error(String),
    /// A record's content.
    Text(String),
    /// A file's content.
    Bytes(
        #[serde(with = "serde_bytes")]
        #[cfg_attr(feature = "typescript", tsify(type = "Uint8Array"))]
        Vec<u8>,
    ),
    /// The file is past the limit that was given, and was not read to its end.
    TooBig,
    /// A stretch of a file.
    Part(Part),
    /// What the run before left in [`Next::Resume`].
    State(String),
    /// What is at a path.
    Found(Found),
    /// Data of the host's.
    Json(#[cfg_attr(feature = "typescript", tsify(type = "unknown"))] Value),
    /// A page of the session's log.
    Page(Page),
    /// What the archive found.
    Archive(ArchiveAnswer),
    /// Entries or messages, as the host has them.
    Entries(#[cfg_attr(feature = "typescript", tsify(type = "readonly unknown[]"))] Vec<Entry>),
}

/// A stretch of a session's log.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Page {
    /// Its entries.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown[]"))]
    pub entries: Vec<Entry>,
    /// Where it ends.
    pub cursor: String,
    /// Whether more follows.
    pub has_more: bool,
    /// Whether the log was replaced, so that the cursor asked for means nothing.
    pub replaced: bool,
}

/// The result of an event.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Outcome {
    /// Nothing to report.
    Nothing,
    /// The history to send to the model.
    Assembled {
        /// Its messages. Absent if the host's are to go as they are.
        #[serde(skip_serializing_if = "Option::is_none")]
        slots: Option<Vec<Slot>>,
        /// Its size.
        tokens: u32,
        /// A constant addition to the system prompt.
        prompt: String,
    },
    /// A boundary was written.
    Compacted {
        /// The size of a request before it.
        tokens_before: u32,
        /// And after.
        tokens_after: u32,
        /// Something that the user should know.
        #[serde(skip_serializing_if = "Option::is_none")]
        notice: Option<String>,
    },
    /// No boundary was written, and none was needed or possible.
    Skipped {
        /// Why.
        reason: String,
    },
    /// The host must compact by its own means.
    Delegate,
    /// The model is to see this text in place of a fresh result's.
    Shortened {
        /// The text.
        text: String,
    },
    /// Other content for some of the bootstrap files.
    Injected {
        /// Each with the file's position.
        replacements: Vec<(usize, String)>,
    },
    /// A tool's or a command's answer, or an addition to a heartbeat's prompt.
    Reply {
        /// The text.
        text: String,
        /// Whether it is a refusal.
        is_error: bool,
    },
    /// The command line's end.
    Exit {
        /// The result.
        stdout: String,
        /// Everything else.
        stderr: String,
        /// 0 for success, 1 for bad input, 2 for bad usage.
        code: u8,
    },
}

/// One message of an assembled history, or all that remain.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Slot {
    /// A summary message, marked as `slimmed`.
    Summary {
        /// Its text.
        text: String,
        /// Its timestamp.
        time: i64,
    },
    /// The host's message, as it is.
    Keep {
        /// Its position among the host's.
        index: usize,
    },
    /// All the host's messages from here on, as they are.
    Rest {
        /// The position of the first.
        index: usize,
    },
    /// The host's message with other content.
    Rewrite {
        /// Its position among the host's.
        index: usize,
        /// The new content.
        content: Vec<Piece>,
    },
}

/// One block of a rewritten message.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Piece {
    /// A new text block.
    Text {
        /// Its text.
        text: String,
    },
    /// One of the message's own blocks.
    Block {
        /// Its position in the message.
        index: usize,
        /// Other arguments, if it is a tool call whose own are too big.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        arguments: Option<Value>,
    },
}
