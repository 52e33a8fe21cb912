//! How much input is read. Each limit is far above real use, and `docs/input.md` states it.

/// The size of a transcript that is held in memory at once.
pub const MAX_WHOLE_BYTES: usize = 256 << 20;
/// The size of one line, or one element of an array.
pub const MAX_ENTRY_BYTES: usize = 32 << 20;
/// The number of lines or elements.
pub const MAX_ENTRIES: usize = 1_000_000;
/// The nesting of JSON. For text, `serde_json` holds to the same figure.
pub const MAX_DEPTH: u32 = 128;
