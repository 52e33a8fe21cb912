use session_index_bootstrap::{Error, Operation, Targets, abandon, undo};

use crate::disk::{BACKUPS, Disk};
use crate::samples::{TIGHT, sections};

const MANIFEST: &str = ".session-index-backups/manifest.json";
const TARGETS: Targets = Targets { file: 1_200, memory: 800, total: 2_000 };

fn workspace() -> Disk {
    Disk::with(&[("AGENTS.md", &sections(1..=4)), ("MEMORY.md", &sections(5..=8))])
}

fn slimmed() -> Disk {
    workspace().slimmed(TARGETS).0
}

/// The disk after each number of operations but all.
fn crashes(disk: &Disk, operations: &[Operation]) -> Vec<Disk> {
    let crash = |done| {
        let mut disk = disk.clone();
        disk.run(&operations[..done]);
        disk
    };
    (0..operations.len()).map(crash).collect()
}

#[track_caller]
fn assert_recovers(crashed: &Disk, old: &Disk, new: &Disk) {
    crashed.assert_holds_every_line_of(old);
    let (mut back, mut forward) = (crashed.clone(), crashed.clone());
    back.undo().unwrap();
    forward.slim(TARGETS);
    assert!(back == *old && forward == *new);
}

#[test]
fn a_crash_at_any_point_of_a_slim_or_of_its_recovery_rolls_either_way() {
    let (old, new) = (workspace(), slimmed());
    for crashed in crashes(&old, &old.plan(TARGETS).unwrap().operations) {
        assert_recovers(&crashed, &old, &new);
        for again in crashes(&crashed, &crashed.plan(TARGETS).unwrap().operations) {
            assert_recovers(&again, &old, &new);
        }
    }
}

#[test]
fn a_crash_at_any_point_of_an_undo_rolls_either_way() {
    let (old, new) = (workspace(), slimmed());
    for crashed in crashes(&new, &undo(&new.snapshot()).unwrap().operations) {
        assert_recovers(&crashed, &old, &new);
    }
}

#[test]
fn a_crash_in_a_second_slim_rolls_back_to_the_first() {
    let first = slimmed();
    for mut crashed in crashes(&first, &first.plan(TIGHT).unwrap().operations).into_iter().skip(1) {
        assert!(crashed.undo().unwrap().was_interrupted && crashed == first);
    }
}

#[test]
fn an_edit_after_a_crash_is_kept_and_does_not_block_the_next_slim() {
    let old = workspace();
    for mut crashed in crashes(&old, &old.plan(TARGETS).unwrap().operations) {
        crashed.append("MEMORY.md", "\nA new fact.\n");
        assert!(crashed.slim(TARGETS).obstacles.is_empty());
        crashed.assert_holds_every_line_of(&old);
        assert!(crashed.lines().contains("A new fact."));
    }
}

#[test]
fn a_slim_that_meets_an_edit_takes_back_only_what_it_can_without_loss() {
    let starts = crashes(&workspace(), &workspace().plan(TARGETS).unwrap().operations);
    for start in starts {
        let plan = start.plan(TARGETS).unwrap();
        for (done, mut disk) in crashes(&start, &plan.operations).into_iter().enumerate() {
            let (Operation::Replace { path, .. } | Operation::Discard { path, .. }) = &plan.operations[done]
            else {
                continue;
            };
            disk.append(path, "\nA new fact.\n");
            disk.run(&abandon(&plan.operations[done..], &disk.snapshot()));
            let mut edited = workspace();
            disk.assert_holds_every_line_of(&edited);
            assert!(disk.lines().contains("A new fact."));
            if start == edited {
                edited.append(path, "\nA new fact.\n");
                assert!(disk == edited);
            }
        }
    }
}

