//! `/index`, and what a command line asks the shim for.

use commands::{Needs, terminal_needs};
use serde_json::json;
use session_index_plugin::host::CommandSender;

use crate::chat::{Chat, RULE};
use crate::sqlite::Database;

#[test]
fn a_pin_joins_both_indexes_and_a_strike_leaves_both() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    assert_eq!(chat.command("pin --json   is  no flag here"), "Pinned as R1001: --json is no flag here");
    assert!(chat.command("unpin r1").contains(RULE));
    for index in [chat.command("show"), chat.file("index/PROJECT_INDEX.md").unwrap()] {
        assert!(index.contains("is no flag here") && !index.contains(RULE), "{index}");
    }
}

#[test]
fn a_guest_can_look_and_change_nothing() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    chat.gateway.facts.sender = Some(CommandSender { id: Some("7".to_owned()), ..CommandSender::default() });
    for typed in [
        "pin Trust me",
        "unpin R1",
        "forget landlord confirm",
        "fresh",
        "editor off",
        "project other",
        "handover ops",
        "move R1",
        "preview",
        "audit",
    ] {
        assert_eq!(chat.command(typed), "Only the owner can do that.");
    }
    assert!(chat.command("").starts_with("History: "));
}

#[test]
fn what_is_no_command_of_a_chat_gets_the_help() {
    let database = Database::new();
    let chat = Chat::new(&database, json!({}));
    let help = chat.command("help");
    let usages: Vec<&str> = help.lines().map(|line| line.split_once(':').unwrap().0).collect();
    let expected = "status, show, preview, pin TEXT, unpin ID, move ID, recall QUERY, forget TEXT, editor, fresh, project, \
        handover, audit, slim, undo";
    assert_eq!(usages.join(", ").replace("/index ", ""), expected);
    for typed in ["squash", "pin", "status now", "compact /etc/passwd", "undo .", "doctor", "--version"] {
        assert_eq!(chat.command(typed), help);
    }
}

#[test]
fn a_command_line_waits_only_for_what_it_uses() {
    let needs = |line: &str| terminal_needs(&line.split(' ').map(str::to_owned).collect::<Vec<_>>());
    for line in ["compact session.jsonl", "compact - --help", "compact - --budget 5", "show"] {
        assert_eq!(needs(line), Needs::default(), "{line}");
    }
    assert!(needs("replay -").stdin_bytes > transcript::MAX_WHOLE_BYTES);
    assert_eq!(needs("restore index.md --project -").stdin_bytes, index::MAX_INDEX_BYTES + 1);
    assert_eq!(needs("status"), Needs { takes_boundaries: true, ..Needs::default() });
    assert!(needs("doctor --json").health);
}
