//! When the editor is called, where its calls may go, and what the owner can do about it.

use ports::Durability;
use serde_json::json;
use session_index_plugin::editor::Route;
use session_index_plugin::handlers::{self, Completion, EditorCall, EditorStep};

use crate::chat::{Chat, RULE, log, summary};
use crate::sqlite::Database;

const MINUTE: i64 = 60_000;
const CHOICE: &str = "hm, the attic flat in Skarvik is nicer";
const LINE: &str = "Skarvik attic flat, the nicer one";
const PROJECT: &str = "index/PROJECT_INDEX.md";

fn route() -> Route {
    Route::own("acme/large")
}

impl Chat<'_> {
    fn step(&self, route: &Route) -> EditorStep {
        self.gateway.sync().unwrap();
        handlers::editor_next(self.gateway.host(), route).unwrap()
    }

    /// Waits for as long as the editor asks, and returns its call.
    fn call(&mut self) -> EditorCall {
        loop {
            match self.step(&route()) {
                EditorStep::Call { call } => return call,
                EditorStep::Wait { ms } => self.gateway.now += i64::from(ms),
                EditorStep::Rest => panic!("no call: {}", self.command("status")),
            }
        }
    }

    fn complete(&self, call: &EditorCall, completion: Completion) {
        self.gateway.sync().unwrap();
        handlers::editor_answered(self.gateway.host(), &call.pending, &completion).unwrap();
    }

    fn answer(&self, call: &EditorCall, sections: &str) {
        let text = format!("::SESSION_INDEX{{ {sections} }}");
        self.complete(call, Completion::Returned { text, stop_reason: None, tokens: 1500 });
    }
}

fn decision() -> String {
    format!("::DECISIONS{{ ::ITEM{{id:E1|desc:{LINE}|at:m3}} }}")
}

/// A rule and a choice, and the call that reads them.
fn asked(database: &Database) -> (Chat<'_>, EditorCall) {
    let mut chat = Chat::new(database, json!({}));
    chat.say(RULE);
    chat.say(CHOICE);
    let call = chat.call();
    (chat, call)
}

fn edited(database: &Database) -> Chat<'_> {
    let (chat, call) = asked(database);
    chat.answer(&call, &decision());
    chat
}

#[test]
fn an_idle_chat_is_read_once_and_its_lines_reach_the_project_and_the_restore() {
    let database = Database::new();
    let mut chat = edited(&database);
    assert_eq!(chat.step(&route()), EditorStep::Rest);
    assert!(chat.file(PROJECT).unwrap().contains(LINE));
    assert!(chat.command("status").contains(
        "Editor: on, with acme/large. It has read 4 of 4 messages; 1 lines accepted, 0 dropped\n\
         Editor's tokens today: 1,500 of 400,000"
    ));
    chat.reset();
    assert!(summary(&chat.say("morning")).unwrap().contains(LINE));
}

#[test]
fn a_busy_chat_is_read_only_when_much_is_new_and_a_cut_is_near() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({}));
    let other = Database::new();
    let mut roomy = Chat::new(&other, json!({ "profile": "roomy" }));
    chat.run(&log("alpha", 500));
    assert!(matches!(chat.step(&route()), EditorStep::Wait { .. }));
    for _ in 0..100 {
        for chat in [&mut chat, &mut roomy] {
            chat.say(&"We talked about the rent and the garden again. ".repeat(5));
        }
    }
    assert!(matches!(chat.step(&route()), EditorStep::Call { .. }));
    assert!(matches!(roomy.step(&route()), EditorStep::Wait { .. }));
}

#[test]
fn the_owner_is_told_once() {
    let database = Database::new();
    let (mut chat, first) = asked(&database);
    chat.complete(&first, Completion::Abandoned);
    assert!(first.announcement.unwrap().contains("/index editor off"));
    assert_eq!(chat.call().announcement, None);
}

