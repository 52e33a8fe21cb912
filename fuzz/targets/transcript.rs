//! Any bytes are refused or compacted, to an index that is sound and canonical.

#![no_main]

use session_index_index::{CompactOptions, compact, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(transcript) = session_index_transcript::read(bytes) else { return };
    let compacted = compact(transcript, &CompactOptions::default()).expect("the default budget is valid");
    let parsed = parse(&compacted.text).expect("an index was printed");
    assert_eq!(parsed.diagnostics, []);
    assert_eq!(parsed.text, compacted.text);
});
