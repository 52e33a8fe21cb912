//! The editor's two steps, for a caller who has a transcript and a model.

use serde::Serialize;
use transcript::Transcript;

use super::{CompactOptions, Compactor, Error};
use crate::editor::{Brief, Dropped};

/// What came of an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Accepted {
    /// All of the editor's work so far, for the option `edits` of the next step.
    pub edits: String,
    /// How many lines were added, rewritten or ended.
    pub accepted: u32,
    /// The lines that failed the check.
    pub dropped: Vec<Dropped>,
}

/// The next question for a model, until the `edits` have read the whole transcript.
///
/// # Errors
///
/// Fails if an option is bad.
pub fn brief(transcript: Transcript, options: &CompactOptions) -> Result<Option<Brief>, Error> {
    Ok(compactor(transcript, options)?.brief(options.checked_budget()?))
}

/// Checks a model's answer to the [`brief`] of the same transcript and options.
///
/// ```
/// use session_index_index::{CompactOptions, accept, compact};
///
/// let file = br#"{"role":"user","content":"hm, the blue tiles are nicer"}"#;
/// let answer = "::SESSION_INDEX{ ::DECISIONS{ ::ITEM{id:E1|desc:Blue tiles|at:m1} } }";
/// let edits = Some(accept(transcript::read(file)?, answer, &CompactOptions::default())?.edits);
/// let compacted = compact(transcript::read(file)?, &CompactOptions { edits, ..CompactOptions::default() })?;
/// assert!(compacted.text.contains("::ITEM{id:E1|desc:Blue tiles|at:m1}"));
/// # Ok::<(), session_index_index::Error>(())
/// ```
///
/// # Errors
///
/// Fails if an option is bad, if there is no brief, or if the answer is unreadable or mostly fails the check.
pub fn accept(transcript: Transcript, answer: &str, options: &CompactOptions) -> Result<Accepted, Error> {
    let mut compactor = compactor(transcript, options)?;
    let brief = compactor.brief(options.checked_budget()?).ok_or(Error::NoBrief)?;
    let receipt = compactor.accept(&brief, answer)?;
    let edits = serde_json::to_string(&compactor.editions).map_err(|_| Error::Edits)?;
    Ok(Accepted { edits, accepted: receipt.accepted, dropped: receipt.dropped })
}

fn compactor(transcript: Transcript, options: &CompactOptions) -> Result<Compactor, Error> {
    let mut compactor = Compactor::with_editor();
    compactor.editions = options.editions()?;
    compactor.read(transcript);
    Ok(compactor)
}
