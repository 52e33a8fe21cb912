//! What can be asked of an index.

/// The size of an index, in tokens, unless a setting or a flag says otherwise.
pub const DEFAULT_BUDGET: u32 = 2000;
/// The sizes that can be asked for. Below these not even the goal and the next step fit.
pub const BUDGETS: std::ops::RangeInclusive<u32> = 150..=20_000;

/// What to make of a ledger.
#[derive(Debug, Clone, Copy)]
pub(crate) struct IndexOptions<'a> {
    /// The index's `session_key`.
    pub(crate) session_key: Option<&'a str>,
    /// The most tokens that it may take.
    pub(crate) budget: u32,
    /// Words whose subject gets more of the budget.
    pub(crate) focus: Option<&'a str>,
}
