//! What becomes of strikes and project lines from a release that quoted and labelled differently.

use project::ProjectFile;
use serde_json::{Value, json};
use session_index_index::{Indexes, Ledger, Owners};

use crate::script::Script;

const KEY: &str = "agent:main:main";

fn fingerprint(letters: &str) -> u64 {
    text::hash(letters.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_bytes())
}

fn ledger(script: &str) -> Ledger {
    let mut ledger = Ledger::default();
    for entry in Script::parse(script).entries {
        ledger.fold(&serde_json::from_value(entry).unwrap(), &Owners::default());
    }
    ledger
}

fn indexes(ledger: &Ledger, journal: Value, project_file: Option<ProjectFile>) -> Indexes<'_> {
    let journal = serde_json::from_value(journal).unwrap();
    Indexes {
        everywhere: None,
        seat: Default::default(),
        editions: Default::default(),
        session_key: KEY,
        ledger,
        journal,
        journal_damage: None,
        project_file,
        budget: 2000,
        project_budget: 800,
    }
}

/// A project whose rules came from these messages of a session of four. Message 0 is a pin.
fn project(rules: &[(&str, u32)]) -> ProjectFile {
    let session = text::hash(KEY.as_bytes());
    let origin = |&(rule, at): &(&str, u32)| {
        (fingerprint(rule).to_string(), json!({ "session": session, "at": at, "weight": 60, "promotion": 1 }))
    };
    let journal =
        json!({ "origins": Value::from_iter(rules.iter().map(origin)), "promoted": [[session, 4]] });
    let items: String = rules.iter().map(|(rule, _)| format!("::ITEM{{desc:{rule}}}\n")).collect();
    let file = format!("::PROJECT_INDEX{{\n::RULES{{\n{items}::ITEM{{desc:Written by hand}}\n}}\n}}");
    ProjectFile::read("default", Some((file, 0)), serde_json::from_value(journal).unwrap(), "2026-05-08")
}

fn lines(file: &ProjectFile) -> Vec<String> {
    let mut lines: Vec<String> =
        file.project.lines().iter().map(|line| format!("{} {}", line.kind(), line.words())).collect();
    lines.sort();
    lines
}

#[test]
fn struck_words_stay_gone_however_they_were_quoted() {
    let ledger = ledger(
        "owner: The shed is damp. Never store seed there. The loft is dry, but it has mice.\ncall: ls {}\nresult: ok",
    );
    let index = |struck: &str| {
        indexes(&ledger, json!({ "struck": [fingerprint(struck)] }), None).session_index().to_string()
    };
    assert!(["damp", "seed", "dry", "mice"].iter().all(|word| index("something else").contains(word)));
    for (struck, gone, kept) in [
        ("The shed is damp. Never store seed there.", &["damp", "seed"][..], "mice"),
        ("Never store seed there.", &["seed"], "mice"),
        ("…but it has mice.", &["mice"], "The loft is dry"),
    ] {
        let index = index(struck);
        assert!(gone.iter().all(|word| !index.contains(word)) && index.contains(kept), "{struck}: {index}");
    }
}

const GUESSES: &[(&str, u32)] =
    &[("Never store seed in the shed.", 1), ("The mower never starts.", 3), ("A pin", 0)];
const PIN: &str = r#"{"added":[{"section":"RULES","text":"A pin","number":1001}]}"#;

#[test]
fn a_guessed_project_line_is_judged_again_from_its_source() {
    let ledger = ledger(
        "owner: Never store seed in the shed.\nagent: Noted.\nowner: The mower never starts.\nagent: I see.",
    );
    let mut indexes = indexes(&ledger, serde_json::from_str(PIN).unwrap(), Some(project(GUESSES)));
    indexes.promote();
    assert_eq!(
        lines(&indexes.project_file.unwrap()),
        ["Rule A pin", "Rule Never store seed in the shed.", "Rule Written by hand"]
    );
}

#[test]
fn without_its_source_it_is_kept_and_binds_nobody() {
    let kept = [
        "Fact Never store seed in the shed.",
        "Fact The mower never starts.",
        "Rule A pin",
        "Rule Written by hand",
    ];
    assert_eq!(lines(&project(GUESSES)), kept);
    let ledger = ledger("owner: Hello");
    let mut indexes = indexes(&ledger, serde_json::from_str(PIN).unwrap(), Some(project(GUESSES)));
    indexes.promote();
    indexes.promote();
    assert_eq!(lines(&indexes.project_file.unwrap()), kept);
}