#[test]
fn words_go_only_to_the_chats_own_model_or_to_one_that_the_owner_named() {
    let database = Database::new();
    let (mut chat, call) = asked(&database);
    assert_eq!(call.model, None);
    let other = Some("other/small".to_owned());
    let routes = [
        (Route { answered: other.clone(), ..route() }, "this chat uses other/small"),
        (Route { chosen: other, ..route() }, "this chat uses other/small"),
        (Route { answered: None, ..route() }, "did not say"),
        (Route { runtime: Some("cli:claude".to_owned()), ..route() }, "another runtime"),
        (Route { is_current: false, ..route() }, "has changed"),
    ];
    for (route, reason) in &routes {
        assert_eq!(chat.step(route), EditorStep::Rest);
        assert!(chat.command("status").contains(reason), "{reason}");
    }
    chat.gateway.facts.settings = json!({ "editorModel": "cheap/mini" });
    assert!(
        matches!(chat.step(&routes[0].0), EditorStep::Call { call } if call.model.as_deref() == Some("cheap/mini"))
    );
}

#[test]
fn a_local_model_is_called_only_while_no_chat_is_busy() {
    let database = Database::new();
    let (chat, remote) = asked(&database);
    assert!(!remote.yields_to_turns);
    assert!(matches!(chat.step(&Route { idle_ms: 0, ..Route::own("ollama/qwen") }), EditorStep::Wait { .. }));
    assert!(
        matches!(chat.step(&Route::own("ollama/qwen")), EditorStep::Call { call } if call.yields_to_turns)
    );
}

#[test]
fn failures_back_off_then_pause_and_lose_nothing() {
    let database = Database::new();
    let (mut chat, first) = asked(&database);
    let plain = chat.command("show");
    let ended = |reason: &str| Completion::Returned {
        text: String::new(),
        stop_reason: Some(reason.to_owned()),
        tokens: 0,
    };
    chat.complete(&first, ended("error"));
    for (minutes, reason) in [(1, "aborted"), (10, "stop")] {
        assert_eq!(chat.step(&route()), EditorStep::Wait { ms: (minutes * MINUTE) as u32 });
        let call = chat.call();
        assert_eq!(call.prompt, first.prompt);
        chat.complete(&call, ended(reason));
    }
    chat.gateway.now += 1000 * MINUTE;
    assert_eq!(chat.step(&route()), EditorStep::Rest);
    assert!(chat.command("status").contains("The editor is paused: the answer is empty"));
    assert_eq!(chat.command("show"), plain);

    chat.command("editor on");
    assert_eq!(chat.call().prompt, first.prompt);
}

#[test]
fn the_days_cap_counts_calls_that_never_came_back() {
    let database = Database::new();
    let (mut chat, _) = asked(&database);
    chat.gateway.facts.settings = json!({ "editorDailyTokens": 20_000 });
    let calls = (0..100).take_while(|_| matches!(chat.step(&route()), EditorStep::Call { .. })).count();
    assert!((5..20).contains(&calls), "{calls}");
    assert!(chat.command("status").contains("today's tokens"));
    chat.gateway.now += 24 * 60 * MINUTE;
    chat.call();
}

#[test]
fn off_means_no_call_and_keeps_only_its_rules() {
    let database = Database::new();
    let (mut chat, call) = asked(&database);
    chat.answer(&call, &(decision() + "::RULES{ ::ITEM{desc:the attic flat in Skarvik is nicer|at:m3} }"));
    assert!(chat.command("editor OFF").starts_with("Editor: off"));
    chat.say("and the kitchen?");
    assert_eq!(chat.step(&route()), EditorStep::Rest);
    let shown = chat.command("show");
    assert!(!shown.contains(LINE) && shown.contains("✎ E2 the attic flat"), "{shown}");

    chat.command("editor on");
    assert!(chat.command("show").contains(LINE));
    chat.gateway.facts.settings = json!({ "editor": false });
    chat.say("and the bathroom?");
    assert_eq!(chat.step(&route()), EditorStep::Rest);
    assert!(chat.command("editor on").contains("off in the config"));
}

#[test]
fn a_struck_line_does_not_come_back_in_other_words() {
    let database = Database::new();
    let mut chat = edited(&database);
    assert!(chat.command("show").contains(&format!("• ✎ E1 {LINE}")));
    assert!(chat.command("unpin e1").contains(LINE));
    chat.say("what is the rent on the attic flat?");
    let call = chat.call();
    assert!(!call.prompt.contains(LINE));
    chat.answer(&call, "::STATE{ ::ITEM{desc:The rent on the attic flat is asked|at:m5} }");
    assert!(!chat.command("show").contains(LINE) && !chat.file(PROJECT).unwrap().contains(LINE));
}

