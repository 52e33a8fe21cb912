//! What the core asks of the archive.

use serde::{Deserialize, Serialize};

/// A request to the archive.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum ArchiveQuery {
    /// How far a session has been stored.
    Position {
        /// The session's key.
        session: String,
    },
    /// Store rows and the new position in one transaction. A row that is there already stays as it is.
    Store {
        /// The session's key.
        session: String,
        /// The first and last of the numbers under which the session is to keep no rows but these.
        #[serde(skip_serializing_if = "Option::is_none")]
        replaces: Option<(u32, u32)>,
        /// The rows.
        rows: Vec<Row>,
        /// The new position, if it moved.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<String>,
        /// The size to stay under, by dropping the oldest tool output and then the oldest talk.
        max_bytes: f64,
    },
    /// The passages that best match any of some terms.
    Search {
        /// Where to look.
        reach: Reach,
        /// Terms of the core's own making, letters and digits only.
        terms: Vec<String>,
        /// How many passages of talk, and how many of tool traffic.
        limit: u32,
    },
    /// One row, by its reference or by its number in the first of the sessions.
    Fetch {
        /// Where to look.
        reach: Reach,
        /// The reference.
        reference: String,
        /// The number.
        #[serde(skip_serializing_if = "Option::is_none")]
        number: Option<u32>,
    },
    /// Every row that holds a text, in any case.
    Containing {
        /// Where to look.
        reach: Reach,
        /// The text, in lower case.
        text: String,
    },
    /// Replace rows, each with its session's key, leaving no trace of what they held.
    Rewrite {
        /// The new rows.
        rows: Vec<(String, Row)>,
    },
    /// Drop all of a session.
    Drop {
        /// The session's key.
        session: String,
    },
    /// The archive's size.
    Size,
}

/// The sessions that a chat may read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Reach {
    /// Their keys, the chat's own first.
    pub sessions: Vec<String>,
    /// What the keys of others start with.
    pub prefixes: Vec<String>,
}

/// A message, ready to store.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Row {
    /// The 31 of `m31`. A result that was archived before the host stored it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The name by which a stub refers to it.
    pub reference: String,
    /// Who or what it is from.
    pub source: String,
    /// When, in milliseconds since the epoch.
    pub time: i64,
    /// Whether it is tool traffic, which expires first.
    pub is_output: bool,
    /// Its exact text.
    pub body: String,
    /// The search terms of each of its passages, of which there are at most 1,024.
    pub passages: Vec<String>,
}

/// A message as the archive returns it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StoredRow {
    /// Its session's key.
    pub session: String,
    /// See [`Row`].
    pub number: Option<u32>,
    /// See [`Row`].
    pub reference: String,
    /// See [`Row`].
    pub source: String,
    /// See [`Row`].
    pub time: i64,
    /// See [`Row`].
    pub is_output: bool,
    /// See [`Row`].
    pub body: String,
    /// The passages that a search found in it, each with its BM25 score.
    #[serde(default)]
    pub hits: Vec<(usize, f32)>,
}

/// The archive's answer. Each request fills the fields that it has something for.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ArchiveAnswer {
    /// What was last stored as the session's position.
    pub position: Option<String>,
    /// What was found.
    pub rows: Vec<StoredRow>,
    /// The size on disk.
    pub bytes: f64,
}
