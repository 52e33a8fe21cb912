//! Tells a person's words from what the host writes in the user's role.
//!
//! Today's host says so in `provenance`. Older releases marked their prompts in the text alone, and wrapped
//! a person's message in a timestamp and metadata. Inside that may be more than the sender's own words: see
//! [`contents`].

mod contents;
mod forwards;

use chrono::DateTime;
use serde_json::Value;

pub use self::contents::Contents;
pub use self::forwards::{Arrival, Forwards, is_forward};
use crate::entry::{Assistant, Origin, User};

/// Opens the two lines that the host puts before another session's words.
const INTER_SESSION: &str = "[Inter-session message]";

const MARKERS: &[(&str, Origin)] = &[
    ("[OpenClaw heartbeat poll]", Origin::Heartbeat),
    ("Read HEARTBEAT.md if it exists", Origin::Heartbeat),
    ("[cron:", Origin::Cron),
    ("A scheduled reminder has been triggered", Origin::Cron),
    ("[OpenClaw exec completion]", Origin::Process),
    ("[OpenClaw session event]", Origin::Heartbeat),
    (INTER_SESSION, Origin::Agent),
    ("A background task completed.", Origin::Agent),
    ("[Subagent ", Origin::Agent),
    ("[System Message]", Origin::Agent),
    ("<task-notification>", Origin::Agent),
    ("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", Origin::Agent),
    ("[System]", Origin::Host),
    ("[Request interrupted", Origin::Host),
    ("A new session was started via /new", Origin::Host),
    ("Pre-compaction memory flush", Origin::Host),
    ("Continue the OpenClaw runtime event", Origin::Host),
    ("The conversation history before this point was compacted", Origin::Host),
    ("This session is being continued from a previous conversation", Origin::Host),
];

/// The origin of a user message, and its text without the envelope.
pub(crate) fn open(provenance: &Value, raw: &str) -> (Origin, String) {
    let text = after_headers(raw);
    let tool = provenance["sourceTool"].as_str().unwrap_or_default();
    let origin = match provenance["kind"].as_str() {
        Some("internal_system") if tool == "heartbeat" => Origin::Heartbeat,
        Some("internal_system") if tool.contains("cron") => Origin::Cron,
        Some("internal_system") if tool == "exec" => Origin::Process,
        Some("internal_system") if marked_origin(text) == Origin::Heartbeat => Origin::Heartbeat,
        Some("internal_system") => Origin::Host,
        Some("inter_session") => Origin::Agent,
        _ if text.is_empty() && !raw.trim().is_empty() => Origin::Host,
        _ => marked_origin(text),
    };
    match prompt_after_reset(text) {
        Some(prompt) if origin == Origin::Command => (Origin::Person, prompt.to_owned()),
        _ => (origin, text.to_owned()),
    }
}

/// The agent that sent a message with `sessions_send`, and its words.
pub(crate) fn relay(provenance: &Value, text: &str) -> Option<(String, String)> {
    let key =
        provenance["sourceSessionKey"].as_str().filter(|_| provenance["sourceTool"] == "sessions_send")?;
    let agent = key.strip_prefix("agent:").and_then(|key| key.split(':').next()).unwrap_or(key);
    let words = text.strip_prefix(INTER_SESSION).and_then(|rest| rest.splitn(3, '\n').nth(2));
    Some((text::head(agent, 64).to_owned(), words.unwrap_or(text).to_owned()))
}

fn after_headers(raw: &str) -> &str {
    let mut text = raw.trim();
    while let Some(rest) = after_stamp(text).or_else(|| after_metadata(text)).or_else(|| after_event(text)) {
        text = rest.trim_start();
    }
    text
}

impl User {
    /// A prompt of which the host has given only the text.
    pub fn of_prompt(raw: &str) -> Self {
        let (origin, text) = open(&Value::Null, raw);
        Self { text, origin, ..Self::default() }
    }
}

impl Assistant {
    /// What the user is shown of its text: all but the `[[…]]` tags that tell the host how to deliver it.
    pub fn words(&self) -> String {
        let text = self.text();
        if !text::has(&text, "[[") {
            return text;
        }
        let mut pieces = text.split("[[");
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_tag = ["reply_to", "audio_as_voice"].iter().any(|tag| piece.trim_start().starts_with(tag));
            match piece.split_once("]]").filter(|_| is_tag) {
                Some((_, rest)) => words.push_str(rest.trim_start_matches(' ')),
                None => words.extend(["[[", piece]),
            }
        }
        words
    }
}

fn marked_origin(text: &str) -> Origin {
    let marker = MARKERS.iter().find(|(prefix, _)| text.starts_with(prefix));
    marker.map_or(if is_command(text) { Origin::Command } else { Origin::Person }, |&(_, origin)| origin)
}

/// `/compact` or `/status@bot now`, but not a path such as `/etc/hosts is wrong`.
fn is_command(text: &str) -> bool {
    let name = text.strip_prefix('/').and_then(|rest| rest.split(char::is_whitespace).next());
    name.is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-@:".contains(c))
    })
}

/// `/new some text` is a reset and then a prompt.
fn prompt_after_reset(text: &str) -> Option<&str> {
    let (command, prompt) = text.split_once(char::is_whitespace)?;
    matches!(command, "/new" | "/reset").then(|| prompt.trim())
}

/// `[Mon 2026-04-27 02:34 EDT]`, or a channel's `[Telegram Ann id:1 2026-04-27 02:34 UTC]`.
fn after_stamp(text: &str) -> Option<&str> {
    let (stamp, rest) = text.strip_prefix('[')?.split_once(']')?;
    let is_date = |word: &str| DateTime::parse_from_rfc3339(&[word, "T00:00:00Z"].concat()).is_ok();
    let words: Vec<&str> = stamp.split(' ').take(12).collect();
    let has_time = words.windows(2).skip(1).any(|pair| is_date(pair[0]) && pair[1].contains(':'));
    has_time.then_some(rest)
}

/// `Conversation info: ⟦openclaw:ctx⟧`, or the older `… (untrusted metadata):`, and its fenced JSON.
fn after_metadata(text: &str) -> Option<&str> {
    let (title, rest) = text.split_once('\n')?;
    let is_hosts = title.contains("(untrusted") || title.contains("⟦openclaw:ctx⟧");
    let fenced = rest.strip_prefix("```json").filter(|_| is_hosts)?;
    Some(fenced.split_once("\n```")?.1)
}

/// `System: [2026-04-27 02:34:10 UTC] Exec completed …`, which the host puts before the next prompt.
fn after_event(text: &str) -> Option<&str> {
    let is_event = text.starts_with("System: [") || text.starts_with("System (untrusted): [");
    is_event.then(|| text.split_once('\n').map_or("", |(_, rest)| rest))
}
