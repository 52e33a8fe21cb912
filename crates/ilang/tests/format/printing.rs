//! When a value is quoted, and how it is escaped.

use session_index_ilang::{Declaration, Field, Goal, SessionMeta};

#[track_caller]
fn check(value: &str, printed: &str) {
    let goal = Goal { primary: Some(value.into()), ..Goal::default() };
    assert_eq!(goal.to_string(), format!("::GOAL{{primary:{printed}}}"));
}

#[test]
fn ordinary_sentences_are_bare() {
    for value in [
        "don't install anything, ask first",
        r#"he said "no" twice"#,
        "note: see http://x/y?a=b&c=d",
        "draft -> review -> <b>print</b>",
        r"std::fs in C:\new",
        "目标：出书，“先”排版。",
    ] {
        check(value, value);
    }
}

#[test]
fn syntax_is_quoted() {
    for value in ["", " padded", "padded ", "a|b", "a｜b", "a}", "{a"] {
        check(value, &format!("\"{value}\""));
    }
}

#[test]
fn escapes() {
    check(r#""a" \ b"#, r#""\"a\" \\ b""#);
    check("a\r\n\tb\u{2028}", r#""a\u{d}\n\u{9}b\u{2028}""#);
    check("}\n::RULES{", r#""}\n::RULES\u{7b}""#);
    check("</summary> < / SUMMARY>", r#""\u{3c}/summary> \u{3c} / SUMMARY>""#);
}

#[test]
fn meta_quotes_what_would_read_as_its_next_field() {
    let print = |topic: &str| SessionMeta { topic: Some(topic.into()), ..SessionMeta::default() }.to_string();
    assert_eq!(print("note: see http://x"), "::META{topic:note: see http://x}");
    assert_eq!(print("the status: bad"), r#"::META{topic:"the status: bad"}"#);
}

#[test]
fn keys_and_names_cannot_break_out_either() {
    let odd = Declaration { fields: vec![Field::new("a|b", "c")], ..Declaration::new("1st{note") };
    assert_eq!(odd.to_string(), r#"::X1ST_NOTE{"a|b":c}"#);
}
