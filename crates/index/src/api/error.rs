//! What can be wrong with the library's input.

use crate::select::BUDGETS;

/// The size of a text that holds an index: ten times that of an index with the largest budget.
pub const MAX_INDEX_BYTES: usize = 1 << 20;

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
    NotText(#[from] text::encoding::NotText),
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
    /// The option `edits` is not ours.
    #[error("edits must be the text that `accept` returned")]
    Edits,
    /// There was no question to answer.
    #[error("the editor has read the whole transcript, so there is no brief to answer")]
    NoBrief,
    /// The editor's answer changes nothing.
    #[error(transparent)]
    Editor(#[from] crate::editor::Failure),
}
