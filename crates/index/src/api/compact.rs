//! From a transcript to its index.

use ilang::SessionIndex;
use serde::{Deserialize, Serialize};
use text::tokens;
use transcript::{Entry, Forgotten, Transcript, size};

use super::Error;
use crate::editor::{Backlog, Brief, Desk, EditorJournal, Failure, Receipt};
use crate::ledger::{Ledger, Owners};
use crate::select::{self, BUDGETS, DEFAULT_BUDGET, IndexOptions};

/// Further warnings are only counted.
const MAX_WARNINGS: usize = 100;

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
    /// The editor's work on this transcript, as the last [`accept`](super::accept) returned it.
    #[serde(default)]
    pub edits: Option<String>,
}

impl CompactOptions {
    pub(super) fn checked_budget(&self) -> Result<u32, Error> {
        let Some(budget) = self.budget else { return Ok(DEFAULT_BUDGET) };
        let whole = budget as u32;
        if f64::from(whole) == budget && BUDGETS.contains(&whole) {
            Ok(whole)
        } else {
            Err(Error::Budget(budget.to_string()))
        }
    }

    pub(super) fn editions(&self) -> Result<EditorJournal, Error> {
        self.edits
            .as_deref()
            .map_or(Ok(EditorJournal::default()), serde_json::from_str)
            .map_err(|_| Error::Edits)
    }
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
    /// Their size. Past 10,000 it is taken from a sample.
    pub tokens_before: u32,
    /// The index's size.
    pub tokens_after: u32,
    /// How many items the budget left out.
    pub omitted: u32,
}

/// Indexes a whole transcript.
///
/// ```
/// use session_index_index::{CompactOptions, compact};
///
/// let file = br#"{"role":"user","content":"Never push to main."}"#;
/// let compacted = compact(transcript::read(file)?, &CompactOptions::default())?;
/// assert!(compacted.text.contains("::ITEM{id:R1|desc:Never push to main.|at:m1}"));
/// # Ok::<(), session_index_index::Error>(())
/// ```
///
/// # Errors
///
/// Fails if the budget is out of range.
pub fn compact(transcript: Transcript, options: &CompactOptions) -> Result<Compacted, Error> {
    let mut compactor = Compactor { editions: options.editions()?, ..Compactor::default() };
    compactor.read(transcript);
    compactor.finish(options)
}

/// [`compact`] for a transcript that comes in parts.
#[derive(Default)]
pub struct Compactor {
    session_id: Option<String>,
    warnings: Vec<String>,
    further_warnings: usize,
    ledger: Ledger,
    size: size::Sum,
    pub(super) editions: EditorJournal,
    /// Kept only if there is an editor to read it.
    backlog: Option<Backlog>,
}

impl Compactor {
    /// One that can also write briefs and accept their answers.
    pub fn with_editor() -> Self {
        Self { backlog: Some(Backlog::default()), ..Self::default() }
    }

    /// Takes in a whole transcript.
    pub fn read(&mut self, transcript: Transcript) {
        self.note(&transcript);
        transcript::live_branch(transcript.entries).iter().for_each(|entry| self.fold(entry));
    }

    /// The editor's next brief, until it has read everything.
    pub fn brief(&self, budget: u32) -> Option<Brief> {
        Desk::bare(&self.edited(), self.backlog.as_ref()?, budget).brief(&self.editions)
    }

    /// Checks the answer to a brief, and keeps what passes.
    ///
    /// # Errors
    ///
    /// After a failure every line stands as it did.
    pub fn accept(&mut self, brief: &Brief, answer: &str) -> Result<Receipt, Failure> {
        let (ledger, backlog) = (self.edited(), self.backlog.as_ref().ok_or(Failure::Stale)?);
        Desk::bare(&ledger, backlog, 0).accept(
            &mut self.editions,
            brief.ticket,
            answer,
            &Forgotten::default(),
        )
    }

    fn edited(&self) -> Ledger {
        self.editions.merged(&self.ledger)
    }

    /// Takes in a part's header and warnings.
    pub fn note(&mut self, part: &Transcript) {
        self.session_id = self.session_id.take().or(part.session_id().map(str::to_owned));
        let listed = part.warnings.len().min(MAX_WARNINGS - self.warnings.len());
        self.warnings.extend(part.warnings[..listed].iter().map(ToString::to_string));
        self.further_warnings += part.warnings.len() - listed;
    }

    /// The warnings so far. After 100, the last counts the rest.
    pub fn warnings(&self) -> Vec<String> {
        let further = (self.further_warnings > 0).then(|| format!("and {} more", self.further_warnings));
        self.warnings.iter().cloned().chain(further).collect()
    }

    /// Takes in the next entry of the live branch.
    pub fn fold(&mut self, entry: &Entry) {
        let owners = Owners::default();
        self.backlog.iter_mut().for_each(|backlog| backlog.take(entry, &self.ledger, &owners));
        self.ledger.fold(entry, &owners);
        self.editions.verify(&self.ledger);
        if let Some(message) = entry.message() {
            self.size.add(message);
        }
    }

    /// The index of all that was folded.
    ///
    /// # Errors
    ///
    /// Fails if the budget is out of range.
    pub fn finish(self, options: &CompactOptions) -> Result<Compacted, Error> {
        let (warnings, ledger, budget) = (self.warnings(), self.edited(), options.checked_budget()?);
        let Self { session_id, size, .. } = self;
        let session_key = options.session_key.as_deref().or(session_id.as_deref());
        let focus = options.focus.as_deref().filter(|focus| !focus.trim().is_empty());
        let index = select::index(&ledger, IndexOptions { session_key, budget, focus });
        let text = index.to_string();
        let figures = Figures {
            messages: ledger.messages,
            tokens_before: size.total(),
            tokens_after: tokens::estimate(&text),
            omitted: select::omitted(&index),
        };
        Ok(Compacted { text, index, figures, warnings })
    }
}
