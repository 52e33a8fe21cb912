//! Each person's own USER.md, which the host injects whole or not at all.

use text::grouped;

use super::file::FileAudit;
use super::not_injected::NotInjected;
use crate::bootstrap::Bootstrap;
use crate::flaw::sound_text;
use crate::limits::Limits;
use crate::snapshot::Snapshot;
use crate::strings::{size, trimmed};

/// Those that it injects in their owners' sessions, and those that it leaves out.
pub(super) fn files(
    snapshot: &Snapshot,
    limits: Limits,
    tokens: fn(&str) -> u32,
) -> (Vec<FileAudit>, Vec<NotInjected>) {
    let (mut injected, mut left_out) = (Vec::new(), Vec::new());
    for name in snapshot.personal_paths().filter(|_| !snapshot.standing.is_injection_off) {
        let bytes = snapshot.bytes(&name).unwrap_or_default();
        let text = String::from_utf8_lossy(bytes);
        let (size, limit) = (size(&text), limits.of(Bootstrap::User.name()));
        let too_long = || {
            format!("{} characters, and the host leaves out one of over {}", grouped(size), grouped(limit))
        };
        match snapshot.why_skipped(&name).or_else(|| (size > limit).then(too_long)) {
            Some(reason) => left_out.push(NotInjected { name, reason, is_notes: false }),
            None if size == 0 => {}
            None => injected.push(FileAudit {
                name,
                size,
                tokens: tokens(trimmed(&text)),
                limit,
                injected: size,
                is_cut: false,
                is_utf8: bytes == text.as_bytes(),
                flaw: sound_text(bytes).err(),
                unseen: Vec::new(),
            }),
        }
    }
    (injected, left_out)
}
