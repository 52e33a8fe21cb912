//! OpenClaw transcripts, read into typed entries.
//!
//! A transcript is an append-only log whose entries form a tree. It reaches us as the bytes of a JSONL
//! file ([`read`]) or as live objects from the host, which deserialize straight into [`Entry`]. Reading is
//! forgiving: an unknown entry, role or block becomes an `Other`, and a field of an unexpected type counts
//! as absent.
//!
//! ```
//! use session_index_transcript::{Kind, Message, read};
//!
//! let log = read(br#"{"type":"message","message":{"role":"user","content":"hello"}}"#)?;
//! assert!(matches!(&log.entries[0].kind, Kind::Message(Message::User(user)) if user.text == "hello"));
//! # Ok::<(), session_index_transcript::Error>(())
//! ```

mod bounded;
mod branch;
pub mod calendar;
mod entry;
mod envelope;
mod foreign;
mod forgotten;
mod json;
mod jsonl;
mod lenient;
mod limits;
pub mod period;
mod problem;
mod record;
pub mod reference;
pub mod size;
pub mod tools;
mod trajectory;

pub use branch::{Step, Tip, Tree, live_branch};
pub use entry::{
    Assistant, Block, Boundary, Entry, Kind, Link, Message, Nested, Origin, Sender, Stop, SummaryMessage,
    Tariff, ToolCall, ToolResult, User, is_silence,
};
pub use envelope::{Arrival, Contents, Forwards, is_forward};
pub use forgotten::{Forgotten, Tombstone};
pub use json::from_script;
pub use jsonl::{Transcript, opens_lines, read, read_lines};
pub use limits::{MAX_DEPTH, MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_WHOLE_BYTES};
pub use problem::{Error, Flaw, Place, Warning};
pub use trajectory::TIMELINE;
