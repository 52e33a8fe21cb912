//! The bundle of `openclaw sessions export-trajectory`.
//!
//! Its timeline has the live branch in order, among events of the runtime's. Its `session-branch.json` has the
//! entries as they were stored, but the host puts a mark in place of all but the first few.

use serde_json::{Value, json};

/// The name of the timeline in a bundle's folder.
pub const TIMELINE: &str = "events.jsonl";

const CUT_MARK: &str = "[Truncated]";

/// Whether a record stands where the host has left entries out.
pub(crate) fn is_cut_mark(record: &Value) -> bool {
    record == CUT_MARK
}

/// The entries that an event of the timeline stands for, if the record is one.
pub(crate) fn entries(event: &mut Value) -> Option<Vec<Value>> {
    if event["traceSchema"] != "openclaw-trajectory" {
        return None;
    }
    if event["source"] != "transcript" || event["type"] == "tool.call" || !event["data"].is_object() {
        return Some(Vec::new());
    }
    let mut entry = event["data"].take();
    let bookkeeping = event["type"].as_str().and_then(|name| name.strip_prefix("session."));
    entry["type"] = bookkeeping.unwrap_or("message").into();
    (entry["id"], entry["timestamp"]) = (event["entryId"].take(), event["ts"].take());
    let header = (event["sourceSeq"] == 1).then(|| json!({ "type": "session", "id": event["sessionId"] }));
    Some(header.into_iter().chain([entry]).collect())
}
