//! Holds the archive to its size.

use ports::Result;

use crate::Archive;
use crate::full_text::STEP_PAGES;

/// About what a row takes beside its body.
const ROW_BYTES: u64 = 150;

impl Archive<'_> {
    /// Whether it can take the only copy of a text. Those may fill a third of it, so that with their search terms they
    /// need never go.
    pub fn has_room_for(&self, bytes: usize) -> Result<bool> {
        let sql = "SELECT coalesce(sum(octet_length(body)), 0) FROM messages INDEXED BY unnumbered WHERE number IS NULL";
        Ok(self.value::<u64>(sql, &[])?.unwrap_or_default() + bytes as u64 <= self.max_bytes / 3)
    }

    /// Drops the oldest rows, tool output first, for as many bytes as the archive is over nine tenths of its cap.
    /// The last tenth is room for the full-text index, which gives up its pages only as it merges.
    ///
    /// Output among the newest tenth of the rows goes no sooner than talk. Otherwise an archive that has filled
    /// with talk would drop each result as it came, while a stub still points to it. A result of which the
    /// host has only the ends goes last.
    pub(crate) fn expire(&self) -> Result<()> {
        let mut excess = self.size()?.saturating_sub(self.max_bytes / 10 * 9);
        if excess == 0 {
            return Ok(());
        }
        let end = |which| self.value::<Option<i64>>(&format!("SELECT {which}(id) FROM messages"), &[]);
        let Some((first, last)) = end("min")?.flatten().zip(end("max")?.flatten()) else { return Ok(()) };
        for (condition, before) in [
            ("is_output = 1 AND number IS NOT NULL", last - (last - first) / 10),
            ("number IS NOT NULL", last),
            ("TRUE", last),
        ] {
            let oldest = format!(
                "SELECT id, octet_length(body) FROM messages WHERE {condition} AND id < ? ORDER BY id LIMIT 1"
            );
            while excess > 0
                && let Some((id, bytes)) = self.rows::<(i64, u64)>(&oldest, &[before.into()])?.pop()
            {
                self.remove("id = ?", &[id.into()])?;
                excess = excess.saturating_sub(bytes + ROW_BYTES);
            }
        }
        self.merge(STEP_PAGES)?;
        self.script("PRAGMA incremental_vacuum")
    }
}
