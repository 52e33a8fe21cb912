use session_index_bootstrap::{Error, Limits, Targets};

use crate::disk::{BACKUPS, Disk};
use crate::samples::{TIGHT, sections};

/// What is left of a MEMORY.md, and all that moved.
fn slim(text: &str) -> (String, String) {
    let (disk, plan) = Disk::with(&[("MEMORY.md", text)]).slimmed(TIGHT);
    (disk.text("MEMORY.md").to_owned(), plan.created.iter().map(|path| disk.text(path)).collect())
}

#[test]
fn front_matter_and_a_byte_order_mark_stay_at_the_top() {
    for top in ["\u{feff}", "---\ntitle: x\n# a comment\n---\n", "\u{feff}---\ntitle: x\n---\n"] {
        let (left, moved) = slim(&format!("{top}{}", sections(1..=3)));
        assert!(left.starts_with(top) && !left.contains("Crate 5"));
        assert!(moved.contains("## Topic 1\n") && !moved.contains(['\u{feff}']) && !moved.contains("title"));
    }
}

#[test]
fn a_code_fence_moves_whole_and_holds_no_headings() {
    let fence = format!("````sh\n## not a heading\n\n```\n{}````\n", "deploy --color never\n".repeat(30));
    let (left, moved) = slim(&format!("## Release\n\n{fence}"));
    assert!(moved.contains(&fence) && !left.contains("``") && !left.contains("not a heading"));
}

#[test]
fn a_rule_in_a_table_keeps_the_header() {
    let rows: String = (0..40).map(|n| format!("| host{n} | spare |\n")).collect();
    let table = format!("| Host | Use |\n|---|---|\n{rows}| vault | never reboot |\n| last | spare |\n");
    let (left, moved) = slim(&format!("## Hosts\n\n{table}"));
    assert!(
        left.ends_with("\n\n| Host | Use |\n|---|---|\n| vault | never reboot |\n") && moved.contains(&table)
    );
}

#[test]
fn crlf_stays_crlf() {
    let (left, moved) = slim(&(sections(1..=3) + "Never guess.").replace('\n', "\r\n"));
    assert!(left.contains('→') && !(left + &moved).replace("\r\n", "").contains('\n'));
}

#[test]
fn a_file_with_no_headings_moves_in_runs() {
    for separator in ["\n\n", "\n", "\n- "] {
        let mut notes: Vec<_> =
            (0..200).map(|n| format!("Customer {n} came in about a bent mudguard")).collect();
        notes[120] = "Never lend the torque wrench".to_owned();
        let (disk, plan) =
            Disk::with(&[("MEMORY.md", &notes.join(&format!(".{separator}")))]).slimmed(Targets::default());
        assert!((1_500..=3_500).contains(&plan.after), "{}", plan.after);
        assert!(disk.text("MEMORY.md").contains("Never lend"));
    }
}

#[test]
fn chinese_is_counted_and_read() {
    let text = format!("## 项目：温室\n\n{}\n\n删除数据前必须先确认。\n", "水泵已经换好了🌱。".repeat(100));
    assert_eq!(Disk::with(&[("MEMORY.md", &text)]).audit(Limits::default()).size, 1_023);
    let (left, moved) = slim(&text);
    assert!(left.contains("必须先确认") && left.contains("memory/projects.md") && moved.contains(&text));
}

#[test]
fn a_link_is_written_through_and_stays_a_link() {
    let mut original = Disk::with(&[("shared/agents.md", &sections(1..=3))]);
    original.links.insert("AGENTS.md".into(), "shared/agents.md".into());
    let (disk, plan) = original.slimmed(TIGHT);
    assert!(disk.text("shared/agents.md").contains('→') && disk.links == original.links);
    assert!(plan.notes[0].contains("is a link"));
    let audit = original.audit(Limits::default());
    assert!(audit.files.is_empty() && audit.not_injected[0].reason.contains("symbolic link"));
}

#[test]
fn a_hard_link_is_left_alone() {
    let mut snapshot = Disk::with(&[("MEMORY.md", &sections(1..=3))]).snapshot();
    snapshot.standing.hard_linked.push("MEMORY.md".into());
    let plan = session_index_bootstrap::slim(&snapshot, Limits::default(), TIGHT).unwrap();
    assert!(plan.operations.is_empty() && plan.notes[0].starts_with("MEMORY.md is a hard link"));
}

