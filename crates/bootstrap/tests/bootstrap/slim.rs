use session_index_bootstrap::{Limits, Targets, slim};

use crate::disk::Disk;
use crate::samples::{BURIED_RULE, TIGHT, lifelike, long_agents, prose, sections, size};

#[test]
fn the_lifelike_workspace_goes_from_47_000_to_16_000() {
    let (disk, plan) = lifelike().slimmed(Targets::default());
    assert_eq!((plan.before, size(lifelike().text("MEMORY.md"))), (47_000, 26_755));
    assert!(plan.after <= 16_000 && plan.obstacles.is_empty());
    for file in &plan.files {
        assert_eq!(file.after, size(disk.text(file.name)));
        assert!(file.after <= file.target);
    }
    assert!(disk.text("memory/projects.md").contains("Brandt Tidewell 400"));
    insta::assert_snapshot!("plan", plan.render_applied());
    insta::assert_snapshot!("memory", disk.text("MEMORY.md"));
    insta::assert_snapshot!("agents", disk.text("AGENTS.md"));
}

#[test]
fn rules_safety_and_identity_stay_however_tight_the_targets() {
    let (disk, plan) = lifelike().slimmed(TIGHT);
    for (file, text) in [
        ("AGENTS.md", "Use `trash`, not `rm`."),
        ("AGENTS.md", "Always check the rotor size"),
        ("AGENTS.md", "must stay out of the group"),
        ("TOOLS.md", "Never run `stock reset`"),
        ("MEMORY.md", "Quotes for fleet work go to Marta"),
        ("MEMORY.md", "### Electric bikes\n\nBatteries must never"),
        ("USER.md", "allergic to wasp stings"),
        ("USER.md", "**Timezone:** Europe/London"),
        ("SOUL.md", "You are the colleague"),
    ] {
        assert!(disk.text(file).contains(text), "{text}");
    }
    assert_eq!(disk.text("IDENTITY.md"), lifelike().text("IDENTITY.md"));
    assert!(plan.render_preview().contains("of rules and safety"));
}

#[test]
fn a_rule_in_a_moved_section_is_in_both_places() {
    let (disk, _) = Disk::with(&[("AGENTS.md", &long_agents())]).slimmed(TIGHT);
    assert!(disk.text("AGENTS.md").contains(&format!("## Topic 32\n\n{BURIED_RULE}")));
    assert!(disk.text("memory/agents-notes.md").contains(&long_agents()));
}

#[test]
fn a_rule_keeps_what_it_depends_on_and_what_depends_on_it() {
    let kept =
        "Never touch these:\n\n- the safe\n- the till\n\nOn the boat:\n\n- Engine\n  - do not run it dry\n";
    let text = format!("## Gear\n\n{}{kept}  - oil in the locker\n- Anchor\n", prose("gear", 900));
    let (disk, _) = Disk::with(&[("AGENTS.md", &text)]).slimmed(TIGHT);
    assert!(disk.text("AGENTS.md").ends_with(kept), "{}", disk.text("AGENTS.md"));
}

#[test]
fn a_keep_mark_holds_its_section() {
    let kept = format!("## Opening hours\n<!-- keep -->\n\n{}", prose("hours", 700));
    let (disk, _) = Disk::with(&[("AGENTS.md", &(sections(1..=2) + &kept))]).slimmed(TIGHT);
    assert!(disk.text("AGENTS.md").ends_with(&kept));
}

#[test]
fn private_text_stays_out_of_reach_of_groups() {
    let original = lifelike();
    let (disk, plan) = original.slimmed(TIGHT);
    let (private, shared): (Vec<_>, Vec<_>) = plan.files.iter().partition(|file| file.name == "MEMORY.md");
    for file in shared {
        let reached = file.moves.iter().map(|moved| disk.text(&moved.to)).chain([disk.text(file.name)]);
        let reached: String = reached.collect();
        assert!(private[0].moves.iter().all(|moved| !reached.contains(&format!("`{}`", moved.to))));
        assert!(original.text("MEMORY.md").lines().all(|line| line.len() < 40 || !reached.contains(line)));
    }
}

#[test]
fn a_workspace_within_its_targets_is_left_alone() {
    let plan = Disk::with(&[("AGENTS.md", &sections(1..=5))]).plan(Targets::default()).unwrap();
    assert!(plan.operations.is_empty() && plan.render_preview().ends_with("Nothing to change."));
}

