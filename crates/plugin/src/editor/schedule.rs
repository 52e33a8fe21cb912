//! When a call is worth making. Each has a fixed cost, so the editor reads much at a time, and only when its lines
//! will soon be used: by a cut, or by the restore after a pause.

const MINUTE_MS: i64 = 60_000;
/// A busy chat is read when it has this much that is unread, and a cut is near.
const BUSY_TOKENS: u32 = 5000;
/// An idle chat is read after the shorter wait if it has this much, and else after the longer.
const IDLE_TOKENS: u32 = 1500;
const IDLE_MS: [i64; 2] = [20 * MINUTE_MS, 120 * MINUTE_MS];
/// A local model is called only when no chat has had a turn for this long.
pub(crate) const LOCAL_IDLE_MS: i64 = 2 * MINUTE_MS;
/// The waits after one, two and more failures in a row. The last is a pause, which also takes a new message to end.
const RETRY_MS: [i64; 3] = [MINUTE_MS, 10 * MINUTE_MS, 360 * MINUTE_MS];

/// When to read `unread` tokens, of which a person wrote the last at `written`.
pub(crate) fn due_at(unread: u32, written: i64, is_cut_near: bool) -> i64 {
    match unread {
        BUSY_TOKENS.. if is_cut_near => written,
        IDLE_TOKENS.. => written + IDLE_MS[0],
        _ => written + IDLE_MS[1],
    }
}

/// When to try again after some failures in a row, the last at `failed_at`.
pub(crate) fn retry_at(failures: u32, failed_at: i64) -> i64 {
    (failures as usize)
        .min(RETRY_MS.len())
        .checked_sub(1)
        .map_or(i64::MIN, |place| failed_at + RETRY_MS[place])
}

/// Whether so many failures in a row have stopped the editor.
pub fn is_paused(failures: u32) -> bool {
    failures as usize >= RETRY_MS.len()
}