#[test]
fn nothing_counts_where_the_host_is_set_to_inject_nothing() {
    let config = serde_json::json!({"agents": {"entries": {"quiet": {"contextInjection": "never"}}}});
    assert!(!session_index_bootstrap::is_injection_off(&config, Some("main")));
    let mut snapshot = Disk::with(&[("MEMORY.md", &"x".repeat(30_000))]).snapshot();
    snapshot.standing.is_injection_off = session_index_bootstrap::is_injection_off(&config, Some("quiet"));
    let audit = session_index_bootstrap::audit(&snapshot, Limits::default(), |_| 0);
    assert!(!audit.is_over && audit.size == 0 && audit.not_injected[0].reason.contains("contextInjection"));
}

#[test]
fn a_file_with_two_names_is_slimmed_once() {
    let mut original = Disk::with(&[("MEMORY.md", &sections(1..=3))]);
    original.links.insert("AGENTS.md".into(), "MEMORY.md".into());
    let (_, plan) = original.slimmed(TIGHT);
    assert!(plan.files.len() == 1 && plan.notes[0].starts_with("AGENTS.md is the same file as MEMORY.md"));
}

#[test]
fn moved_text_and_backups_have_the_mode_of_their_source() {
    let mut original = Disk::with(&[("MEMORY.md", &sections(1..=3))]);
    original.modes.insert("MEMORY.md".into(), 0o600);
    let (disk, _) = original.slimmed(TIGHT);
    for path in ["MEMORY.md", "memory/notes.md", &format!("{BACKUPS}/1-MEMORY.md.orig")] {
        assert_eq!(disk.modes[path], 0o600, "{path}");
    }
}

#[test]
fn a_file_that_is_stored_oddly_is_named_with_the_cause_and_left_alone() {
    let text = sections(4..=6);
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    for (bytes, cause) in [
        (
            [b"# Menu\n\ncaf\xe9\n", text.as_bytes()].concat(),
            "is not UTF-8 text on line 3 (save it as UTF-8)",
        ),
        (utf16(&format!("\u{feff}{text}"), u16::to_le_bytes), "is UTF-16"),
        (utf16(&text, u16::to_le_bytes), "has zero bytes on line 1, from a crash or from UTF-16"),
        (utf16(&format!("\u{feff}{text}"), u16::to_be_bytes), "is UTF-16"),
        (format!("# Menu\n\0\0\0{text}").into(), "has zero bytes on line 2"),
        (text.replace('\n', "\r").into(), "has lines that end in CR alone"),
        (b"\x1f\x8b\x08".into(), "is gzip-compressed"),
    ] {
        let mut original = Disk::with(&[("MEMORY.md", &sections(1..=3))]);
        original.write("AGENTS.md", &bytes);
        let (disk, plan) = original.slimmed(TIGHT);
        assert_eq!(disk.files["AGENTS.md"], bytes);
        let audit = original.audit(Limits::default());
        for report in [plan.render_applied(), audit.render(), audit.render_short(locale::Locale::English)] {
            assert!(report.contains(&format!("AGENTS.md {cause}")), "{report}");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_left_alone() {
    let plan = Disk::with(&[("MEMORY.md", &"x".repeat((4 << 20) + 1))]).plan(TIGHT).unwrap();
    assert!(plan.operations.is_empty() && plan.notes[0].starts_with("MEMORY.md is over the limit of 4 MiB"));
}

#[test]
fn nesting_of_any_depth_moves_whole() {
    for marker in ["> ", "- "] {
        let deep = format!("{}crates", marker.repeat(5_000));
        assert!(slim(&format!("## Stock\n\n{deep}\n")).1.contains(&deep));
    }
}

#[test]
fn a_manifest_that_an_editor_saved_still_undoes() {
    let original = Disk::with(&[("MEMORY.md", &sections(1..=3))]);
    let (mut disk, _) = original.slimmed(TIGHT);
    let manifest = format!("{BACKUPS}/manifest.json");
    disk.write(&manifest, format!("\u{feff}{}", disk.text(&manifest).replace('\n', "\r\n")));
    disk.undo().unwrap();
    assert_eq!(disk, original);
}

#[test]
fn a_file_in_the_place_of_the_memory_folder_is_refused() {
    let disk = Disk::with(&[("MEMORY.md", &sections(1..=3)), ("memory", "")]);
    assert_eq!(disk.plan(TIGHT), Err(Error::NotAFolder("memory".into())));
}
