//! Reading files and live entries.

use serde_json::{Value, json};
use session_index_transcript::*;

fn jsonl(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn said(id: &str, parent: Option<&str>, text: &str) -> Value {
    json!({"type": "message", "id": id, "parentId": parent, "message": {"role": "user", "content": text}})
}

fn message(value: Value) -> Message {
    match serde_json::from_value::<Entry>(value).unwrap().kind {
        Kind::Message(message) => message,
        other => panic!("not a message: {other:?}"),
    }
}

fn user(value: Value) -> User {
    let Message::User(user) = message(value) else { panic!("not a user message") };
    user
}

fn live_texts(file: &str) -> Vec<String> {
    let texts =
        live_branch(read(file.as_bytes()).unwrap().entries).into_iter().filter_map(|entry| {
            match entry.kind {
                Kind::Message(Message::User(user)) => Some(user.text),
                _ => None,
            }
        });
    texts.collect()
}

#[test]
fn a_fork_leaves_the_abandoned_branch_out() {
    let file = jsonl(&[said("a", None, "one"), said("b", Some("a"), "wrong"), said("c", Some("a"), "two")]);
    assert_eq!(live_texts(&file), ["one", "two"]);
}

#[test]
fn a_leaf_entry_rewinds_and_its_children_follow_the_target() {
    let leaf = json!({"type": "leaf", "id": "l", "parentId": "b", "targetId": "a"});
    let mut lines = vec![said("a", None, "one"), said("b", Some("a"), "wrong"), leaf];
    assert_eq!(live_texts(&jsonl(&lines)), ["one"]);
    lines.push(said("c", Some("l"), "two"));
    assert_eq!(live_texts(&jsonl(&lines)), ["one", "two"]);
}

#[test]
fn no_link_leads_back_past_a_reset() {
    let reset = json!({"type": "reset", "id": "r", "parentId": "b"});
    let file =
        jsonl(&[said("a", None, "one"), said("b", Some("a"), "two"), reset, said("c", Some("a"), "three")]);
    assert_eq!(live_texts(&file), ["one", "two", "three"]);
}

#[test]
fn a_bad_line_is_named_and_hides_nothing_before_it() {
    let file = format!(
        "{}\n\n{{\"type\":\"mess\n7\n{}",
        said("a", Some("gone"), "one"),
        said("c", Some("b"), "two")
    );
    let warnings: Vec<String> =
        read(file.as_bytes()).unwrap().warnings.iter().map(Warning::to_string).collect();
    assert_eq!(warnings, ["line 3 skipped: cut short", "line 4 skipped: not a session entry or a message"]);
    assert_eq!(live_texts(&file), ["one", "two"]);
}

#[test]
fn a_tip_notices_a_fork_but_not_a_side_entry() {
    let side = json!({"type": "custom", "id": "s", "parentId": "a", "appendMode": "side"});
    let file = jsonl(&[said("a", None, "1"), side, said("b", Some("s"), "2"), said("c", Some("a"), "3")]);
    let mut tip = Tip::default();
    let steps: Vec<Step> =
        read(file.as_bytes()).unwrap().entries.iter().map(|entry| tip.follow(entry)).collect();
    assert_eq!(steps, [Step::Extends, Step::Aside, Step::Extends, Step::Diverges]);
}

#[test]
fn unknown_types_and_odd_fields_are_tolerated() {
    let odd = json!({"role": "assistant", "usage": "n/a", "timestamp": {}, "content": [
        {"type": "hologram", "text": 4}, null, {"type": "text", "text": "hi"},
        {"type": "toolCall", "id": "c", "name": "read", "arguments": "{\"path\":\"a.txt\"}"},
    ]});
    let Message::Assistant(assistant) = message(odd) else { panic!() };
    assert_eq!(assistant.blocks[..3], [Block::Other, Block::Other, Block::Text("hi".into())]);
    assert_eq!(assistant.calls().next().unwrap().arguments, json!({"path": "a.txt"}));

    let file = jsonl(&[said("a", None, "one"), json!({"type": "teleport", "message": "x", "details": [1]})]);
    assert_eq!(read(file.as_bytes()).unwrap().entries[1].kind, Kind::Other);
}

#[test]
fn a_nested_call_carries_its_own_result() {
    let record = json!({"role": "custom", "customType": "openclaw.nested-tool.v1", "excludeFromContext": true,
        "details": {"parentToolCallId": "outer", "toolCallId": "inner", "toolName": "sessions_spawn",
            "input": {"task": "count"}, "isError": false,
            "result": {"content": [{"type": "text", "text": "ok"}], "details": {"childSessionKey": "agent:x"}}}});
    let Message::Nested(nested) = message(record) else { panic!() };
    assert_eq!((nested.parent_id.as_str(), nested.call.name.as_str()), ("outer", "sessions_spawn"));
    assert_eq!((nested.result.text.as_str(), nested.result.handle.as_deref()), ("ok", Some("agent:x")));
}

#[test]
fn images_are_counted_and_never_read_as_text() {
    let content = json!([{"type": "text", "text": "a photo"}, {"type": "image", "data": "AAAA"}]);
    let result = json!({"role": "toolResult", "content": content, "details": {"exitCode": 3}});
    let Message::ToolResult(result) = message(result) else { panic!() };
    assert_eq!((result.text.as_str(), result.images, result.exit_code), ("a photo", vec![4], Some(3)));
}

#[test]
fn a_channel_message_names_its_sender_and_media() {
    let host = json!({"senderIsOwner": false, "senderId": 42, "senderName": "Bo",
        "transport": {"channel": "telegram"}, "media": [{"url": "media://inbound/a.png"}]});
    let user = user(json!({"role": "user", "content": "look", "__openclaw": host}));
    let [id, name, channel] = ["42", "Bo", "telegram"].map(|text| Some(text.to_owned()));
    assert_eq!(user.sender, Sender { is_owner: Some(false), id, name, channel });
    assert_eq!(user.media, ["media://inbound/a.png"]);
}

#[test]
fn the_hosts_prompts_are_told_from_a_persons() {
    let metadata =
        "Conversation info (untrusted metadata):\n```json\n{}\n```\n\n[Mon 2026-04-27 02:34 EDT] hi";
    for (text, origin, words) in [
        (metadata, Origin::Person, "hi"),
        ("System: [2026-04-27 02:34:10 UTC] Exec completed\n\nhi", Origin::Person, "hi"),
        ("[voice note] hi", Origin::Person, "[voice note] hi"),
        ("/etc/hosts is wrong", Origin::Person, "/etc/hosts is wrong"),
        ("/new plan the trip", Origin::Person, "plan the trip"),
        ("/compact the trip", Origin::Command, "/compact the trip"),
        ("[OpenClaw heartbeat poll]", Origin::Heartbeat, "[OpenClaw heartbeat poll]"),
        ("Pre-compaction memory flush.", Origin::Host, "Pre-compaction memory flush."),
    ] {
        let user = user(json!({"role": "user", "content": text}));
        assert_eq!((user.origin, user.text.as_str()), (origin, words));
    }
    let report = json!({"role": "user", "content": "never test", "provenance": {"kind": "inter_session"}});
    assert_eq!(user(report).origin, Origin::Agent);
}
