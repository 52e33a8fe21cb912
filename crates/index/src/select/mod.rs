//! Chooses the ledger's items that fit a budget, and lays them out as an index.

mod layout;
mod options;
mod rank;

use ilang::SessionIndex;
use text::terms::Terms;
use text::tokens;

pub(crate) use self::options::IndexOptions;
pub use self::options::{BUDGETS, DEFAULT_BUDGET};
use self::rank::Selection;
use crate::ledger::{Ledger, Section};

/// Spare items may take one part in this many of the budget.
const SPARE_SHARE: u32 = 12;

/// The index of a ledger, within the budget by our estimate.
pub(crate) fn index(ledger: &Ledger, options: IndexOptions) -> SessionIndex {
    let mut ledger = ledger.settled();
    let focus = Terms::of(options.focus.unwrap_or_default());
    let frame = layout::frame(&ledger, options);
    // The goal and the request in hand are anchors too, for when they end. Until then they are said once.
    let tasks = ledger.items.iter().filter(|item| item.section() == Section::Todo).map(|item| &item.text);
    let shown: Vec<String> = tasks.chain(&frame.goal.primary).cloned().collect();
    ledger
        .items
        .remove(|item| item.section() == Section::Anchors && item.at > 0 && shown.contains(&item.text));
    let mut selection = Selection::new(&ledger, &focus);
    let lay_out =
        |selection: &Selection| layout::index(&ledger, &frame, selection.items().collect(), options.budget);
    let size = |index: &SessionIndex| tokens::estimate(&index.to_string());

    selection.fill(options.budget.saturating_sub(size(&lay_out(&selection))), options.budget / SPARE_SHARE);
    loop {
        let index = lay_out(&selection);
        if size(&index) <= options.budget || !selection.drop_last() {
            return index;
        }
    }
}

/// How many items an index says that its budget left out.
pub fn omitted(index: &SessionIndex) -> u32 {
    index.omitted.iter().filter_map(|field| field.value.parse::<u32>().ok()).sum()
}

impl Ledger {
    /// All that is held for the section of this name, whatever the budget: a line for each item, newest first.
    pub fn whole_section(&self, name: &str) -> Option<String> {
        let section = Section::ALL.into_iter().find(|section| name.eq_ignore_ascii_case(section.name()))?;
        let items = self.items.iter().rev().filter(|item| item.section() == section);
        let mut lines: Vec<String> = items.map(|item| layout::line(self, item, true)).collect();
        match self.items.evicted(section) {
            0 if lines.is_empty() => lines.push("None.".to_owned()),
            0 => {}
            older => lines.push(format!("{older} older ones can be found only by a query.")),
        }
        Some(lines.join("\n"))
    }
}
