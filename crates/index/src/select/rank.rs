//! The order in which items earn a place.
//!
//! The next step comes first, then the rules, then everything else by what it is worth for its size. An
//! item is worth less the more of it some line of the index already says, so nothing is said twice.

use ilang::SessionIndex;
use text::terms::Terms;
use text::tokens;

use super::layout;
use crate::ledger::{Grade, Item, ItemKind, Ledger, Section};

/// The opening and closing lines of a section.
const SECTION_TOKENS: u32 = 5;
/// Each further item of a section is worth this much of the one before, so that every section gets a turn.
const CROWDING: f32 = 0.96;
const FILE_CROWDING: f32 = 0.85;
/// Below this value an item is not worth its line, however much room is left.
const MIN_VALUE: f32 = 5.0;
/// What an item gains by sharing a term with the focus; twice this if it has them all.
const FOCUS_VALUE: f32 = 60.0;
/// A line's detail is worth this much of the line.
const DETAIL_SHARE: f32 = 0.55;
/// Added to each cost in the ranking, so that a line does not win merely by being short.
const LINE_OVERHEAD: f32 = 30.0;

/// An item's line, or the detail that can be added to its line.
struct Part<'a> {
    item: &'a Item,
    is_detail: bool,
    cost: u32,
    value: f32,
    terms: Terms,
    /// The largest share of its terms that any one line of the index has.
    repeated: f32,
}

impl Part<'_> {
    /// From 0 for a part that says nothing new to 1 for one of which at least half is.
    fn novelty(&self) -> f32 {
        (2.4 * (0.9 - self.repeated)).clamp(0.0, 1.0)
    }
}

/// A focus overrides age: what it names is as good as new, and better.
fn focus_value(item: &Item, focus: &Terms) -> f32 {
    if focus.is_empty() {
        return 0.0;
    }
    let share = focus.covered_by(&Terms::of(&format!("{} {}", item.text, item.detail)));
    if share > 0.0 { FOCUS_VALUE * (1.0 + share) } else { 0.0 }
}

/// The parts chosen so far, in the order in which they were chosen.
pub(super) struct Selection<'a> {
    parts: Vec<Part<'a>>,
    chosen: Vec<usize>,
}

impl<'a> Selection<'a> {
    /// Starts with the first to-do alone.
    pub(super) fn new(ledger: &'a Ledger, frame: &SessionIndex, focus: &Terms) -> Self {
        let mut parts = Vec::new();
        for item in ledger.items.iter() {
            let value = item.value(ledger.items.turn) + focus_value(item, focus);
            // A path or a measured value is news even where another line has its words.
            let is_exact = matches!(item.kind, ItemKind::File(_) | ItemKind::Fact { conf: Grade::High, .. });
            let terms = if is_exact { Terms::default() } else { Terms::of(&item.text) };
            parts.push(Part {
                item,
                is_detail: false,
                cost: tokens::estimate(&layout::line(item, false)),
                value,
                terms,
                repeated: 0.0,
            });
            if !item.detail.is_empty() {
                let (cost, terms) = (tokens::estimate(&item.detail), Terms::of(&item.detail));
                parts.push(Part {
                    item,
                    is_detail: true,
                    cost,
                    value: value * DETAIL_SHARE,
                    terms,
                    repeated: 0.0,
                });
            }
        }
        // That the goal has been met is no repetition of it.
        let goal = Terms::of(frame.goal.primary.as_deref().unwrap_or_default());
        for part in parts.iter_mut().filter(|part| part.is_detail || part.item.kind != ItemKind::Done) {
            part.repeated = part.terms.covered_by(&goal);
        }
        let mut selection = Self { parts, chosen: Vec::new() };
        let todos = selection
            .parts
            .iter()
            .enumerate()
            .filter(|(_, part)| part.item.section() == Section::Todo && !part.is_detail);
        if let Some((first, _)) =
            todos.min_by(|(_, a), (_, b)| layout::urgency(a.item, b.item, ledger.items.turn))
        {
            selection.choose(first);
        }
        selection
    }

    /// Adds the best parts that fit in `room` tokens.
    pub(super) fn fill(&mut self, mut room: u32) {
        for rules_only in [true, false] {
            while let Some((index, cost)) = self.best(room, rules_only) {
                self.choose(index);
                room -= cost;
            }
        }
    }

    /// Gives up the part that was chosen last, but never the first to-do. Returns whether there was one.
    pub(super) fn drop_last(&mut self) -> bool {
        let is_first_todo =
            |chosen: &[usize]| matches!(chosen, [only] if self.parts[*only].item.section() == Section::Todo);
        !is_first_todo(&self.chosen) && self.chosen.pop().is_some()
    }

    /// The chosen items, each with whether its detail is shown.
    pub(super) fn items(&self) -> impl Iterator<Item = (&'a Item, bool)> {
        let lines = self.chosen.iter().filter(|&&index| !self.parts[index].is_detail);
        lines.map(|&index| {
            let item = self.parts[index].item;
            (item, !item.detail.is_empty() && self.chosen.contains(&(index + 1)))
        })
    }

    fn choose(&mut self, index: usize) {
        self.chosen.push(index);
        let line = self.parts[index].terms.clone();
        for part in &mut self.parts {
            part.repeated = part.repeated.max(part.terms.covered_by(&line));
        }
    }

    fn best(&self, room: u32, rules_only: bool) -> Option<(usize, u32)> {
        let mut taken = vec![false; self.parts.len()];
        let mut crowding = [1.0; Section::ALL.len()];
        for &index in &self.chosen {
            taken[index] = true;
            let (section, is_detail) = (self.parts[index].item.section(), self.parts[index].is_detail);
            crowding[section as usize] *= match section {
                _ if is_detail => 1.0,
                Section::Artifacts => FILE_CROWDING,
                _ => CROWDING,
            };
        }
        let candidates = self.parts.iter().enumerate().filter_map(|(index, part)| {
            let section = part.item.section();
            let crowding = crowding[section as usize];
            let cost = part.cost + if crowding == 1.0 { SECTION_TOKENS } else { 0 };
            let is_open = !taken[index]
                && (!part.is_detail || taken[index - 1])
                && (!rules_only || section == Section::Rules);
            if !is_open || cost > room {
                return None;
            }
            let value = part.value * crowding * if rules_only { 1.0 } else { part.novelty() };
            (value >= MIN_VALUE).then(|| (index, cost, value / (cost as f32 + LINE_OVERHEAD)))
        });
        candidates.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(index, cost, _)| (index, cost))
    }
}
