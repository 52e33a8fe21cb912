//! Changes to the archive, each in one transaction.

use std::ops::RangeInclusive;

use ports::Result;
use serde_json::{Value, json};

use crate::{Archive, Row, StoredRow};

impl Archive<'_> {
    /// Stores rows of the session's, and how far its log has now been read. A row that is there already stays as
    /// it is. Under the numbers in `replaces`, the session keeps no rows but these.
    pub fn store(
        &self,
        rows: &[Row],
        position: Option<&str>,
        replaces: Option<RangeInclusive<u32>>,
    ) -> Result<()> {
        self.transaction(|| {
            if let Some(numbers) = replaces {
                self.remove_others(numbers, rows)?;
            }
            let passages = rows.iter().map(|row| self.insert(self.session, row)).sum::<Result<usize>>()?;
            // Enough to keep pace with what was added.
            self.merge(8 + passages as i64 / 4)?;
            if let Some(position) = position {
                let parameters = [self.session.into(), position.into()];
                self.execute("INSERT OR REPLACE INTO sessions VALUES (?, ?)", &parameters)?;
            }
            self.expire()
        })
    }

    /// Gives stored rows, of any session, the text that they now have. It takes a [scrub](Self::scrub) to leave no
    /// trace of the old.
    pub fn rewrite(&self, rows: &[StoredRow]) -> Result<()> {
        self.transaction(|| {
            rows.iter().try_for_each(|stored| {
                self.remove("id = ?", &[stored.id.into()])?;
                self.insert(&stored.session, &stored.row).map(drop)
            })
        })
    }

    /// Drops all of the session. That too needs a scrub.
    pub fn drop_session(&self) -> Result<()> {
        self.transaction(|| {
            self.remove("session = ?", &[self.session.into()])?;
            self.execute("DELETE FROM sessions WHERE key = ?", &[self.session.into()])
        })
    }

    /// Returns how many passages were added to the index.
    fn insert(&self, session: &str, row: &Row) -> Result<usize> {
        let Row { number, reference, source, time, is_output, body } = row;
        let cells = [
            json!(session),
            json!(number),
            json!(reference),
            json!(source),
            json!(time),
            json!(u8::from(*is_output)),
            json!(body),
        ];
        let sql = "INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
        self.value(sql, &cells)?.map_or(Ok(0), |id| self.index(id, row))
    }

    /// With a message goes the whole of a result that it is the short form of.
    fn remove_others(&self, numbers: RangeInclusive<u32>, kept: &[Row]) -> Result<()> {
        const OTHERS: &str = "session = ?1 AND number BETWEEN ?2 AND ?3
            AND number || reference NOT IN (SELECT value FROM json_each(?4))";
        let names: Value =
            kept.iter().filter_map(|row| Some(format!("{}{}", row.number?, row.reference))).collect();
        let parameters =
            [json!(self.session), json!(numbers.start()), json!(numbers.end()), names.to_string().into()];
        let wholes = format!(
            "WITH others AS MATERIALIZED (SELECT time, body FROM messages WHERE {OTHERS})
            SELECT id, reference FROM messages AS whole WHERE session = ?1 AND number IS NULL
            AND time >= (SELECT min(time) FROM others) AND EXISTS (SELECT 1 FROM others WHERE instr(body, whole.reference))"
        );
        for (id, reference) in self.rows::<(i64, String)>(&wholes, &parameters)? {
            if !kept.iter().any(|row| row.body.contains(&reference)) {
                self.remove("id = ?", &[id.into()])?;
            }
        }
        self.remove(OTHERS, &parameters)
    }
}
