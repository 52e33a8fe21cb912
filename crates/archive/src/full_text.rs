//! The full-text index. Its upkeep is done in steps, so that it never holds the gateway's thread for long.

use ports::Result;

use crate::{Archive, Row};

/// A passage's row in the index is its message's id times this, plus its own number.
pub(crate) const PASSAGES_A_MESSAGE: i64 = 1024;
/// The pages of the index that are rewritten in one step.
pub(crate) const STEP_PAGES: i64 = 64;

impl Archive<'_> {
    /// Indexes the message with an id, and returns how many passages it has.
    pub(crate) fn index(&self, id: i64, row: &Row) -> Result<usize> {
        let passages = row.search_terms();
        let count = passages.len();
        for (terms, rowid) in passages.into_iter().zip(id * PASSAGES_A_MESSAGE..) {
            self.execute("INSERT INTO passages (rowid, terms) VALUES (?, ?)", &[rowid.into(), terms.into()])?;
        }
        Ok(count)
    }

    fn unindex(&self, id: i64) -> Result<()> {
        let bounds = [id, id + 1].map(|end| (end * PASSAGES_A_MESSAGE).into());
        self.execute("DELETE FROM passages WHERE rowid >= ? AND rowid < ?", &bounds)
    }

    /// Merges about so many pages of the index's segments. Left to itself it would do so in rare, long bursts. If
    /// the number is negative, the aim is one segment with nothing deleted in it.
    pub(crate) fn merge(&self, pages: i64) -> Result<()> {
        self.execute("INSERT INTO passages (passages, rank) VALUES ('merge', ?)", &[pages.into()])
    }

    /// Takes a step towards leaving no trace of what was deleted, in the index or in the write-ahead log. Returns
    /// whether more steps are needed.
    pub fn scrub(&self) -> Result<bool> {
        let changes = || self.value::<u64>("SELECT total_changes()", &[]).map(Option::unwrap_or_default);
        let before = changes()?;
        self.merge(-STEP_PAGES)?;
        let has_merged = changes()? - before > 1;
        if !has_merged {
            self.script("PRAGMA wal_checkpoint(TRUNCATE)")?;
        }
        Ok(has_merged)
    }

    /// Removes the messages for which an SQL condition holds, and their passages.
    pub(crate) fn remove(&self, condition: &str, parameters: &[serde_json::Value]) -> Result<()> {
        let ids = self.rows(&format!("DELETE FROM messages WHERE {condition} RETURNING id"), parameters)?;
        ids.into_iter().try_for_each(|(id,)| self.unindex(id))
    }
}
