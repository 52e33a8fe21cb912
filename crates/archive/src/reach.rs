//! What a chat may read of the archive.

use serde::Serialize;
use serde_json::{Value, json};

use crate::StoredRow;

/// The condition that [`Reach::after`] has the parameters for. A result that was stored ahead of its turn has no
/// number, and belongs where the session's next message does.
pub(crate) const IN_REACH: &str = "(session IN (SELECT value FROM json_each(?))
    OR EXISTS (SELECT 1 FROM json_each(?) WHERE substr(session, 1, length(value)) = value)
    OR EXISTS (SELECT 1 FROM json_each(?) WHERE session = value ->> 'session'
        AND coalesce(number, (SELECT later.number FROM messages AS later WHERE later.id > messages.id
            AND +later.session = messages.session AND later.number IS NOT NULL ORDER BY later.id LIMIT 1))
        BETWEEN value ->> 'first' AND value ->> 'last'))";

/// One with the same parameters that an index can answer. It holds for all of each session of which any is in reach.
pub(crate) const NEAR_REACH: &str = "session IN (SELECT value FROM json_each(?)
    UNION SELECT sessions.key FROM json_each(?), sessions WHERE substr(sessions.key, 1, length(value)) = value
    UNION SELECT value ->> 'session' FROM json_each(?))";

/// Some messages of a session's in a row.
#[derive(Debug, Clone, Serialize)]
pub struct Span {
    /// The session's key.
    pub session: String,
    /// The number of the first.
    pub first: u32,
    /// That of the last.
    pub last: u32,
}

/// The messages that a chat may read.
#[derive(Debug, Default)]
pub struct Reach {
    /// The keys of whole sessions.
    pub sessions: Vec<String>,
    /// What the keys of others start with.
    pub prefixes: Vec<String>,
    /// Parts of others.
    pub spans: Vec<Span>,
    /// The parts of all those that are about another project than the chat's.
    pub asides: Vec<Span>,
}

impl Reach {
    /// A statement's parameters: some that come first, and then those of the condition.
    pub(crate) fn after<const N: usize>(&self, first: [Value; N]) -> Vec<Value> {
        let own = [json!(self.sessions), json!(self.prefixes), json!(self.spans)];
        first.into_iter().chain(own.map(|list| list.to_string().into())).collect()
    }

    /// Whether a row is about another project.
    pub fn is_aside(&self, StoredRow { session, row, .. }: &StoredRow) -> bool {
        let has = |span: &Span| row.number.is_some_and(|number| (span.first..=span.last).contains(&number));
        self.asides.iter().any(|span| span.session == *session && has(span))
    }
}
