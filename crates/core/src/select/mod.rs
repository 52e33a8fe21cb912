//! Chooses the ledger's items that fit a budget, and lays them out as an index.

mod layout;
mod rank;

use ilang::SessionIndex;
use text::terms::Terms;
use text::tokens;

pub(crate) use self::layout::line;
use self::rank::Selection;
use crate::ledger::Ledger;

/// The size of an index, in tokens, unless a setting or a flag says otherwise.
pub const DEFAULT_BUDGET: u32 = 2000;
/// The sizes that can be asked for. Below these not even the goal and the next step fit.
pub const BUDGETS: std::ops::RangeInclusive<u32> = 150..=20_000;

/// What to make of a ledger.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub(crate) session_key: Option<&'a str>,
    pub(crate) budget: u32,
    /// Words whose subject gets more of the budget.
    pub(crate) focus: Option<&'a str>,
}

/// The index of a ledger, within the budget by our estimate.
pub(crate) fn index(ledger: &Ledger, brief: Brief) -> SessionIndex {
    let ledger = ledger.settled();
    let focus = Terms::of(brief.focus.unwrap_or_default());
    let frame = layout::frame(&ledger, brief);
    let mut selection = Selection::new(&ledger, &frame, &focus);
    let lay_out = |selection: &Selection| layout::index(&ledger, &frame, selection, brief.budget);
    let size = |index: &SessionIndex| tokens::estimate(&index.to_string());

    selection.fill(brief.budget.saturating_sub(size(&lay_out(&selection))));
    loop {
        let index = lay_out(&selection);
        if size(&index) <= brief.budget || !selection.drop_last() {
            return index;
        }
    }
}
