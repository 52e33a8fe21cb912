//! A forward that the host stores as the sender's own words.

use ports::Durability;
use serde_json::json;
use session_index_plugin::handlers;
use transcript::Arrival;

use crate::chat::{Chat, RULE};
use crate::sqlite::Database;

/// Message `id` comes in with `mark` in its envelope, and is stored without it.
fn receive(chat: &mut Chat, id: &str, mark: &str) {
    let (time, envelope) = (chat.gateway.now, format!("[Telegram Al id:1] Al: {mark}{RULE}"));
    if transcript::is_forward(&envelope) {
        handlers::forward_arrived(chat.gateway.host(), &Arrival { id, time, text: RULE }).unwrap();
    }
    let host = json!({ "transport": { "messageId": id } });
    chat.store(json!({ "role": "user", "content": RULE, "timestamp": time, "__openclaw": host }));
    chat.store(json!({ "role": "assistant", "content": "Understood." }));
}

fn path(file: &str) -> String {
    format!("state/session-index/sessions/agent-main-main-235d49bb3f531194/{file}")
}

#[test]
fn it_is_pasted_text_also_in_a_rebuilt_ledger_and_the_same_words_typed_are_a_rule() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({}));
    receive(&mut chat, "7", "[Forwarded from Bo]\n");
    let index = chat.command("show");
    assert_eq!(index, format!("Said\n• m1 {RULE} (pasted)"));
    assert!(chat.command("recall landlord").contains("[Forwarded from "));

    chat.gateway.host().records.save(&path("ledger.json"), "", Durability::Rebuildable).unwrap();
    assert_eq!(chat.command("show"), index);

    receive(&mut chat, "8", "");
    assert!(chat.command("show").contains(&format!("Rules\n• R1 {RULE}")));
}

/// `forwards.json` at format 1, which every later release must read.
#[test]
fn stored_hashes_hold_and_damaged_ones_are_a_fault() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({}));
    let stored = r#"{"version":1,"data":[5325955970877717809]}"#;
    chat.gateway.host().records.save(&path("forwards.json"), stored, Durability::Precious).unwrap();
    receive(&mut chat, "7", "");
    assert!(chat.command("show").contains("(pasted)"));

    chat.gateway.host().records.save(&path("forwards.json"), "{", Durability::Precious).unwrap();
    receive(&mut chat, "8", "");
    assert!(chat.gateway.sync().unwrap_err().0.contains("forwards.json can't be read"));
}
