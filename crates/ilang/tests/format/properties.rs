//! The crate's invariants, on generated values and texts.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index as Position, select};
use proptest::test_runner::RngSeed;
use session_index_ilang::{Declaration, Field, parse, read};

use crate::{PROJECT, SESSION, sound};

#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    ":", "::", "：", "|", "｜", "{", "}", "\"", "\\", "\\n", "\\u{3c}", " ", "\u{3000}", "\t", "\n", "\r",
    "\u{85}", "\u{2028}", "\u{feff}", "<", "/", "</", "summary", "SUMMARY", "</Summary>", "```", "a", "A",
    "id:", " status:", " x:y", "::ITEM{", "::ITEM", "::META{", "::RULES{", "::NOTE{", "::SESSION_INDEX{",
];

/// Any Unicode text, most of it syntax.
fn text(pieces: usize) -> impl Strategy<Value = String> {
    let piece =
        prop_oneof![5 => select(SYNTAX).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

/// An index of two sections whose keys and values are any text.
fn tree() -> impl Strategy<Value = Declaration> {
    let key = prop_oneof![3 => select(&["topic", "desc"][..]).prop_map(String::from), 1 => text(3)];
    let field = (key, text(6)).prop_map(|(key, value)| Field::new(key, value));
    let section = (select(&["META", "GOAL", "NOTE"][..]), vec(field, 0..4))
        .prop_map(|(name, fields)| Declaration { fields, ..Declaration::new(name) });
    vec(section, 2).prop_map(|children| Declaration { children, ..Declaration::new("SESSION_INDEX") })
}

/// A reference index, on one line or many, with a few stretches overwritten.
fn mutant() -> impl Strategy<Value = String> {
    let originals = vec![SESSION.to_owned(), PROJECT.to_owned(), sound(SESSION).to_string()];
    (select(originals), vec((any::<Position>(), 0..12usize, text(4)), 1..6)).prop_map(|(mut text, edits)| {
        for (position, length, replacement) in edits {
            let start = text.floor_char_boundary(position.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &replacement);
        }
        text
    })
}

fn wreck() -> impl Strategy<Value = String> {
    prop_oneof![mutant(), text(40).prop_map(|body| format!("::SESSION_INDEX{{{body}"))]
}

/// How often `::NAME{` occurs, judged without the crate's own grammar.
fn openers(text: &str) -> usize {
    let is_name_char = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let is_opener = |head: &str| {
        let before = head.trim_end_matches(is_name_char);
        before.ends_with("::") && head[before.len()..].starts_with(|c: char| c.is_ascii_uppercase())
    };
    text.match_indices('{').filter(|&(offset, _)| is_opener(&text[..offset])).count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printing_then_parsing_is_the_identity(tree in tree()) {
        let parsed = parse(&tree.to_string());
        prop_assert_eq!(parsed.diagnostics, []);
        prop_assert_eq!(parsed.declarations, [tree]);
    }

    #[test]
    fn no_value_breaks_out(tree in tree()) {
        let printed = tree.to_string();
        let is_raw = |c: char| c != '\n' && (c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'));
        prop_assert!(!printed.contains(is_raw));
        prop_assert!(!printed.replace(char::is_whitespace, "").to_lowercase().contains("</summary"));
        prop_assert_eq!(openers(&printed), 3);
        prop_assert_eq!(printed.lines().count(), 4);
    }

    #[test]
    fn diagnostics_point_into_any_text(text in wreck()) {
        for diagnostic in parse(&text).diagnostics {
            prop_assert!(text.get(diagnostic.span.range()).is_some());
            let before = text[..diagnostic.span.start].replace("\r\n", "\n");
            prop_assert_eq!(diagnostic.line, before.matches(['\n', '\r']).count() + 1);
        }
    }

    #[test]
    fn whatever_is_read_prints_as_a_sound_index_that_reads_the_same(text in wreck()) {
        for index in read(&text).indexes {
            let printed = index.to_string();
            let again = sound(&printed);
            prop_assert_eq!(again.to_string(), printed);
            prop_assert_eq!(again, index);
        }
    }
}
