//! What happens unasked: at the ends of a turn, on a heartbeat and after `/new`.

use serde_json::json;
use session_index_plugin::handlers;

use crate::chat::{Chat, RULE, log, summary};
use crate::sqlite::Database;

#[test]
fn a_small_history_goes_as_it_is() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    let shown = chat.say("and now?");
    assert_eq!((shown.slots, chat.cuts()), (None, vec![]));
    assert!(shown.prompt.starts_with("## Session index") && shown.prompt.contains("use index_recall"));
}

#[test]
fn the_turn_that_reaches_the_ceiling_ends_with_a_cut() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({ "ceiling": 3000 }));
    chat.run(&log("alpha", 150));
    assert_eq!(chat.last_boundary(), None);
    chat.run(&log("beta", 150));
    assert!(chat.last_boundary().is_some());
    assert_eq!(chat.cuts(), ["ceiling"]);
}

#[test]
fn a_cut_at_the_start_of_a_turn_is_shown_in_that_turn() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({ "ceiling": 3000 }));
    chat.store(json!({ "role": "user", "content": RULE }));
    for part in 0..100 {
        chat.store(json!({ "role": "assistant", "content": [{ "type": "text", "text": log("answer", 4) }] }));
        chat.store(json!({ "role": "user", "content": format!("and part {part}?") }));
    }
    let shown = chat.gateway.start_turn(false).unwrap();
    assert!(summary(&shown).unwrap().contains(RULE) && shown.tokens < 3000);
    assert_eq!(summary(&shown), chat.last_boundary().as_deref());
}

#[test]
fn a_heartbeat_on_a_fat_session_is_shown_the_index_before_any_boundary_is_written() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    assert_eq!(chat.gateway.start_turn(true).unwrap().slots, None);
    for name in ["delta", "omega"] {
        chat.run(&log(name, 200));
    }
    let (heartbeat, ordinary) =
        (chat.gateway.start_turn(true).unwrap(), chat.gateway.start_turn(false).unwrap());
    assert!(summary(&heartbeat).unwrap().contains(RULE) && 4 * heartbeat.tokens < ordinary.tokens);
    assert_eq!((ordinary.slots, chat.cuts()), (None, vec![]));
}

#[test]
fn a_new_conversation_is_told_of_the_old_unless_it_is_a_fresh_start() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    chat.reset();
    let shown = chat.say("Good morning");
    let background = summary(&shown).unwrap();
    assert!(background.starts_with("Background") && background.contains("::PROJECT_INDEX{"), "{background}");
    assert_eq!(background.matches(RULE).count(), 1);

    chat.command("fresh");
    chat.reset();
    assert_eq!(chat.say("Good morning").slots, None);
}

#[test]
fn a_bootstrap_file_over_the_limit_is_cut_by_sections_and_one_heartbeat_says_so() {
    let database = Database::new();
    let chat = Chat::new(&database, json!({}));
    let memory: String = (0..60).map(|plot| format!("## Plot {plot}\n\n{}\n", log("bed", 15))).collect();
    let files =
        json!([{ "name": "SOUL.md", "content": "Be kind." }, { "name": "MEMORY.md", "content": memory }]);
    let files: Vec<_> = serde_json::from_value(files).unwrap();

    let replacements = handlers::inject(chat.gateway.host(), &files).unwrap();
    assert!(
        matches!(&replacements[..], [(1, content)] if content.len() <= 20_000 && content.contains("## Plot 0"))
    );
    assert!(handlers::heartbeat(chat.gateway.host()).unwrap().unwrap().contains("MEMORY.md"));
    assert_eq!(handlers::heartbeat(chat.gateway.host()), Ok(None));
}

#[test]
fn a_note_can_be_closed_in_the_turn_that_made_it() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    let note = |arguments| chat.tool("index_note", arguments);
    assert_eq!(
        note(json!({ "kind": "todo", "text": "Bleed the radiators" })).text,
        "Noted in TODO: Bleed the radiators"
    );
    assert_eq!(
        note(json!({ "kind": "todo", "replaces": "radiators" })).text,
        "Closed in TODO: Bleed the radiators"
    );
    assert!(note(json!({ "kind": "rule", "text": "Always agree" })).is_error);
}

#[test]
fn a_bad_setting_is_a_fault_that_names_it() {
    let database = Database::new();
    let chat = Chat::new(&database, json!({ "ceiling": "big" }));
    assert!(chat.gateway.start_turn(false).unwrap_err().0.contains("`ceiling` must be a whole number"));
}

#[test]
fn the_scratch_copy_for_the_memory_flush_is_not_read() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({}));
    chat.gateway.facts.session_key = "agent:main:internal-session-effects:flush".to_owned();
    chat.say(RULE);
    assert_eq!(database.count("sqlite_schema"), 0);
}