#[test]
fn no_more_moves_than_a_target_needs() {
    let (_, plan) = Disk::with(&[("AGENTS.md", &sections(1..=17))]).slimmed(Targets::default());
    assert_eq!(plan.files[0].moves.len(), 2);
}

#[test]
fn a_lower_limit_of_the_host_is_the_target() {
    let disk = Disk::with(&[("AGENTS.md", &sections(1..=12)), ("USER.md", &sections(13..=23))]);
    let plan = slim(&disk.snapshot(), Limits { file: 5_000, total: 60_000 }, Targets::default()).unwrap();
    assert!(plan.files[0].after <= 5_000 && plan.files[1].after <= 4_000);
}

#[test]
fn hundreds_of_tiny_sections_share_a_pointer() {
    let days: String = (0..300).map(|day| format!("## 2026-01-{day}\nMended {day} tyres.\n\n")).collect();
    let (disk, plan) = Disk::with(&[("MEMORY.md", &days)]).slimmed(Targets::default());
    assert!((3_300..=3_500).contains(&plan.after));
    assert_eq!(disk.text("MEMORY.md").matches('→').count(), 1);
}

#[test]
fn a_file_of_rules_says_what_stands_in_the_way() {
    let rules = format!("## Red lines\n\n{}", prose("limits", 9_000));
    let (_, plan) = Disk::with(&[("AGENTS.md", &(rules + &sections(1..=4)))]).slimmed(Targets::default());
    let [obstacle] = &plan.obstacles[..] else { panic!("{:?}", plan.obstacles) };
    assert!(obstacle.rules > 9_000 && obstacle.size < 9_200);
    assert!(obstacle.largest[0].starts_with("AGENTS.md: Red lines"));
}

#[test]
fn existing_topic_files_are_never_overwritten() {
    let mut original = lifelike();
    original.write("memory/Projects.md", "mine");
    original.write("memory/projects-2.md", "mine too");
    let (disk, _) = original.slimmed(Targets::default());
    assert_eq!(disk.text("memory/projects-2.md"), "mine too");
    assert!(disk.text("MEMORY.md").contains("`memory/projects-3.md`"));
}

const PASSAGE: &str = "The spare key to the yard hangs behind the calendar in the back office upstairs.\n";

#[test]
fn exact_repeats_collapse_into_the_copy_that_more_sessions_see() {
    let memory = format!(
        "## Keys\n\n{PASSAGE}\n## Bins\n\nOut on Wednesday night.\n\n## Bins\n\nOut on Wednesday night.\n"
    );
    let (disk, _) = Disk::with(&[("AGENTS.md", PASSAGE), ("MEMORY.md", &memory)]).slimmed(Targets::default());
    assert_eq!(disk.text("AGENTS.md"), PASSAGE);
    assert_eq!(disk.text("MEMORY.md"), "## Keys\n\n## Bins\n\nOut on Wednesday night.\n\n");
}

#[test]
fn equal_words_that_are_not_a_repeat_stay() {
    let two_facts = format!("## Shop\n\n- {PASSAGE}\n## Depot\n\n- {PASSAGE}");
    let a_rule_in_one = format!("## Safety\n\n{PASSAGE}");
    for files in [
        &[("MEMORY.md", two_facts.as_str())][..],
        &[("MEMORY.md", PASSAGE), ("TOOLS.md", PASSAGE)],
        &[("AGENTS.md", PASSAGE), ("MEMORY.md", &a_rule_in_one)],
    ] {
        assert_eq!(Disk::with(files).plan(Targets::default()).unwrap().diff, "");
    }
}

#[test]
fn near_repeats_are_only_reported() {
    let disk =
        Disk::with(&[("AGENTS.md", PASSAGE), ("MEMORY.md", &PASSAGE.replace("upstairs", "downstairs"))]);
    let plan = disk.plan(Targets::default()).unwrap();
    assert!(plan.operations.is_empty() && plan.repeats.len() == 1 && !plan.repeats[0].is_exact);
}

#[test]
fn the_diff_is_a_unified_one() {
    let text = format!("# Notes\n\n## Shed\n\n{}Never lock it.", prose("paint", 240));
    insta::assert_snapshot!(
        Disk::with(&[("MEMORY.md", &text)]).plan(Targets { memory: 200, ..Targets::default() }).unwrap().diff
    );
}
