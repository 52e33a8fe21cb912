//! A transcript as editors, Windows and crashes leave it, and past each limit.

use serde_json::{Value, json};
use session_index_transcript::*;

fn messages() -> Vec<Value> {
    ["Café at nine", "别动备份 🌱", "three"].map(|text| json!({"role": "user", "content": text})).into()
}

fn clean() -> String {
    messages().iter().map(|message| format!("{message}\n")).collect()
}

fn pretty_array() -> String {
    format!("{:#}\n", Value::from(messages()))
}

fn pretty_objects() -> String {
    messages().iter().map(|message| format!("{message:#}\n")).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The words of each message from a user, and the warnings.
fn outcome(file: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let Transcript { entries, warnings } = read(file.as_ref()).unwrap();
    let texts = entries.into_iter().filter_map(|entry| match entry.kind {
        Kind::Message(Message::User(user)) => Some(user.text),
        _ => None,
    });
    (texts.collect(), warnings.iter().map(Warning::to_string).collect())
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_layout_line_end_and_encoding_reads_as_the_clean_file_or_is_named() {
    let expected = read(clean().as_bytes());
    let (array, spaced) =
        (Value::from(messages()).to_string(), format!("\n{}", clean().replace('\n', "\n \n")));
    for layout in [clean(), spaced, array, pretty_array(), pretty_objects()] {
        for line_end in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = mark.to_owned() + &layout.replace('\n', line_end);
                assert_eq!(read(text.as_bytes()), expected, "{text:?}");
                for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                    let file = utf16(&text, unit);
                    if mark.is_empty() {
                        assert!(refusal(file).contains("UTF-16 that has no byte order mark"), "{text:?}");
                    } else {
                        assert_eq!(read(&file), expected, "{text:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn joined_files_keep_their_marks_and_line_ends() {
    let joined = format!("{}\n\u{feff}{}{{", clean().replace('\n', "\r"), clean());
    let (texts, warnings) = outcome(joined);
    assert_eq!((texts.len(), warnings), (6, vec!["line 7 skipped: cut short".to_owned()]));
}

#[test]
fn a_torn_end_costs_only_the_last_entry() {
    for (file, place) in [(clean(), "line"), (pretty_array(), "element"), (pretty_objects(), "element")] {
        let torn = &file[..file.rfind("three").unwrap()];
        let expected = (outcome(clean()).0[..2].to_vec(), vec![format!("{place} 3 skipped: cut short")]);
        assert_eq!(outcome(torn), expected);
        assert_eq!(outcome(torn.to_owned() + "\0\0\0").0, expected.0);
        assert_eq!(
            outcome([&utf16(&format!("\u{feff}{torn}"), u16::to_le_bytes)[..], b"t"].concat()),
            expected
        );
    }
    assert!(refusal(&clean()[..12]).ends_with("no whole message; line 1 skipped: cut short"));
}

#[test]
fn entries_around_zero_bytes_are_read() {
    let (texts, warnings) = outcome(format!("{}\0\0\0\0{}", clean().trim_end(), clean()));
    assert_eq!(texts.len(), 6);
    assert_eq!(warnings, ["line 3 has zero bytes, as a crash leaves them; whatever stood there is lost"]);
    assert_eq!(read(&[0; 4096]), Err(Error::Zeros));
}

#[test]
fn a_syntax_error_in_an_array_is_located() {
    let file = pretty_array().replace("\"three\"", "three");
    let line = file.lines().position(|line| line.contains("three")).unwrap() + 1;
    assert_eq!(read(file.as_bytes()), Err(Error::Broken(line)));
}

#[test]
fn a_first_line_that_only_looks_like_an_array_or_an_object_is_skipped() {
    for first in ["[gateway] ready", "[2026-05-08 10:00] export", "[1] 4711", "{"] {
        let (texts, warnings) = outcome(format!("{first}\n{}", clean()));
        assert!(texts.len() == 3 && warnings[0].contains(" 1 skipped"), "{first}: {warnings:?}");
    }
}

#[test]
fn broken_characters_become_replacement_characters() {
    let (texts, warnings) = outcome(r#"{"role":"user","content":"\ud83d\ude00 \ud83d \\ud83d \ude00"}"#);
    assert_eq!((&*texts[0], warnings.len()), ("😀 \u{fffd} \\ud83d \u{fffd}", 0));

    let (texts, warnings) = outcome(b"[{\"role\":\"user\",\"content\":\"caf\xe9 \\ud83d\"}]");
    assert_eq!(texts, ["caf\u{fffd} \u{fffd}"]);
    assert_eq!(warnings, ["element 1 has bytes that are not UTF-8, read as U+FFFD; save the file as UTF-8"]);
}

#[test]
fn an_unknown_role_is_named_and_the_hosts_own_are_not() {
    let file = r#"{"role":"User","content":"one"}
        {"type":"message","message":{"role":"human","content":"two"}}
        {"role":"custom","content":"three"}"#;
    let flaws: Vec<_> =
        read(file.as_bytes()).unwrap().warnings.iter().map(|found| (found.place, found.flaw)).collect();
    assert_eq!(flaws, [(Place::Line(1), Flaw::UnknownRole), (Place::Line(2), Flaw::UnknownRole)]);
}

#[test]
fn what_is_no_transcript_says_why() {
    for (file, reason) in [
        (&b""[..], "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"\xff\xfe", "it is empty"),
        (b"[ ]", "it is empty"),
        (b"# notes\nhello", "expected JSON lines"),
        (br#"{"name":"a-package","type":"module"}"#, "expected JSON lines"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\x28\xb5\x2f\xfd", "Zstandard"),
        (b"PK\x03\x04\x14\0", "zip"),
        (b"SQLite format 3\0", "SQLite"),
        (b"\xff\xfe\0\0{\0\0\0}\0\0\0", "UTF-32"),
    ] {
        assert!(refusal(file).contains(reason), "{reason}");
    }
}

#[test]
fn text_that_was_decoded_wrongly_is_refused() {
    for file in [clean(), format!("\u{feff}{}", clean())] {
        let misread = String::from_utf8_lossy(&utf16(&file, u16::to_le_bytes)).into_owned();
        assert!(refusal(misread).contains("was decoded as UTF-8"));
    }
}

#[test]
fn only_lines_of_utf8_can_be_read_in_parts() {
    assert!(opens_lines(format!("\u{feff}{}", clean()).as_bytes()));
    for file in [
        pretty_array().into_bytes(),
        pretty_objects().into_bytes(),
        utf16(&format!("\u{feff}{}", clean()), u16::to_le_bytes),
    ] {
        assert!(!opens_lines(&file));
    }
}

#[test]
fn deep_nesting_costs_its_line_only_where_it_is_read() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let file = format!(
        "{{\"role\":\"user\",\"content\":\"one\",\"extra\":{deep}}}\n{{\"role\":\"user\",\"provenance\":{deep}}}"
    );
    assert_eq!(outcome(file), (vec!["one".into()], vec!["line 2 skipped: nested more than 128 deep".into()]));
}

#[test]
fn a_live_value_that_nests_too_deep_counts_as_absent() {
    let deep = (0..=MAX_DEPTH).fold(json!(1), |inner, _| json!([inner]));
    let call = |arguments| json!({"type": "toolCall", "name": "write", "arguments": arguments});
    let message = json!({"role": "assistant", "content": [call(deep.clone()), call(deep[0].clone())]});
    let Kind::Message(Message::Assistant(read)) = serde_json::from_value::<Entry>(message).unwrap().kind
    else {
        panic!("not an assistant's message")
    };
    assert_eq!(read.calls().map(|call| &call.arguments).collect::<Vec<_>>(), [&Value::Null, &deep[0]]);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(read(&vec![0; MAX_WHOLE_BYTES + 1]), Err(Error::TooBig));
    assert_eq!(read_lines(b"\n\n", &mut (MAX_ENTRIES - 1)), Err(Error::TooMany));
    let long = clean() + &"x".repeat(MAX_ENTRY_BYTES + 1);
    assert_eq!(refusal(long), "line 4 is over 32 MiB, the limit for one entry; shorten or remove it");
}