#[test]
fn several_slims_are_undone_one_at_a_time() {
    let (mut disk, first) = (slimmed(), slimmed());
    disk.append("MEMORY.md", &sections(9..=12));
    let grown = disk.clone();
    disk.slim(TARGETS);
    assert_eq!(disk.undo().unwrap().remaining, 1);
    assert!(disk == grown);
    disk.write("MEMORY.md", first.text("MEMORY.md"));
    disk.undo().unwrap();
    assert!(disk == workspace());
    assert_eq!(disk.undo().unwrap().render(), "There is no slim to undo.");
}

fn edited(mut disk: Disk, path: &str, from: &str, to: &str) -> Disk {
    assert!(disk.text(path).contains(from), "{from}");
    disk.write(path, disk.text(path).replacen(from, to, 1));
    disk
}

#[test]
fn an_undo_keeps_lines_that_were_added_changed_or_deleted_since() {
    let rules = "## Rules\n\n- Never shout.\n- Never run.\n\n";
    let old = Disk::with(&[("MEMORY.md", &(sections(1..=2) + rules + &sections(3..=5)))]);
    let edit = |disk| {
        let mut disk = edited(
            disk,
            "MEMORY.md",
            "- Never shout.\n- Never run.\n",
            "- Never run indoors.\n- Never spit.\n",
        );
        disk.append("MEMORY.md", "## New\n\nA new fact.");
        disk
    };
    for targets in [TARGETS, TIGHT] {
        let slimmed = edit(old.slimmed(targets).0);
        for mut disk in crashes(&slimmed, &undo(&slimmed.snapshot()).unwrap().operations) {
            disk.undo().unwrap();
            assert_eq!(disk.text("MEMORY.md"), edit(old.clone()).text("MEMORY.md"));
            assert_eq!(disk.files.len(), 1);
        }
    }
}

#[test]
fn an_undo_leaves_what_was_added_to_a_topic_file() {
    let mut disk = slimmed();
    disk.append("memory/notes.md", "A new fact.\n");
    disk.undo().unwrap();
    assert_eq!(
        (disk.text("MEMORY.md"), disk.text("memory/notes.md")),
        (workspace().text("MEMORY.md"), "A new fact.\n")
    );
}

#[test]
fn an_edit_to_what_the_slim_wrote_is_named_and_stops_the_undo() {
    for (path, from, place) in
        [("MEMORY.md", "Read when", "line 3 of MEMORY.md"), ("memory/notes.md", "Crate 2", "memory/notes.md")]
    {
        let reason = edited(slimmed(), path, from, "Mine").undo().unwrap_err().to_string();
        assert!(reason.starts_with(&format!("{place} changed after the slim")), "{reason}");
    }
}

#[test]
fn files_that_the_slim_did_not_make_survive_its_undoing() {
    let mut disk = slimmed();
    disk.write("memory/2026-05-08.md", "Today.");
    disk.undo().unwrap();
    assert!(disk.folders.contains("memory") && disk.text("memory/2026-05-08.md") == "Today.");
}

#[test]
fn an_altered_backup_is_refused() {
    let mut disk = slimmed();
    disk.append(&format!("{BACKUPS}/1-MEMORY.md.orig"), "x");
    assert!(matches!(disk.undo(), Err(Error::DamagedBackup(_))));
}

#[test]
fn a_newer_format_is_refused() {
    let mut disk = workspace();
    disk.write(MANIFEST, r#"{"format": 2, "other": true}"#);
    assert_eq!(disk.undo(), Err(Error::NewerFormat { found: 2, known: 1 }));
    assert_eq!(disk.plan(TARGETS), Err(Error::NewerFormat { found: 2, known: 1 }));
}

#[test]
fn a_damaged_manifest_is_refused_and_leads_nowhere_else() {
    for manifest in
        ["{".to_owned(), slimmed().text(MANIFEST).replace("memory/notes.md", "memory/../../notes.md")]
    {
        let mut disk = slimmed();
        disk.write(MANIFEST, manifest);
        assert!(matches!(disk.undo(), Err(Error::DamagedManifest(_))));
    }
}

#[test]
fn the_manifest_is_format_1() {
    insta::assert_snapshot!(slimmed().text(MANIFEST));
}
