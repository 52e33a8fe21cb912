//! Forms that are not canonical, yet are read without a diagnostic.

use session_index_ilang::{Index, Reading, parse, read};

use crate::{PROJECT, SESSION, session, sound};

const CANONICAL: &str = "::SESSION_INDEX{
::META{session_key:agent:main:main|topic:Print edition|status:active}
::RULES{
::ITEM{id:R1|desc:ask first}
}
}";

#[track_caller]
fn check(text: &str) {
    assert_eq!(sound(text).to_string(), CANONICAL);
}

/// Checks the keys and values that are read from a section written on its own.
#[track_caller]
fn check_fields(section: &str, expected: &[(&str, &str)]) {
    let parsed = parse(&session(section));
    assert_eq!(parsed.diagnostics, []);
    let fields = &parsed.declarations[0].children[0].fields;
    assert_eq!(fields.iter().map(|field| (&*field.key, &*field.value)).collect::<Vec<_>>(), expected);
}

#[test]
fn any_layout() {
    check(&CANONICAL.replace('\n', " "));
    check(&CANONICAL.replace('\n', ""));
    check(&CANONICAL.replace('\n', "\n\n\t  "));
    check(&CANONICAL.replace('|', " | ").replace('{', " { ").replace("desc:", "desc : "));
    check(&CANONICAL.replace('|', "\n"));
}

#[test]
fn crlf_and_bom() {
    check(&format!("\u{feff}{}\r\n", CANONICAL.replace('\n', "\r\n")));
}

#[test]
fn full_width_punctuation() {
    check(&CANONICAL.replace('|', "｜").replace("id:", "id：").replace("topic:", "topic："));
    check_fields("::GOAL{primary：目标：出书｜备注：无}", &[("primary", "目标：出书"), ("备注", "无")]);
}

#[test]
fn fence_wrapper_and_prose() {
    check(&format!("Here:\n```text\n{CANONICAL}\n```\nThat is all }}."));
    check(&format!("<summary>\n{CANONICAL}\n</summary>"));
    check(&format!("索引如下{CANONICAL}，请查收"));
    check(&format!("It starts with `::SESSION_INDEX{{`, as in ::SESSION_INDEX{{...}}:\n{CANONICAL}"));
    check(&format!("{CANONICAL}\n::OTHER{{a:b}}"));
}

#[test]
fn prose_is_no_index() {
    for text in ["", "std::Foo{ a:b }", "my::SESSION_INDEX{ }", "::ITEM{id:R1}", "::SESSION_INDEX is a name"]
    {
        assert_eq!(read(text), Reading::default(), "in {text}");
    }
}

#[test]
fn several_indexes() {
    let reading = read(&format!("{PROJECT}and then\n{SESSION}"));
    assert!(matches!(reading.indexes[..], [Index::Project(_), Index::Session(_)]));
    assert_eq!(reading.diagnostics, []);
}

#[test]
fn meta_parted_by_spaces() {
    check(&CANONICAL.replacen('|', " ", 2));
    check_fields(
        "::META{ session_key: agent:main date: today }",
        &[("session_key", "agent:main"), ("date", "today")],
    );
    check_fields("::META{topic: status:active}", &[("topic", ""), ("status", "active")]);
    check_fields(
        r#"::META{date:x topic:"a|b" status:y}"#,
        &[("date", "x"), ("topic", "a|b"), ("status", "y")],
    );
    check_fields("::META{topic:a b owner:ann}", &[("topic", "a b"), ("owner", "ann")]);
}

#[test]
fn colons_stay_in_a_value_of_meta() {
    let topic = "note: see http://x at 10:30, std::fs, main.rs:12, 第一步：排版";
    check_fields(
        &format!("::META{{ topic:{topic} status:active }}"),
        &[("topic", topic), ("status", "active")],
    );
}

#[test]
fn spaces_part_nothing_else() {
    check_fields("::META{topic:the date:bug|status:x}", &[("topic", "the date:bug"), ("status", "x")]);
    check_fields("::GOAL{primary:look at:this}", &[("primary", "look at:this")]);
}

#[test]
fn values_written_by_hand() {
    check_fields("::GOAL{primary:edit ${HOME}/{a,b}}", &[("primary", "edit ${HOME}/{a,b}")]);
    check_fields("::GOAL{primary:a lone { brace}", &[("primary", "a lone { brace")]);
    check_fields(r#"::GOAL{primary:"done" means tested}"#, &[("primary", r#""done" means tested"#)]);
    check_fields(r#"::GOAL{primary:"a } ::ITEM{b|c}"}"#, &[("primary", "a } ::ITEM{b|c}")]);
    check_fields(r"::GOAL{primary:C:\new|at:}", &[("primary", r"C:\new"), ("at", "")]);
}

#[test]
fn spans_cover_what_was_written() {
    let text = r#"前言 ::SESSION_INDEX{ ::GOAL{ primary:出书 | at:"m1" } } after"#;
    let index = &parse(text).declarations[0];
    let goal = &index.children[0];
    assert_eq!(&text[index.span.range()], r#"::SESSION_INDEX{ ::GOAL{ primary:出书 | at:"m1" } }"#);
    assert_eq!(&text[goal.span.range()], r#"::GOAL{ primary:出书 | at:"m1" }"#);
    assert_eq!(&text[goal.fields[0].span.range()], "primary:出书");
    assert_eq!(&text[goal.fields[1].span.range()], r#"at:"m1""#);
}
