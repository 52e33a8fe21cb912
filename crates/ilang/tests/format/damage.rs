//! What is recovered from a damaged index, and what is reported.

use session_index_ilang::{Declaration, parse, read};

use crate::{PROJECT, SESSION, session, sound};

const INTACT: &str = "::SESSION_INDEX{
::GOAL{primary:出书}
::RULES{
::ITEM{id:R1|desc:ask first}
::ITEM{id:R2|desc:be brief}
}
::DECISIONS{
::ITEM{id:D1|desc:use CSS}
}
}";

#[track_caller]
fn check(text: &str, recovered: &str, diagnostics: &[&str]) {
    let reading = read(text);
    assert_eq!(reading.indexes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"), recovered);
    assert_eq!(reading.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>(), diagnostics);
}

/// Checks that nothing is lost when the first `from` is replaced with `to`.
#[track_caller]
fn check_repair(from: &str, to: &str, diagnostics: &[&str]) {
    check(&INTACT.replacen(from, to, 1), INTACT, diagnostics);
}

#[test]
fn missing_brace() {
    check_repair("出书}", "出书", &["2:1: `::GOAL` is never closed"]);
    check_repair("first}", "first", &["4:1: `::ITEM` is never closed"]);
    check_repair("brief}\n}", "brief}", &["3:1: `::RULES` is never closed"]);
    check_repair("}\n}\n}", "}\n}", &["1:1: `::SESSION_INDEX` is never closed"]);
}

#[test]
fn extra_brace() {
    check_repair("出书}", "出书}}", &["2:19: this `}` closes nothing"]);
    check_repair(
        "first}",
        "first}}",
        &["5:1: `::ITEM` is outside any section", "6:1: this `}` closes nothing"],
    );
}

#[test]
fn items_that_lost_their_section_join_no_other() {
    check(
        &INTACT.replace("::DECISIONS{", ":DECISIONS{"),
        &INTACT.replace("::DECISIONS{\n", "").replace("CSS}\n}", "CSS}"),
        &["7:1: skipped text: expected a section or `}`", "8:1: `::ITEM` is outside any section"],
    );
}

#[test]
fn unclosed_quote() {
    check_repair("desc:ask", "desc:\"ask", &["4:19: this quote is never closed"]);
}

#[test]
fn unclosed_quote_does_not_pair_with_a_later_value() {
    let text = INTACT.replace('\n', " ").replace("ask", "\"ask").replace("be brief", "\"be brief\"");
    check(&text, INTACT, &["1:64: this quote is never closed"]);
}

#[test]
fn bad_escape() {
    let message = r#"unknown escape, kept as written: expected \", \\, \n or \u{…}"#;
    check(
        &session(r#"::GOAL{primary:"C:\Users\u{d800}"}"#),
        &session(r#"::GOAL{primary:"C:\\Users\\u{d800}"}"#),
        &[&format!("2:19: {message}"), &format!("2:25: {message}")],
    );
}

#[test]
fn garbage() {
    check_repair("R1|", "R1|what?|", &["4:14: skipped text: expected `key:value` or `}`"]);
    check_repair("first}", "first} ???\n<<<<<<<", &["4:30: skipped text: expected an item or `}`"]);
    check_repair("出书}", "出书} 乱码", &["2:20: skipped text: expected a section or `}`"]);
}

#[test]
fn columns_ignore_a_bom_and_lines_may_end_in_crlf() {
    let text = "\u{feff}::SESSION_INDEX{ ?\r\n::GOAL{primary:x} ?\r\n}";
    let places: Vec<_> = read(text).diagnostics.iter().map(|found| (found.line, found.column)).collect();
    assert_eq!(places, [(1, 18), (2, 19)]);
}

#[test]
fn torn_end() {
    let (torn, _) = INTACT.split_once("CSS").unwrap();
    let (before, _) = INTACT.split_once("::DECISIONS").unwrap();
    check(torn, &format!("{before}}}"), &["8:1: `::ITEM` is cut off and is left out"]);
    check("::SESSION_INDEX{", "", &["1:1: `::SESSION_INDEX` is never closed"]);
}

#[test]
fn torn_index_ends_with_its_wrapper_or_at_the_next_index() {
    let torn = INTACT.strip_suffix("\n}").unwrap();
    let unclosed = ["1:1: `::SESSION_INDEX` is never closed"];
    check(&format!("{torn}\n```\n::TODO{{::ITEM{{task:no}}}}"), INTACT, &unclosed);
    check(&format!("{torn}\n</summary>\nNote: no"), INTACT, &unclosed);
    check(&format!("{torn}\n{PROJECT}"), &format!("{INTACT}\n{}", sound(PROJECT)), &unclosed);
}

#[test]
fn no_tear_yields_half_a_value() {
    fn values(declaration: &Declaration) -> Vec<String> {
        let own = declaration.fields.iter().map(|field| field.value.clone());
        own.chain(declaration.children.iter().flat_map(values)).collect()
    }
    let whole = values(&parse(PROJECT).declarations[0]);
    for (end, _) in PROJECT.trim_end().char_indices().skip("::PROJECT_INDEX".len() + 1) {
        let parsed = parse(&PROJECT[..end]);
        let kept: Vec<_> = parsed.declarations.iter().flat_map(values).collect();
        assert!(whole.starts_with(&kept) && !parsed.diagnostics.is_empty(), "torn at {end}");
    }
}

#[test]
fn any_one_closing_brace_may_be_missing() {
    let text = sound(SESSION).to_string() + "\n";
    for (offset, _) in text.match_indices('}') {
        let reading = read(&format!("{}{}", &text[..offset], &text[offset + 1..]));
        assert_eq!(reading.indexes, [sound(SESSION)], "without the brace at {offset}");
        assert_eq!(reading.diagnostics.len(), 1);
    }
}

#[test]
fn nesting_is_bounded() {
    let deep = "::A{".repeat(50_000) + &"}".repeat(50_000);
    let reading = read(&session(&format!("{deep}\n::GOAL{{primary:kept}}")));
    assert!(reading.indexes[0].to_string().contains("::GOAL{primary:kept}"));
    assert_eq!(reading.diagnostics.len(), 1);
    assert_eq!(
        reading.diagnostics[0].to_string(),
        "2:125: `::A` is nested more than 32 deep and is left out"
    );
}

/// Quadratic time would turn each of these from a moment into minutes.
#[test]
fn repetition_takes_linear_time() {
    let units = [
        " ",
        ":",
        "{",
        "}",
        "a ",
        "a:b ",
        "a:\"|",
        "\"\\",
        "?|a:b|",
        "}::TODO{",
        "::META{a:b \" c:\"",
        "::SESSION_INDEX{",
    ];
    for unit in units {
        let text = format!("::SESSION_INDEX{{?::META{{a:{}", unit.repeat(100_000 / unit.len()));
        assert!(!parse(&text).diagnostics.is_empty(), "with {unit}");
    }
}

#[test]
fn zero_bytes_splice_no_two_values() {
    let crashed = INTACT.replace("first}\n::ITEM{id:R2|desc:be", "\0\0\0");
    let reading = read(&crashed);
    assert!(reading.indexes[0].to_string().contains("::RULES{\n::ITEM{id:R1}\n}"));
    assert_eq!(
        reading.diagnostics[0].to_string(),
        "4:14: zero bytes, as a crash leaves them: what stood here is lost"
    );
}

#[test]
fn damage_is_on_the_same_line_whatever_ends_a_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let damaged = INTACT.replace("be brief", "be brief|oops").replace('\n', line_end);
        check(&damaged, INTACT, &["5:28: skipped text: expected `key:value` or `}`"]);
    }
}
