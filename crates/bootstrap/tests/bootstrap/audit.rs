use serde_json::json;
use session_index_bootstrap::{Limits, Targets};

use crate::disk::Disk;
use crate::samples::{BURIED_RULE, lifelike, long_agents, prose, sections};

#[test]
fn the_lifelike_workspace() {
    let mut disk = lifelike();
    for name in ["PROJECTS.md", "HEARTBEAT.md", "memory.md", "README.md"] {
        disk.write(name, "");
    }
    let audit = disk.audit(Limits::default());
    assert!(audit.is_over);
    insta::assert_snapshot!("terminal", audit.render());
    insta::assert_snapshot!("chat", audit.render_short(locale::Locale::English));
    disk.slim(Targets::default());
    assert!(!disk.audit(Limits { file: 8_000, total: 16_000 }).is_over);
}

#[test]
fn a_long_agents_file_has_its_hidden_sections_named_and_its_rule_kept() {
    let disk = Disk::with(&[("AGENTS.md", &long_agents())]);
    let audit = disk.audit(Limits::default());
    let hidden: Vec<_> = audit.files[0].unseen.iter().map(|unseen| unseen.section.clone()).collect();
    assert_eq!(hidden, (19..=46).map(|number| format!("Topic {number}")).collect::<Vec<_>>());
    let (slimmed, plan) = disk.slimmed(Targets::default());
    assert!(plan.after <= 8_000 && slimmed.text("AGENTS.md").contains(BURIED_RULE));
}

#[test]
fn a_lost_rule_is_counted_unless_the_host_quotes_it() {
    let rules_lost = |name| {
        let audit = Disk::with(&[(name, &long_agents())]).audit(Limits::default());
        audit.files[0].unseen.iter().map(|unseen| unseen.rules).sum::<usize>()
    };
    assert_eq!((rules_lost("MEMORY.md"), rules_lost("AGENTS.md")), (1, 0));
}

#[test]
fn user_md_has_its_own_cap() {
    let audit = Disk::with(&[("USER.md", &prose("hobbies", 5_702))]).audit(Limits::default());
    assert!(audit.is_over);
    assert_eq!((audit.files[0].size, audit.files[0].limit), (5_700, 4_000));
}

#[test]
fn a_file_at_its_limit_fits() {
    let is_over =
        |size| Disk::with(&[("SOUL.md", &("x".repeat(size) + " \n"))]).audit(Limits::default()).is_over;
    assert_eq!((is_over(20_000), is_over(20_001)), (false, true));
}

#[test]
fn the_total_is_spent_in_the_hosts_order() {
    let text = sections(1..=4);
    let disk = Disk::with(&[("MEMORY.md", &text), ("SOUL.md", &text), ("AGENTS.md", &text)]);
    let audit = disk.audit(Limits { file: 20_000, total: 3_000 });
    assert_eq!(audit.files.iter().map(|file| file.is_cut).collect::<Vec<_>>(), [false, true, true]);
    assert!(audit.files[2].injected == 0 && audit.files[2].unseen.iter().all(|unseen| unseen.is_whole));
    assert_eq!(audit.repeats.iter().filter(|repeat| repeat.is_exact).count(), 8);
}

#[test]
fn limits_come_from_the_agent_then_the_defaults() {
    let config = json!({"agents": {
        "defaults": {"bootstrapMaxChars": 9000.5, "bootstrapTotalMaxChars": -1},
        "entries": {"ops": {"bootstrapMaxChars": 5000}},
    }});
    assert_eq!(Limits::from_config(&config, Some("main")), Limits { file: 9_000, total: 60_000 });
    assert_eq!(Limits::from_config(&config, Some("ops")).file, 5_000);
    assert_eq!(Limits::from_config(&json!("nonsense"), None), Limits::default());
}

#[test]
fn the_largest_personal_file_counts_and_one_that_is_too_long_is_skipped() {
    let [small, large, too_long] = [100, 3_000, 4_001].map(|size| "x".repeat(size));
    let mut disk = Disk::with(&[
        ("USER.md", &small),
        ("users/a/USER.md", &small),
        ("users/b/USER.md", &large),
        ("users/c/USER.md", &too_long),
    ]);
    disk.folders.insert("users".to_owned());
    let audit = disk.audit(Limits::default());
    assert_eq!(
        Vec::from_iter(audit.files.iter().map(|file| &file.name)),
        ["USER.md", "users/a/USER.md", "users/b/USER.md"]
    );
    assert_eq!((audit.size, audit.is_over, audit.skipped), (3_100, true, vec!["users/c/USER.md".to_owned()]));
}
