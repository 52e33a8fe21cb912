//! The one way in which the tests get an index.

use serde_json::Value;
use session_index_index::{CompactOptions, Compacted, compact, parse};

use crate::script::Script;

/// The index of a script, once every claim in it has been checked.
pub fn check(source: &str) -> Compacted {
    check_with(source, &CompactOptions::default())
}

pub fn check_with(source: &str, options: &CompactOptions) -> Compacted {
    let script = Script::parse(source);
    for claim in &script.claims {
        let text = index(&script.entries[..claim.after], options).text;
        assert!(
            sections(&text, &claim.sections).contains(&claim.text) == claim.is_present,
            "{:?} should {} {:?} after {} entries:\n{text}",
            claim.sections,
            if claim.is_present { "have" } else { "lack" },
            claim.text,
            claim.after,
        );
    }
    index(&script.entries, options)
}

pub fn budget(tokens: u32) -> CompactOptions {
    CompactOptions { budget: Some(tokens.into()), ..CompactOptions::default() }
}

/// The index of some entries, which must parse back to the same text and model.
pub fn index(entries: &[Value], options: &CompactOptions) -> Compacted {
    let file: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
    let compacted = compact(transcript::read(file.as_bytes()).unwrap(), options).unwrap();
    let parsed = parse(&compacted.text).unwrap();
    assert_eq!(parsed.diagnostics, []);
    assert_eq!(parsed.text, compacted.text);
    assert_eq!(parsed.indexes, [ilang::Index::Session(compacted.index.clone())]);
    compacted
}

/// The lines of the named sections, or of all if none is named.
fn sections(index: &str, names: &[String]) -> String {
    let mut section = String::new();
    let is_wanted = |line: &&str| {
        let opened = line.strip_prefix("::").and_then(|rest| rest.split('{').next());
        if let Some(name) = opened.filter(|name| !matches!(*name, "ITEM" | "FILE")) {
            name.clone_into(&mut section);
        }
        names.is_empty() || names.contains(&section)
    };
    index.lines().filter(is_wanted).collect::<Vec<_>>().join("\n")
}
