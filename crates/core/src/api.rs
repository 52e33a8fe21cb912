//! The library: from a transcript to an index, and from an index's text to its model or its prompt.

use std::fmt;

use ilang::{Index, SessionIndex};
use serde::{Deserialize, Serialize};
use text::tokens;
use transcript::{Entry, Kind, Transcript};

use crate::engine::{restore::frame, size};
use crate::ledger::{Ledger, Owners};
use crate::select::{self, BUDGETS, Brief, DEFAULT_BUDGET};

/// The size of a text that holds an index: ten times that of an index with the largest budget.
pub(crate) const MAX_INDEX_BYTES: usize = 1 << 20;
/// Further warnings are only counted.
const MAX_WARNINGS: usize = 100;

/// Why a call could not be answered.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The input is no transcript.
    #[error(transparent)]
    Transcript(#[from] transcript::Error),
    /// The input holds no index.
    #[error("not an index: found no readable ::SESSION_INDEX{{…}} or ::PROJECT_INDEX{{…}}")]
    NoIndex,
    /// The index is stored in a way that we do not read.
    #[error("not an index: {0}")]
    Encoded(#[from] transcript::Encoded),
    /// The index's file has a byte on this line that is not UTF-8.
    #[error("line {0} is not UTF-8 text; save the file as UTF-8")]
    NotUtf8(usize),
    /// There is nothing in it.
    #[error("not an index: it is empty")]
    Empty,
    /// There is nothing in it but zero bytes.
    #[error("not an index: it holds only zero bytes, as a crash leaves them; restore it from a backup")]
    Zeros,
    /// The text is too long to be an index.
    #[error("not an index: it is over the limit of {} MiB; cut it down to the index", MAX_INDEX_BYTES >> 20)]
    TooBig,
    /// The input holds only the other kind of index.
    #[error("not a project index: found no ::PROJECT_INDEX{{…}}")]
    NoProjectIndex,
    /// The project index cannot be read, for this reason.
    #[error("project: {0}")]
    Project(Box<Self>),
    /// The budget is out of range.
    #[error("budget must be a whole number from {min} to {max} tokens, not {0}", min = BUDGETS.start(), max = BUDGETS.end())]
    Budget(String),
}

/// How to compact.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CompactOptions {
    /// The most tokens that the index may take, from 150 to 20,000. By default 2,000.
    #[serde(default)]
    pub budget: Option<f64>,
    /// Words whose subject gets more of the budget.
    #[serde(default)]
    pub focus: Option<String>,
    /// The index's `session_key`. By default, the id in the transcript's header.
    #[serde(default)]
    pub session_key: Option<String>,
}

/// A transcript's index.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Compacted {
    /// The index as the model would read it.
    pub text: String,
    /// The same, as data.
    pub index: SessionIndex,
    /// Sizes.
    pub figures: Figures,
    /// One for each line that was skipped or read only in part. After 100, the last counts the rest.
    pub warnings: Vec<String>,
}

/// The sizes of a transcript and of its index. Tokens are estimates of o200k.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Figures {
    /// The messages on the live branch.
    pub messages: u32,
    /// Their size.
    pub tokens_before: u32,
    /// The index's size.
    pub tokens_after: u32,
    /// How many items the budget left out.
    pub omitted: u32,
}

/// Indexes a whole transcript.
///
/// ```
/// use session_index_core::{CompactOptions, compact};
///
/// let file = br#"{"role":"user","content":"Never push to main."}"#;
/// let compacted = compact(transcript::read(file)?, &CompactOptions::default())?;
/// assert!(compacted.text.contains("::ITEM{id:R1|desc:Never push to main.|at:m1}"));
/// # Ok::<(), session_index_core::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the budget is out of range.
pub fn compact(transcript: Transcript, options: &CompactOptions) -> Result<Compacted, Error> {
    let mut tally = Tally::default();
    tally.note(&transcript);
    transcript::live_branch(transcript.entries).iter().for_each(|entry| tally.fold(entry));
    tally.finish(options)
}

/// All that [`compact`] keeps of a transcript, which may come in parts.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    session_id: Option<String>,
    warnings: Vec<String>,
    further_warnings: usize,
    ledger: Ledger,
    tokens: u32,
}

impl Tally {
    /// Takes in a part's header and warnings.
    pub(crate) fn note(&mut self, part: &Transcript) {
        self.session_id = self.session_id.take().or(part.session_id().map(str::to_owned));
        let listed = part.warnings.len().min(MAX_WARNINGS - self.warnings.len());
        self.warnings.extend(part.warnings[..listed].iter().map(ToString::to_string));
        self.further_warnings += part.warnings.len() - listed;
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let further = (self.further_warnings > 0).then(|| format!("and {} more", self.further_warnings));
        self.warnings.iter().cloned().chain(further).collect()
    }

    /// Takes in the next entry of the live branch.
    pub(crate) fn fold(&mut self, entry: &Entry) {
        self.ledger.fold(entry, &Owners::default());
        if let Kind::Message(message) = &entry.kind {
            self.tokens = self.tokens.saturating_add(size::of(message));
        }
    }