#[test]
fn an_answer_is_checked_against_the_state_of_now() {
    for (meanwhile, stands) in
        [("new", true), ("fresh", false), ("forget Skarvik confirm", false), ("unpin m3", false)]
    {
        let database = Database::new();
        let (mut chat, call) = asked(&database);
        chat.command(meanwhile);
        if matches!(meanwhile, "new" | "fresh") {
            chat.reset();
        }
        chat.answer(&call, &decision());
        assert_eq!(chat.command("show").contains(LINE), stands, "{meanwhile}");
    }
}

#[test]
fn forgetting_takes_a_paraphrase_too_and_no_later_brief_holds_the_text() {
    let database = Database::new();
    let mut chat = edited(&database);
    chat.command("forget flat in Skarvik is confirm");
    assert!(!chat.file(PROJECT).unwrap().contains("Skarvik"));
    assert!(!chat.command("show").contains("Skarvik"));
    let call = chat.call();
    assert!(call.prompt.contains(RULE) && !call.prompt.contains("Skarvik"), "{}", call.prompt);
}

#[test]
fn it_cannot_end_a_pin_and_the_owner_can_bring_back_a_rule_that_it_ended() {
    let database = Database::new();
    let mut chat = edited(&database);
    chat.command("pin Copy me on mail to the landlord.");
    chat.say("the landlord is an old friend really, write to him freely");
    let call = chat.call();
    let ending = |id| format!("::ITEM{{id:{id}|quote:the landlord is an old friend|at:m5}}");
    chat.answer(&call, &format!("::CLOSED{{ {} {} }}", ending("R1"), ending("R1001")));
    let shown = chat.command("show");
    assert!(
        shown.contains("Rules\n• R1001 Copy me") && shown.contains(&format!("brings one back)\n• R1 {RULE}")),
        "{shown}"
    );
    assert_eq!(chat.command("pin R1"), format!("Pinned as R1002: {RULE}"));
}

#[test]
fn a_later_session_can_close_its_lines_in_the_project() {
    let database = Database::new();
    let mut chat = edited(&database);
    // The simulation has one transcript, so the second session starts with the same talk.
    chat.gateway.facts.session_key = "agent:second:main".to_owned();
    chat.say("the flat has gone to somebody else");
    let call = chat.call();
    let shown = call.prompt.lines().find(|line| line.contains(LINE)).unwrap();
    let id = shown.split([':', '|']).nth(3).unwrap();
    chat.answer(&call, &format!("::CLOSED{{ ::ITEM{{id:{id}|at:m5}} }}"));
    assert!(!chat.file(PROJECT).unwrap().contains(LINE));

    chat.gateway.facts.session_key = "agent:main:main".to_owned();
    chat.reset();
    assert!(!chat.file(PROJECT).unwrap().contains(LINE));
}

#[test]
fn a_switch_that_cannot_be_read_is_off() {
    let database = Database::new();
    let (chat, _) = asked(&database);
    chat.gateway.host().records.save("state/session-index/editor.json", "{", Durability::Precious).unwrap();
    assert_eq!(chat.step(&route()), EditorStep::Rest);
    assert!(chat.command("status").contains("editor.json can't be read"));
}

#[test]
fn lines_about_talk_before_a_switch_stay_out_of_the_new_project() {
    let database = Database::new();
    let (chat, call) = asked(&database);
    chat.command("project garden");
    chat.answer(&call, &decision());
    assert!(chat.command("status").contains("1 lines accepted"));
    assert!(!chat.file("index/garden/PROJECT_INDEX.md").unwrap().contains(LINE));
}

#[test]
fn days_are_the_owners() {
    let database = Database::new();
    let mut chat = Chat::new(&database, json!({}));
    chat.gateway.facts.utc_offset_minutes = -600;
    chat.say("the plumber comes tomorrow");
    assert_eq!(chat.step(&route()), EditorStep::Wait { ms: (120 * MINUTE - 1000) as u32 });
    assert!(chat.call().prompt.contains("[Sun 2026-05-03]"));
    chat.reset();
    assert!(summary(&chat.say("morning")).unwrap().contains("date:2026-05-03"));
}
