use session_index_bootstrap::{Injected, Limits, guard, warnings};

use crate::samples::{BURIED_RULE, lifelike, long_agents, prose, sections, size};

fn guarded(name: &str, text: &str) -> String {
    guard(&[Injected::new(name, text)], Limits::default()).remove(0).content
}

#[test]
fn files_that_fit_are_not_replaced() {
    assert_eq!(guard(&[Injected::new("AGENTS.md", &sections(1..=40))], Limits::default()), []);
}

#[test]
fn a_long_file_keeps_its_rule_and_whole_sections_and_names_the_rest() {
    let text = guarded("AGENTS.md", &long_agents());
    assert!((18_500..=20_000).contains(&size(&text)) && text.contains(BURIED_RULE));
    assert!(text.starts_with(&sections(1..=30)));
    assert!(text.contains("[Shortened to fit. Read AGENTS.md for the rest: ") && text.ends_with("Topic 52]"));
}

#[test]
fn a_late_rule_outlasts_early_prose() {
    let text = guarded("USER.md", lifelike().text("MEMORY.md"));
    assert!(size(&text) <= 4_000 && text.contains("### Electric bikes\n\nBatteries must never"));
}

#[test]
fn a_rule_is_found_in_one_endless_line() {
    let line = format!("{} {BURIED_RULE} {}", prose("a", 22_000).trim(), prose("b", 4_000));
    let text = guarded("MEMORY.md", &line);
    assert!((15_000..=20_000).contains(&size(&text)) && text.contains(BURIED_RULE));
}

#[test]
fn the_total_is_shared_so_that_the_last_file_is_not_starved() {
    let missing = Injected { content: None, ..Injected::new("IDENTITY.md", "") };
    let files = [
        Injected::new("AGENTS.md", &long_agents()),
        Injected::new("SOUL.md", &sections(1..=50)),
        missing,
        Injected::new("MEMORY.md", "Never share the door code."),
    ];
    let replacements = guard(&files, Limits { file: 20_000, total: 10_000 });
    assert_eq!(replacements.iter().map(|replacement| replacement.index).collect::<Vec<_>>(), [0, 1]);
    assert!(replacements.iter().all(|replacement| (4_000..5_000).contains(&size(&replacement.content))));
}

#[test]
fn a_file_that_fits_gives_way_to_one_that_would_be_skipped() {
    let files = [
        Injected::new("AGENTS.md", &sections(1..=20)),
        Injected::new("MEMORY.md", "Never share the door code."),
    ];
    let replacements = guard(&files, Limits { file: 20_000, total: 10_000 });
    assert!(replacements.len() == 1 && replacements[0].index == 0 && size(&replacements[0].content) < 9_936);
}

#[test]
fn warnings_begin_at_nine_tenths() {
    let files = [("AGENTS.md", 17_999), ("USER.md", 3_600), ("MEMORY.md", 26_755)];
    let files = files.map(|(name, size)| Injected::new(name, &"x".repeat(size)));
    let texts: Vec<_> = warnings(&files, Limits { file: 20_000, total: 45_000 })
        .into_iter()
        .map(|warning| warning.text.to_string())
        .collect();
    assert_eq!(
        texts,
        [
            "USER.md has 3,600 characters, near the limit of 4,000.",
            "MEMORY.md has 26,755 characters, over the limit of 20,000, so the model is not shown all of it.",
            "Together the bootstrap files have 41,599 characters, near the limit of 45,000.",
        ]
    );
}
