//! Questions to the archive.

use std::ops::Range;

use ports::Result;
use serde_json::{Value, json};
use text::words;

use crate::full_text::PASSAGES_A_MESSAGE;
use crate::reach::{IN_REACH, NEAR_REACH, Reach};
use crate::row::CALL;
use crate::{Archive, Row, StoredRow};

/// How many passages a search takes, of talk and of tool traffic each.
const CANDIDATES: u32 = 40;
/// How many rows a scan holds at once.
const SCAN_ROWS: u32 = 64;
/// Messages that are further apart than either of these have nothing to do with each other.
const NEIGHBOURHOOD: i64 = 200;
const SITTING_MS: i64 = 3 * 60 * 60 * 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Before,
    After,
}

/// A message in which a search found something.
pub struct Candidate {
    pub(crate) stored: StoredRow,
    /// The numbers of the passages that matched, each with its BM25 score.
    pub(crate) passages: Vec<(usize, f32)>,
}

impl Archive<'_> {
    /// How far the session's log has been stored. The archive keeps that itself, so one that is deleted starts again.
    pub fn position(&self) -> Result<Option<String>> {
        self.value("SELECT position FROM sessions WHERE key = ?", &[self.session.into()])
    }

    /// The session's own message with a number.
    pub fn by_number(&self, number: u32) -> Result<Option<StoredRow>> {
        Ok(self.select("session = ? AND number = ?", &[self.session.into(), number.into()])?.pop())
    }

    /// The message that a stub or a hit refers to.
    pub fn by_reference(&self, reach: &Reach, reference: &str) -> Result<Option<StoredRow>> {
        let condition = format!("reference = ? AND {IN_REACH} LIMIT 1");
        Ok(self.select(&condition, &reach.after([reference.into()]))?.pop())
    }

    /// The messages of some stretch of time whose passages best match any of some terms.
    pub fn search(
        &self,
        reach: &Reach,
        terms: &[String],
        times: &Range<i64>,
        has_output: bool,
    ) -> Result<Vec<Candidate>> {
        // Every chat shares the index, so its matches are first held against ids alone, and only the rest are scored.
        let sql = format!(
            "WITH near AS MATERIALIZED (SELECT id FROM messages WHERE {NEAR_REACH}),
            scored AS MATERIALIZED (
                SELECT id, passages.rowid % {PASSAGES_A_MESSAGE} AS passage, -bm25(passages) AS score, is_output
                FROM passages CROSS JOIN messages ON id = passages.rowid / {PASSAGES_A_MESSAGE}
                WHERE passages MATCH ? AND passages.rowid >= (SELECT min(id) FROM near) * {PASSAGES_A_MESSAGE}
                AND passages.rowid / {PASSAGES_A_MESSAGE} IN near AND is_output <= ? AND time >= ? AND time < ? AND {IN_REACH}
            )
            SELECT id, passage, score FROM (
                SELECT *, row_number() OVER (PARTITION BY is_output ORDER BY score DESC, id, passage) AS place FROM scored
            ) WHERE place <= {CANDIDATES} ORDER BY is_output, id, place"
        );
        let own = [any_of(terms).into(), u8::from(has_output).into(), times.start.into(), times.end.into()];
        let found: Vec<(i64, usize, f32)> = self.rows(&sql, &[reach.after([]), reach.after(own)].concat())?;
        let mut candidates = Vec::new();
        for hits in found.chunk_by(|a, b| a.0 == b.0) {
            if let Some(mut stored) = self.select("id = ?", &[hits[0].0.into()])?.pop() {
                self.mask_answer(&mut stored)?;
                candidates.push(Candidate {
                    stored,
                    passages: hits.iter().map(|&(_, passage, score)| (passage, score)).collect(),
                });
            }
        }
        Ok(candidates)
    }

    /// What was said just before a row or just after it, nearest first, as far as the talk had no long break.
    pub(crate) fn neighbours(
        &self,
        reach: &Reach,
        of: &StoredRow,
        side: Side,
        count: usize,
    ) -> Result<Vec<StoredRow>> {
        let (sign, order) = if side == Side::Before { (-1, "DESC") } else { (1, "ASC") };
        let Some(number) = of.row.number.map(i64::from) else { return Ok(Vec::new()) };
        let [near, far] = [number + sign, number + sign * NEIGHBOURHOOD];
        let condition = format!(
            "session = ? AND number BETWEEN ? AND ? AND abs(time - ?) < {SITTING_MS}
            AND +is_output = 0 AND instr(body, '{CALL}') = 0 AND {IN_REACH} ORDER BY number {order} LIMIT {count}"
        );
        let own = [json!(of.session), near.min(far).into(), near.max(far).into(), of.row.time.into()];
        let mut rows = self.select(&condition, &reach.after(own))?;
        rows.iter_mut().try_for_each(|stored| self.mask_answer(stored))?;
        Ok(rows)
    }

    /// Masks the secret that a row gives, if the agent's words before it asked for one.
    pub fn mask_answer(&self, StoredRow { session, row, .. }: &mut StoredRow) -> Result<()> {
        // The agent's own words answer nothing, which spares the query.
        if row.source == "agent" {
            return Ok(());
        }
        let sql = "SELECT substr(body, -400) FROM messages
            WHERE session = ? AND number < ? AND source = 'agent' ORDER BY number DESC LIMIT 1";
        let question = self.value::<String>(sql, &[json!(session), json!(row.number)])?;
        row.mask_as_answer_to(&question.unwrap_or_default());
        Ok(())
    }

    /// The keys of all the sessions that have been read.
    pub fn sessions(&self) -> Result<Vec<String>> {
        let sql = "SELECT key FROM sessions UNION SELECT session FROM messages WHERE number IS NULL";
        Ok(self.rows(sql, &[])?.into_iter().map(|(key,)| key).collect())
    }

    /// When a session's latest row was written, or 0.
    pub fn last_time(&self, session: &str) -> Result<i64> {
        let sql = "SELECT coalesce(max(time), 0) FROM messages WHERE session = ?";
        Ok(self.value(sql, &[session.into()])?.unwrap_or_default())
    }

    /// The last words of the agent's in the session.
    pub fn last_reply(&self) -> Result<Option<String>> {
        let sql =
            "SELECT body FROM messages WHERE session = ? AND source = 'agent' ORDER BY number DESC LIMIT 1";
        self.value(sql, &[self.session.into()])
    }

    /// Every row in reach whose text passes a test, oldest first.
    pub fn scan(&self, reach: &Reach, test: impl Fn(&str) -> bool) -> Result<Vec<StoredRow>> {
        let condition = format!("id > ? AND {IN_REACH} ORDER BY id LIMIT {SCAN_ROWS}");
        let (mut found, mut after) = (Vec::new(), 0);
        loop {
            let rows = self.select(&condition, &reach.after([after.into()]))?;
            let Some(last) = rows.last() else { return Ok(found) };
            after = last.id;
            found.extend(rows.into_iter().filter(|stored| test(&stored.row.body)));
        }
    }

    fn select(&self, condition: &str, parameters: &[Value]) -> Result<Vec<StoredRow>> {
        let sql = format!(
            "SELECT id, session, number, reference, source, time, is_output, body FROM messages WHERE {condition}"
        );
        let stored =
            |(id, session, number, reference, source, time, is_output, body): (_, _, _, _, _, _, u8, _)| {
                StoredRow {
                    id,
                    session,
                    row: Row { number, reference, source, time, is_output: is_output == 1, body },
                }
            };
        Ok(self.rows(&sql, parameters)?.into_iter().map(stored).collect())
    }
}

/// An FTS5 query. A term is quoted, so it is never syntax.
fn any_of(terms: &[String]) -> String {
    let quoted = |term: &String| {
        let prefix = if words::is_start(term) { "*" } else { "" };
        format!("\"{}\"{prefix}", term.replace('"', "\"\""))
    };
    terms.iter().map(quoted).collect::<Vec<_>>().join(" OR ")
}
