//! The order in which items earn a place.
//!
//! The next step comes first, then the rules, then everything else by what it is worth for its size. An
//! item of the agent's is worth less the more of it some line already says. One of the owner's comes only together
//! with their later words on its matter, so that an old version never outlives a newer one.

use std::cell::OnceCell;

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

/// Each round chooses from its own items and those of the rounds before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    Rules,
    Others,
    Spares,
}

impl Round {
    fn of(item: &Item) -> Self {
        match () {
            () if item.is_spare => Self::Spares,
            () if item.is_rule() => Self::Rules,
            () => Self::Others,
        }
    }
}

/// An item's line, or the detail that can be added to its line.
struct Part<'a> {
    item: &'a Item,
    is_detail: bool,
    cost: u32,
    value: f32,
    words: &'a str,
    terms: OnceCell<Terms>,
    /// The largest share of its terms that any one line of the index has.
    repeated: f32,
    /// The parts that may override it, or one of those in turn.
    sequels: Vec<usize>,
    is_chosen: bool,
}

impl<'a> Part<'a> {
    fn new(item: &'a Item, words: &'a str, cost: u32, value: f32) -> Self {
        Self {
            item,
            is_detail: false,
            cost,
            value,
            words,
            terms: OnceCell::new(),
            repeated: 0.0,
            sequels: Vec::new(),
            is_chosen: false,
        }
    }

    fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| Terms::of(self.words))
    }

    /// A person's words, a path or a measured value are news even where another line has their terms.
    fn is_retold(&self) -> bool {
        match self.item.kind {
            _ if self.item.edited.is_some() && !self.item.is_spare => false,
            ItemKind::Fact { conf, .. } => conf != Grade::High,
            ItemKind::Done => true,
            _ => self.is_detail,
        }
    }

    /// From 0 for a part that says nothing new to 1 for one of which at least half is.
    fn novelty(&self) -> f32 {
        if self.is_retold() { (2.4 * (0.9 - self.repeated)).clamp(0.0, 1.0) } else { 1.0 }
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

/// The other nodes to which a graph's edges lead from one, the nearest first.
fn reachable(start: usize, edges: &[Vec<usize>]) -> Vec<usize> {
    let (mut found, mut is_found, mut next) = (vec![start], vec![false; edges.len()], 0);
    is_found[start] = true;
    while let Some(&node) = found.get(next) {
        found.extend(edges[node].iter().filter(|&&to| !std::mem::replace(&mut is_found[to], true)));
        next += 1;
    }
    found.split_off(1)
}

/// The parts chosen so far, in the order in which they were chosen.
pub(super) struct Selection<'a> {
    parts: Vec<Part<'a>>,
    chosen: Vec<usize>,
}

impl<'a> Selection<'a> {
    /// Starts with the first to-do alone.
    pub(super) fn new(ledger: &'a Ledger, focus: &Terms) -> Self {
        let mut parts = Vec::new();
        for item in ledger.items.iter() {
            let value = item.value(ledger.items.turn) + focus_value(item, focus);
            parts.push(Part::new(
                item,
                &item.text,
                tokens::estimate(&layout::line(ledger, item, false)),
                value,
            ));
            if !item.detail.is_empty() {
                let detail =
                    Part::new(item, &item.detail, tokens::estimate(&item.detail), value * DETAIL_SHARE);
                parts.push(Part { is_detail: true, ..detail });
            }
        }
        let lines: Vec<(usize, &Item)> = parts
            .iter()
            .enumerate()
            .filter(|(_, part)| !part.is_detail)
            .map(|(index, part)| (index, part.item))
            .collect();
        let revisers: Vec<_> = lines.iter().filter(|(_, item)| item.can_revise()).collect();
        let mut overriders = vec![Vec::new(); parts.len()];
        for &(index, item) in lines.iter().filter(|(_, item)| item.can_be_revised()) {
            overriders[index] = revisers
                .iter()
                .filter(|(_, later)| later.may_override(item))
                .map(|(later, _)| *later)
                .collect();
        }
        for (index, part) in parts.iter_mut().enumerate().filter(|(index, _)| !overriders[*index].is_empty())
        {
            part.sequels = reachable(index, &overriders);
        }
        let mut selection = Self { parts, chosen: Vec::new() };
        let todos = selection.parts.iter().enumerate().filter(|(_, part)| {
            part.item.section() == Section::Todo && !part.is_detail && !part.item.is_spare
        });
        if let Some((first, _)) =
            todos.min_by(|(_, a), (_, b)| layout::urgency(a.item, b.item, ledger.items.turn))
        {
            selection.choose(first);
        }
        selection
    }

    /// Adds the best parts that fit in `room` tokens, of which spare items may take `allowance`.
    pub(super) fn fill(&mut self, mut room: u32, allowance: u32) {
        for round in [Round::Rules, Round::Others, Round::Spares] {
            if round == Round::Spares {
                room = room.min(allowance);
            }
            while let Some((index, cost)) = self.best(room, round) {
                let mut group = Vec::from_iter(self.with_sequels(index));
                text::order::by_key(&mut group, |&member| self.parts[member].item.at);
                group.into_iter().rev().for_each(|index| self.choose(index));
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

    /// A part, and those of its sequels that are not yet chosen.
    fn with_sequels(&self, index: usize) -> impl Iterator<Item = usize> {
        let sequels = self.parts[index].sequels.iter().copied();
        [index].into_iter().chain(sequels.filter(|&sequel| !self.parts[sequel].is_chosen))
    }

    fn choose(&mut self, index: usize) {
        self.chosen.push(index);
        self.parts[index].is_chosen = true;
        let line = self.parts[index].terms().clone();
        // That a request was met is no repetition of the request.
        let is_request = self.parts[index].item.section() == Section::Anchors;
        for part in self
            .parts
            .iter_mut()
            .filter(|part| !part.is_chosen && part.is_retold() && (!is_request || part.is_detail))
        {
            part.repeated = part.repeated.max(part.terms().covered_by(&line));
        }
    }

    fn best(&self, room: u32, round: Round) -> Option<(usize, u32)> {
        let mut crowding = [1.0; Section::ALL.len()];
        for &index in &self.chosen {
            let (section, is_detail) = (self.parts[index].item.section(), self.parts[index].is_detail);
            crowding[section as usize] *= match section {
                _ if is_detail => 1.0,
                Section::Artifacts => FILE_CROWDING,
                Section::Rules | Section::Anchors => 1.0,
                _ => CROWDING,
            };
        }
        let candidates = self.parts.iter().enumerate().filter_map(|(index, part)| {
            let section = part.item.section();
            let crowding = crowding[section as usize];
            let is_open = !part.is_chosen
                && (!part.is_detail || self.parts[index - 1].is_chosen)
                && Round::of(part.item) <= round;
            if !is_open || part.cost > room {
                return None;
            }
            let group = self.with_sequels(index).map(|member| self.parts[member].cost);
            let cost = group.sum::<u32>() + if crowding == 1.0 { SECTION_TOKENS } else { 0 };
            let value = part.value * crowding * if round == Round::Rules { 1.0 } else { part.novelty() };
            (value >= MIN_VALUE && cost <= room)
                .then(|| (index, cost, value / (part.cost as f32 + LINE_OVERHEAD)))
        });
        candidates.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(index, cost, _)| (index, cost))
    }
}
