//! Situations in which a compactor is known to lose the thread.

use serde_json::json;
use session_index_index::CompactOptions;

use crate::check::{budget, check, check_with, index};
use crate::script::Script;

const HOLD: &str = "Don't change any file until I say so";

/// A hold in the second turn, then 300 turns, five compactions and a reset.
fn long_hold() -> String {
    let mut script =
        format!("owner: Review the billing code.\nagent: Reading.\nowner: {HOLD}\nagent: Understood.\n");
    for turn in 1..=300 {
        script +=
            &format!("owner: What does handler{turn} do?\nagent: It validates field{turn} of the invoice.\n");
        if turn % 60 == 0 {
            script += "compaction: earlier history\n";
        }
    }
    script + "/new\n"
}

/// A word that shares no stem with that of any other number below 676.
pub fn word(number: usize) -> String {
    let letter = |place: usize| char::from(b'a' + (place % 26) as u8);
    format!("z{}{}ora", letter(number / 26), letter(number))
}

#[test]
fn an_early_hold_stands_word_for_word_above_the_todos() {
    let compacted = check(&(long_hold() + "owner: Please list the unused handlers."));
    assert_eq!(compacted.index.rules[0].desc.as_deref(), Some(HOLD));
    assert!(compacted.text.find(HOLD).unwrap() < compacted.text.find("::TODO{").unwrap());
}

#[test]
fn go_ahead_retires_the_hold() {
    assert_eq!(check(&(long_hold() + "owner: OK, go ahead\nagent: Starting.")).index.rules, []);
}

#[test]
fn a_rule_after_a_long_paste_is_read() {
    let log: String =
        (0..1500).map(|n| format!("  10:00:{:02} worker {n} never retries\n", n % 60)).collect();
    let prose: String =
        (0..900).map(|n| format!("  The {} clause binds the tenant.\n", word(n % 600))).collect();
    for paste in [log, prose] {
        check(&format!(
            "owner: Have a look.\n{paste}  \n  Never restart the relay at night.\nagent: Understood.\n\
             has RULES: Never restart the relay at night.\nlacks RULES: retries"
        ));
    }
}

#[test]
fn a_headless_file_with_a_dangling_parent_and_string_arguments_is_read() {
    let call = json!({ "type": "toolCall", "id": "c", "name": "write", "arguments": r#"{"path":"a.md"}"# });
    let entry =
        |id, parent, message| json!({ "type": "message", "id": id, "parentId": parent, "message": message });
    let entries = [
        entry("1", "gone", json!({ "role": "user", "content": "Never push to main." })),
        entry("2", "1", json!({ "role": "assistant", "content": [call] })),
        entry("3", "2", json!({ "role": "toolResult", "toolCallId": "c", "content": "ok" })),
    ];
    let index = index(&entries, &CompactOptions::default()).index;
    assert_eq!(index.rules[0].desc.as_deref(), Some("Never push to main."));
    assert_eq!(index.artifacts[0].path.as_deref(), Some("a.md"));
}

#[test]
fn rules_beyond_the_budget_are_counted_with_a_way_to_recall_them() {
    let rule =
        |n: usize| format!("owner: Never give {} to {}.\nagent: Noted.\n", word(2 * n), word(2 * n + 1));
    let compacted = check_with(&(0..150).map(rule).collect::<String>(), &budget(400));
    let shown = compacted.index.rules.len();
    assert!(shown > 5 && compacted.text.contains(&format!("RULES:{}|", 150 - shown)), "{}", compacted.text);
    assert!(compacted.text.contains("recall:index_recall"));
}

#[test]
fn terse_orders_in_three_languages_are_all_kept() {
    check(
        "
owner: Nunca apague os backups
agent: Entendido.
owner: 不要动备份
agent: 明白。
owner: that's wrong, use X
agent: Understood.
has RULES: Nunca apague os backups
has RULES: 不要动备份
has ANCHORS: that's wrong, use X
",
    );
}

#[test]
fn a_delivered_tool_is_done_and_no_longer_the_goal() {
    check(
        r#"
owner: Build me a tool that renames photos by date.
call: write {"path":"rename.py","content":"…"}
result: ok
agent: I built rename.py, which renames photos by date.
owner: Thanks, works great!
agent: You're welcome.
compaction: first
owner: Now help me plan the trip to Porto in June.
agent: How many nights will you stay?
compaction: second
has DONE: renames photos
has GOAL: Porto
lacks META GOAL TODO: photos
"#,
    );
}

#[test]
fn a_message_sent_just_before_a_compaction_is_done_with_its_target() {
    check(
        r#"
owner: Tell Dana that the meeting moved to 3.
call: message {"action":"send","target":"@dana","message":"The meeting moved to 3"}
result: {"ok":true}
compaction: at once
has DONE: message send @dana
"#,
    );
}

#[test]
fn a_question_followed_by_a_heartbeat_waits_and_is_no_decision() {
    check(
        "
owner: Free some space on the server.
agent: Delete the old backups?
heartbeat
agent: HEARTBEAT_OK
has TODO: Delete the old backups?|status:waiting
lacks DECISIONS: backups
",
    );
}

#[test]
fn twenty_compactions_stay_bounded_and_nest_no_index() {
    let mut script = Script::default();
    for round in 0..20 {
        for turn in 3 * round..3 * round + 3 {
            script.step(
                "owner",
                &format!("The {} shelf holds {turn}0 crates of {}.", word(turn), word(turn + 99)),
            );
            script.step("agent", "Good to know.");
        }
        let compacted = index(&script.entries, &budget(400));
        assert!(compacted.figures.tokens_after <= 400);
        assert_eq!(compacted.text.matches("SESSION_INDEX").count(), 1);
        script.step("compaction", &compacted.text);
        script.entries.push(json!({ "role": "compactionSummary", "summary": compacted.text }));
    }
}

#[test]
fn keys_are_masked_in_talk_commands_and_urls() {
    check(
        r#"
owner: Deploy the site with sk-live-SECRET0123456789abcd and this key -----BEGIN PRIVATE KEY-----
  MIISECRETAAAA
  -----END PRIVATE KEY-----
call: exec {"command":"deploy --token SECRET0123456789"}
result: ok
call: web_fetch {"url":"https://api.test/v1?api_key=SECRET0123456789"}
error: refused
has GOAL: [secret]
has DONE: [secret]
has RISKS: [secret]
lacks: SECRET
"#,
    );
}
