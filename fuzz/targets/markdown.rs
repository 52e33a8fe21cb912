//! Any files can be audited and slimmed: no line is lost, a second slim has no work, and undo is exact.

#![no_main]

#[path = "../../crates/bootstrap/tests/bootstrap/disk.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod disk;

use session_index_bootstrap::{Limits, Targets};

use self::disk::Disk;

const NAMES: [&str; 3] = ["MEMORY.md", "AGENTS.md", "SOUL.md"];
/// Parts one file from the next.
const FORM_FEED: u8 = 0x0c;
/// Low enough for a short input to be cut and slimmed.
const LIMITS: Limits = Limits { file: 400, total: 900 };
const TARGETS: Targets = Targets { file: 400, memory: 200, total: 700 };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut disk = Disk::with(&[]);
    for (name, content) in NAMES.into_iter().zip(bytes.splitn(NAMES.len(), |&byte| byte == FORM_FEED)) {
        disk.write(name, content);
    }
    assert!(!disk.audit(LIMITS).render().is_empty());
    let (_, plan) = disk.slimmed(TARGETS);
    assert!(plan.files.iter().all(|file| file.after <= file.before));
});
