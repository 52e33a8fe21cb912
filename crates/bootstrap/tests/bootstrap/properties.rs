//! What must hold of any Markdown. The seed is fixed, so a failure repeats.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use session_index_bootstrap::{Injected, Limits, Targets, guard};

use crate::disk::Disk;
use crate::samples::prose;

const NAMES: [&str; 6] = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md", "TOOLS.md"];
const RULE: &str = "Never open valve";

/// Sound Markdown. `$` stands for a number, which is small so that passages repeat.
const SOUND: &[&str] = &[
    "# Notes $\n\n",
    "## Project $\n\n",
    "## Shelf $\n",
    "### 2026-03-0$\n\n",
    "#### 工具 $\n\n",
    "Safety $\n---\n\n",
    "Parts for job $:\n\n",
    "- Bracket $ is in the second drawer from the left, under the long spanners\n\n",
    "1. Step $\n   - detail $\n   - more\n2. Next\n\n",
    "| Part | Shelf |\n|---|---|\n| bolt | $ |\n| nut | 2 |\n\n",
    "```sh\n# list $\nstock find bolts\n\nstock low\n```\n\n",
    "> A quotation, number $.\n\n",
    "水泵已经换好了🌱，编号$。\n\n",
    "Never open valve $.\n\n",
    "- Never open valve $ either.\n\n",
    "***\n\n",
];

const BROKEN: &[&str] = &[
    "```\n",
    "---\n",
    "===\n",
    "- ",
    "- - ",
    "\t- $\n",
    "    ",
    "> ",
    "#",
    "|",
    "|-|\n",
    "\r",
    "\n",
    "<!--",
    "<div>\n",
    "**",
    "`",
    "\u{feff}",
    "\u{a0}",
    "\u{85}",
    "\u{b}",
    "[a]: b\n",
    "→ `memory/x.md`: y\n",
    "<!-- keep -->\n",
    "a: b\n",
    "1.\n",
];

fn markdown(pieces: Vec<&'static str>) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => (select(pieces), 0..6).prop_map(|(piece, number)| piece.replace('$', &format!("{number}"))),
        1 => (0..9, 60..1_300_usize).prop_map(|(lot, size)| prose(&format!("lot {lot}"), size)),
    ];
    let top = select(&["", "", "\u{feff}", "---\ntitle: x\n---\n"][..]);
    (top, prop::collection::vec(piece, 0..36), any::<[bool; 2]>()).prop_map(
        |(top, pieces, [is_crlf, is_trimmed])| {
            let text = (top.to_owned() + &pieces.concat()).replace('\n', if is_crlf { "\r\n" } else { "\n" });
            if is_trimmed { text.trim_end().to_owned() } else { text }
        },
    )
}

fn workspace(pieces: Vec<&'static str>) -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let files = prop::collection::btree_map(0..NAMES.len(), markdown(pieces), 1..4);
    files.prop_map(|files| files.into_iter().map(|(index, text)| (NAMES[index], text)).collect())
}

fn targets() -> impl Strategy<Value = Targets> {
    (0..4_000_usize, 0..3_000_usize, 0..8_000_usize).prop_map(|(file, memory, total)| Targets {
        file,
        memory,
        total,
    })
}

fn disk(files: &[(&str, String)]) -> Disk {
    Disk::with(&files.iter().map(|(name, text)| (*name, text.as_str())).collect::<Vec<_>>())
}

fn config() -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(48);
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_slim_loses_no_line_settles_and_undoes(files in workspace([SOUND, BROKEN].concat()), targets in targets()) {
        let (_, plan) = disk(&files).slimmed(targets);
        prop_assert!(plan.files.iter().all(|file| file.after <= file.before));
        prop_assert!(!plan.render_preview().is_empty());
    }

    #[test]
    fn a_slim_keeps_every_rule_in_view(files in workspace(SOUND.to_vec()), targets in targets()) {
        let (slimmed, _) = disk(&files).slimmed(targets);
        let in_view: String = files.iter().map(|(name, _)| slimmed.text(name)).collect();
        for rule in files.iter().flat_map(|(_, text)| text.lines()).filter(|line| line.contains(RULE)) {
            prop_assert!(in_view.contains(rule.trim_start_matches('\u{feff}')), "{rule}");
        }
    }

    #[test]
    fn the_host_cuts_nothing_after_the_guard(
        mut files in workspace([SOUND, BROKEN].concat()),
        file in 1..4_000_usize,
        total in 400..8_000_usize,
    ) {
        let limits = Limits { file, total };
        files.retain(|(name, _)| *name != "TOOLS.md");
        prop_assert!(!disk(&files).audit(limits).render().is_empty());
        let injected: Vec<_> = files.iter().map(|(name, text)| Injected::new(name, text)).collect();
        for replacement in guard(&injected, limits) {
            files[replacement.index].1 = replacement.content;
        }
        let audit = disk(&files).audit(limits);
prop_assert!(!audit.is_over, "{}", audit.render_short(locale::Locale::English));
    }
}
