//! A MEMORY.md that is written to every day, and slimmed every week.

use std::collections::BTreeSet;

use session_index_bootstrap::Targets;

use crate::disk::{BACKUPS, Disk};
use crate::samples::{lifelike, prose, sections, size};

/// In Turkish, for which there are no signs.
const UNMARKED: &str = "## Kısa notlar\n\n- Cevaplar kısa olsun\n- Ölçüler metrik\n\n";

fn promoted(week: usize) -> String {
    let entry = |day| {
        let words = prose(&format!("day {week}.{day}"), 300);
        format!(
            "<!-- openclaw-memory-promotion:{week}:{day} -->\n- {} Valve {day} must go. [score=0.8]\n",
            words.trim_end()
        )
    };
    format!(
        "\n## Promoted From Short-Term Memory (2026-{week})\n\n{}",
        (1..=3).map(entry).collect::<String>()
    )
}

fn week(number: usize) -> String {
    let headings = ["Project", "Lesson", "Contacts", "Server", "Writing", "Odds and ends"];
    let section = |heading| {
        format!("\n## {heading} {number}\n\n{}\n", prose(&format!("{heading} {number}"), 400).trim_end())
    };
    headings.map(section).concat() + &promoted(number) + &format!("\n## Jottings\n\n- Gate {number} oiled\n")
}

/// The lines of MEMORY.md, and of every file that a chain of pointers leads to.
fn reachable(disk: &Disk) -> BTreeSet<&str> {
    let (mut lines, mut paths) = (BTreeSet::new(), vec!["MEMORY.md"]);
    while let Some(path) = paths.pop() {
        let new = disk.text(path).lines().filter(|line| lines.insert(*line));
        paths.extend(new.filter_map(|line| line.strip_prefix("→ `")?.split('`').next()));
    }
    lines
}

fn in_sight(disk: &Disk) -> usize {
    disk.files.keys().filter(|path| !path.starts_with(BACKUPS)).count()
}

#[test]
fn a_year_of_weekly_slims_stays_lean_loses_nothing_and_can_all_be_undone() {
    let mut disk = lifelike();
    disk.write("MEMORY.md", disk.text("MEMORY.md").replacen("## ", &format!("{UNMARKED}## "), 1));
    let mut unslimmed = disk.clone();
    for number in 1..=52 {
        [&mut disk, &mut unslimmed].into_iter().for_each(|disk| disk.append("MEMORY.md", &week(number)));
        disk.slim(Targets::default());
        assert!(size(disk.text("MEMORY.md")) <= 3_500, "week {number}:\n{}", disk.text("MEMORY.md"));
    }
    assert!(in_sight(&disk) <= 25, "{}", in_sight(&disk));
    assert!(
        disk.text("MEMORY.md").contains(UNMARKED)
            && disk.text("MEMORY.md").contains("Never discuss the lease")
    );
    let found = reachable(&disk);
    assert_eq!(unslimmed.text("MEMORY.md").lines().find(|line| !found.contains(line)), None);
    println!(
        "{} characters, {} files\n{}",
        size(disk.text("MEMORY.md")),
        in_sight(&disk),
        disk.text("MEMORY.md")
    );

    while disk.undo().unwrap().remaining > 0 {}
    let filled = |disk: &Disk| {
        Vec::from_iter(disk.text("MEMORY.md").lines().filter(|line| !line.is_empty()).map(str::to_owned))
    };
    assert_eq!((filled(&disk), in_sight(&disk)), (filled(&unslimmed), in_sight(&unslimmed)));
}

#[test]
fn a_heap_of_topic_files_or_a_full_one_is_reached_through_a_single_pointer() {
    for padding in [0, 200_000] {
        let mut disk = Disk::with(&[("MEMORY.md", "")]);
        for (number, path) in (1..=60)
            .map(|n| (n, if n == 1 { "memory/notes.md".to_owned() } else { format!("memory/notes-{n}.md") }))
        {
            let filling = if number == 1 { "x".repeat(padding) } else { String::new() };
            disk.write(
                &path,
                format!("# Moved from MEMORY.md: notes\n\n## Week {number}\n\nFact {number}.\n{filling}"),
            );
            disk.append(
                "MEMORY.md",
                &format!("## Week {number}\n→ `{path}`: Fact {number}. Read when relevant.\n\n"),
            );
        }
        let mut slimmed = disk.clone();
        slimmed.slim(Targets::default());
        assert_eq!((slimmed.text("MEMORY.md").matches('→').count(), in_sight(&slimmed)), (1, 61));
        assert!((1..=60).all(|number| reachable(&slimmed).contains(format!("Fact {number}.").as_str())));
        slimmed.undo().unwrap();
        assert!(slimmed == disk);
    }
}

#[test]
fn preferences_stay_and_promoted_entries_go_whatever_they_say() {
    let stays = [
        "- Dana prefers tea.\n",
        "I prefer mornings.\n",
        "- Bevorzugt kurze Antworten.\n",
        "Never wake me.\n",
    ];
    let text = format!(
        "{}{}\n## Contacts\n\nThe roofer prefers email.\n\n{}{}\n{}",
        sections(1..=3),
        stays[..3].join("\n"),
        prose("slate", 400),
        promoted(1),
        stays[3]
    );
    let (disk, _) = Disk::with(&[("MEMORY.md", &text)]).slimmed(crate::samples::TIGHT);
    let left = disk.text("MEMORY.md");
    assert!(
        stays.iter().all(|line| left.contains(line))
            && !left.contains("must go")
            && !left.contains("prefers email"),
        "{left}"
    );
}

#[test]
fn short_notes_in_any_language_outlast_prose_wherever_they_stand() {
    for before in [0, 20, 40] {
        let text = sections(1..=before) + UNMARKED + &sections(before + 1..=40);
        assert!(
            Disk::with(&[("MEMORY.md", &text)])
                .slimmed(Targets::default())
                .0
                .text("MEMORY.md")
                .contains(UNMARKED)
        );
    }
}
