//! Storing, recalling, expiring and forgetting.

use serde_json::json;
use session_index_plugin::handlers;

use crate::chat::{Chat, RULE, log};
use crate::sqlite::Database;

fn recall(chat: &Chat, key: &str, value: &str) -> String {
    chat.gateway.start_turn(false).unwrap();
    chat.tool("index_recall", json!({ key: value })).text
}

#[test]
fn a_message_is_found_by_its_words_and_by_its_number() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    assert!(recall(&chat, "query", "beta step 149").contains("beta step 149 finished"));
    assert!(recall(&chat, "query", "\"landlord\" OR (NEAR *").contains(RULE));
    assert!(recall(&chat, "ref", "m1").ends_with(RULE));
    assert_eq!(recall(&chat, "ref", "m99"), "There is no m99: this chat's archive ends at m14.");
}

#[test]
fn another_chat_can_recall_none_of_it() {
    let database = Database::new();
    let owners = Chat::at_work(&database);
    let short = handlers::fresh_result(owners.gateway.host(), "exec", log("huge", 2000)).unwrap().unwrap();
    let reference = &short.split_once("ref=").unwrap().1[..11];
    assert!(recall(&owners, "ref", reference).contains("huge step 0 "));

    let mut group = Chat::new(&database, json!({}));
    group.gateway.facts.session_key = "agent:main:telegram:group:9".to_owned();
    assert_eq!(recall(&group, "query", "landlord"), "Nothing in the archive matches.");
    assert!(recall(&group, "ref", reference).ends_with("is not from this chat."));
}

#[test]
fn over_its_cap_the_archive_loses_old_output_and_keeps_the_talk() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({ "archiveMegabytes": 1 }));
    chat.say(RULE);
    for job in 0..30 {
        chat.run(&log(&format!("job{job}"), 1000));
    }
    assert!(recall(&chat, "ref", "m5").starts_with("m5 has expired"));
    assert!(recall(&chat, "ref", "m1").ends_with(RULE));
    assert!(recall(&chat, "ref", "m121").contains("job29 step 0 "));
}

#[test]
fn an_archive_that_fails_shortens_nothing_and_catches_up_later() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    database.execute("PRAGMA query_only = ON");
    chat.say("The toner is in the cupboard.");
    assert_eq!(handlers::fresh_result(chat.gateway.host(), "exec", log("huge", 2000)), Ok(None));
    assert!(chat.gateway.take_faults().last().unwrap().contains("left whole"));

    database.execute("PRAGMA query_only = OFF");
    assert!(recall(&chat, "query", "toner").contains("in the cupboard"));
}

#[test]
fn forgetting_finds_a_text_in_any_case_and_across_a_line_break() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    chat.say("The boiler is old. My doctor is DR\nÉmile Quorvath.");
    assert!(chat.command("forget dr émile").starts_with("These sentences would go:"));
    assert!(chat.command("recall Quorvath").contains("Quorvath"));

    assert!(chat.command("forget dr émile confirm").contains("1 archived messages"));
    assert!(chat.command("recall m15").ends_with("The boiler is old. [forgotten]"));
    assert_eq!(chat.command("recall Quorvath"), "Nothing in the archive matches.");
    let index = chat.command("show");
    assert!(index.contains(RULE) && !index.contains("Quorvath"), "{index}");
}

#[test]
fn a_deleted_session_leaves_the_archive() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    assert_eq!(database.count("messages"), 14);
    assert_eq!(handlers::session_ended(chat.gateway.host(), Some("deleted")), Ok(true));
    while handlers::scrub_archive(chat.gateway.host()).unwrap() {}
    assert_eq!(["messages", "sessions", "passages"].map(|table| database.count(table)), [0; 3]);
}
