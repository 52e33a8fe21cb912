//! What holds of any session. The seed is fixed, so a run is repeatable.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use session_index_index::{Ledger, Owners};

use crate::cases::word;
use crate::check::{budget, index};
use crate::extractors::FIXTURES;
use crate::script::Script;

/// The entries of every fixture, end to end.
static ENTRIES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let lines = FIXTURES.iter().flat_map(|fixture| fixture.lines()).filter(|line| !line.starts_with("== "));
    Script::parse(&lines.collect::<Vec<_>>().join("\n")).entries
});

/// Pieces of text at which some reader cuts, counts or changes its mind.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    " ", "\n", "\r\n", "\u{a0}", "\u{2028}", "\u{3000}", ".", ". ", ",", ":", ": ", "：", "，", "。", "?", "？", "\"", "“",
    "”", "「", "'", "`", "```", "**", "|", "{", "}", "\\", "::RULES{", "</summary>", "<a>", "[", "](http", ")", "- [ ] ",
    "1. ", "B) ", "# ", "→ ", "İ", "ß", "e\u{301}", "👩‍👩‍👧", "𠮷", "never ", "yes", "instead ", "不要", "备份", "não ",
    "sent this", "password", "密码是", "token=", "sk-", "://", "@", " -u ", "-----BEGIN PRIVATE KEY", "-----END ",
    "git commit ", "&&", ">", "<<", "Ab12Cd34Ef56Gh78",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Runs of the fixtures' entries, spliced at any point.
fn session() -> impl Strategy<Value = Vec<Value>> {
    let run = (0..ENTRIES.len(), 1..12_usize)
        .prop_map(|(start, length)| ENTRIES.iter().skip(start).take(length).cloned().collect::<Vec<_>>());
    prop::collection::vec(run, 1..10).prop_map(|runs| runs.concat())
}

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![4 => select(FRAGMENTS).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..120).prop_map(|pieces| pieces.concat())
}

/// A session with one text in each role and in each kind of argument.
fn in_every_role(said: &str, replied: &str) -> Vec<Value> {
    let mut script = Script::default();
    for role in ["owner", &format!("guest {}", said.chars().take(80).collect::<String>()), "cron", "report"] {
        script.step(role, said);
        script.step("agent", replied);
    }
    script.step("owner", said);
    for (tool, arguments, outcome) in [
        ("exec", json!({ "command": said }), "result"),
        ("exec", json!({ "command": replied }), "error"),
        ("write", json!({ "path": said }), "result"),
        ("message", json!({ "target": said, "message": replied }), "result"),
        ("progress_card", json!({ "markdown": said }), "result"),
        ("index_note", json!({ "kind": "fact", "name": said, "text": replied }), "result"),
    ] {
        script.step("call", &format!("{tool} {arguments}"));
        script.step(outcome, replied);
    }
    script.entries
}

fn fold(ledger: &mut Ledger, entry: &Value) {
    ledger.fold(&serde_json::from_value(entry.clone()).unwrap(), &Owners::default());
}

fn saved(ledger: &Ledger) -> String {
    serde_json::to_string(ledger).unwrap()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn folding_in_pieces_with_restarts_equals_folding_at_once(
        entries in session(),
        restarts in prop::collection::vec(any::<bool>(), 100),
    ) {
        let (mut whole, mut pieced) = (Ledger::default(), Ledger::default());
        for (entry, restart) in entries.iter().zip(restarts) {
            fold(&mut whole, entry);
            fold(&mut pieced, entry);
            if restart {
                pieced = serde_json::from_str(&saved(&pieced)).unwrap();
            }
        }
        prop_assert_eq!(saved(&pieced), saved(&whole));
    }

    #[test]
    fn an_index_keeps_to_its_budget(entries in session(), tokens in 150..600_u32) {
        let entries = [&ENTRIES[..1], &entries].concat();
        let compacted = index(&entries, &budget(tokens));
        prop_assert!(compacted.figures.tokens_after <= tokens, "{}", compacted.text);
    }

    #[test]
    fn any_text_in_any_role_gives_an_index_that_parses_back(said in text(), replied in text()) {
        let compacted = index(&in_every_role(&said, &replied), &budget(2000));
        prop_assert!(!compacted.text.contains("</summary>"));
    }
}

#[test]
fn the_ledger_stops_growing() {
    let mut ledger = Ledger::default();
    let mut size_after = |turns: std::ops::Range<usize>| {
        for turn in turns {
            let (a, b) = (word(turn), word(turn * 7 + 3));
            let script = format!(
                "owner: Never give {a}{turn} to {b}{turn}. Please build the {a} page for {b} {turn}.\n\
                 call: write {{\"path\":\"{a}/{turn}.md\"}}\nresult: ok\n\
                 call: exec {{\"command\":\"./{a}{turn}.sh\"}}\nerror: no {b}\n\
                 call: index_note {{\"kind\":\"decision\",\"text\":\"{a} {turn}\"}}\nresult: ok\n\
                 call: message {{\"target\":\"{b}{turn}\"}}\nresult: ok\n\
                 agent: Built {a} {turn}. The {b} count is {turn}. Next step: check {a} against {b}. Publish {a}?"
            );
            Script::parse(&script).entries.iter().for_each(|entry| fold(&mut ledger, entry));
        }
        saved(&ledger).len()
    };
    let (early, late) = (size_after(0..300), size_after(300..1200));
    assert!(late < early + early / 5 && late < 200_000, "{early} bytes grew to {late}");
}

/// Reading 200 KB in quadratic time takes minutes, so the limit can be far above any machine's need.
#[test]
fn huge_repetitive_messages_are_read_quickly() {
    for unit in ["no ", "ok ", "a. ", "a\n", "“", "::", "不", "[a](http) ", "token=(", "- [ ] a\n", "a, "]
    {
        let (text, start) = (unit.repeat(200_000 / unit.len()), Instant::now());
        let mut script = Script::default();
        for role in ["owner", "agent"] {
            script.step(role, &text);
        }
        index(&script.entries, &budget(2000));
        assert!(start.elapsed() < Duration::from_secs(10), "{unit:?} took {:?}", start.elapsed());
    }
}