    pub(crate) fn finish(self, options: &CompactOptions) -> Result<Compacted, Error> {
        let warnings = self.warnings();
        let Self { session_id, ledger, tokens: tokens_before, .. } = self;
        let budget = options.budget.map_or(Ok(DEFAULT_BUDGET), checked_budget)?;
        let session_key = options.session_key.as_deref().or(session_id.as_deref());
        let focus = options.focus.as_deref().filter(|focus| !focus.trim().is_empty());
        let index = select::index(&ledger, Brief { session_key, budget, focus });
        let text = index.to_string();
        let omitted = index.omitted.iter().filter_map(|field| field.value.parse::<u32>().ok()).sum();
        let figures = Figures {
            messages: ledger.messages,
            tokens_before,
            tokens_after: tokens::estimate(&text),
            omitted,
        };
        Ok(Compacted { text, index, figures, warnings })
    }
}

fn checked_budget(budget: f64) -> Result<u32, Error> {
    let whole = budget as u32;
    if f64::from(whole) == budget && BUDGETS.contains(&whole) {
        Ok(whole)
    } else {
        Err(Error::Budget(budget.to_string()))
    }
}

/// The indexes in a text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Parsed {
    /// Their canonical form.
    pub text: String,
    /// The same, as data.
    pub indexes: Vec<Index>,
    /// What could not be read. Empty unless an index is damaged.
    pub diagnostics: Vec<Damage>,
}

/// A place in an index that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Damage {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

/// Reads the indexes in a text, which may stand in a code fence or amid prose.
///
/// ```
/// let parsed = session_index_core::parse("::PROJECT_INDEX{ ::GOAL{primary:ship it} }")?;
/// assert_eq!(parsed.text, "::PROJECT_INDEX{\n::GOAL{primary:ship it}\n}");
/// # Ok::<(), session_index_core::Error>(())
/// ```
///
/// # Errors
///
/// Fails if there is no index, or the text is over 1 MiB. A damaged one yields its readable items, with diagnostics.
pub fn parse(text: &str) -> Result<Parsed, Error> {
    if text.len() > MAX_INDEX_BYTES {
        return Err(Error::TooBig);
    }
    let ilang::Reading { indexes, diagnostics } = ilang::read(text);
    if indexes.is_empty() {
        return Err(why_no_index(text));
    }
    let diagnostics = diagnostics.into_iter().map(|found| Damage {
        line: found.line,
        column: found.column,
        message: found.message,
    });
    let text = indexes.iter().map(Index::to_string).collect::<Vec<_>>().join("\n");
    Ok(Parsed { text, indexes, diagnostics: diagnostics.collect() })
}

fn why_no_index(text: &str) -> Error {
    match transcript::check_decoded(text) {
        Err(encoded) => encoded.into(),
        Ok(()) if text.trim_start_matches('\u{feff}').trim().is_empty() => Error::Empty,
        Ok(()) if text.bytes().all(|byte| byte == 0) => Error::Zeros,
        Ok(()) => Error::NoIndex,
    }
}

/// The text of a file that holds an index. Windows PowerShell's `>` writes UTF-16, so that is read too.
pub(crate) fn index_text(bytes: &[u8]) -> Result<String, Error> {
    let bytes = transcript::to_utf8(bytes)?;
    if bytes.len() > MAX_INDEX_BYTES {
        return Err(Error::TooBig);
    }
    let Some(first) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    // A tear may fall inside a character, and the reader will report the tear.
    let rest = &bytes[first.valid().len()..];
    let rest = &rest[..rest.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match str::from_utf8(rest).err().and_then(|error| error.error_len()) {
        Some(_) => Err(Error::NotUtf8(first.valid().matches('\n').count() + 1)),
        None => Ok(first.valid().to_owned()),
    }
}

/// How to restore.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RestoreOptions {
    /// The text of a project index, to stand before the session's.
    #[serde(default)]
    pub project: Option<String>,
}

/// The background for a new session.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Restored {
    /// What the model is shown.
    pub text: String,
    /// Its size, estimated.
    pub tokens: u32,
    /// What could not be read in the index.
    pub diagnostics: Vec<Damage>,
    /// What could not be read in the project index.
    pub project_diagnostics: Vec<Damage>,
}

/// Frames an index as the background of a new session: a record, and not an order to carry on.
///
/// ```
/// use session_index_core::{RestoreOptions, restore};
///
/// let restored = restore("::SESSION_INDEX{ ::GOAL{primary:ship it} }", &RestoreOptions::default())?;
/// assert!(restored.text.starts_with("Background") && restored.text.contains("ship it"));
/// # Ok::<(), session_index_core::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `index` holds no index, or `options.project` no project index.
pub fn restore(index: &str, options: &RestoreOptions) -> Result<Restored, Error> {
    let Parsed { mut indexes, diagnostics, .. } = parse(index)?;
    let mut project_diagnostics = Vec::new();
    if let Some(project) = &options.project {
        let mut parsed = parse(project).map_err(|error| match error {
            Error::NoIndex => Error::NoProjectIndex,
            other => Error::Project(Box::new(other)),
        })?;
        parsed.indexes.retain(|index| matches!(index, Index::Project(_)));
        if parsed.indexes.is_empty() {
            return Err(Error::NoProjectIndex);
        }
        indexes.retain(|index| matches!(index, Index::Session(_)));
        indexes.append(&mut parsed.indexes);
        project_diagnostics = parsed.diagnostics;
    }
    let text = frame(indexes);
    Ok(Restored { tokens: tokens::estimate(&text), text, diagnostics, project_diagnostics })
}
