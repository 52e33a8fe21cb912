//! Any text can be read, and each index in it prints as a sound one that reads the same.

#![no_main]

use session_index_ilang::read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reading = read(text);
    for diagnostic in reading.diagnostics {
        assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic} points outside the text");
    }
    for index in reading.indexes {
        let again = read(&index.to_string());
        assert_eq!(again.diagnostics, []);
        assert_eq!(again.indexes, [index]);
    }
});
