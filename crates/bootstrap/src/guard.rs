//! Shortens a file by sections before the host can cut it through the middle.

use serde::Serialize;

use crate::bootstrap::Bootstrap;
use crate::host::{self, Injected, LEAST_BUDGET};
use crate::limits::Limits;
use crate::markdown::BlockKind;
use crate::outline::{MovablePart, Outline, Pin};
use crate::strings::{clip, head, is_stop, length, list, trimmed};

/// With less of the total than this, a file has no room for its rules.
const LEAST_SHARE: usize = 1_000;
/// The most that the names of the sections left out may take.
const LONGEST_LIST: usize = 600;
/// A line of more bytes than this is taken sentence by sentence.
const LONG_LINE: usize = 1_000;

/// What to inject in place of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Replacement {
    /// The file's position among those given.
    pub index: usize,
    /// The new content.
    pub content: String,
}

/// Replacements for the files that the host would cut or skip, with which it cuts nothing.
///
/// `files` are in the host's order. Each replacement keeps the rules first, then as many whole sections as fit,
/// and ends with a pointer to the rest. The files that are cut share evenly what the others leave of the total.
/// Only if that would starve one is a file shortened that the host would have left whole.
pub fn guard(files: &[Injected], limits: Limits) -> Vec<Replacement> {
    let (mut sharers, mut left) = sharers(files, limits);
    text::order::by_key(&mut sharers, |&index| claim(&files[index], limits));
    let mut replacements = Vec::new();
    for (served, &index) in sharers.iter().enumerate() {
        let file = &files[index];
        let budget = claim(file, limits).min(left / (sharers.len() - served));
        left -= budget;
        let budget = budget.min(limits.of(&file.name));
        if budget < file.size() {
            replacements.push(Replacement { index, content: shorten(file, budget) });
        }
    }
    text::order::by_key(&mut replacements, |replacement| replacement.index);
    replacements
}

/// What a file needs of the total, if only its own limit is to cut it.
fn claim(file: &Injected, limits: Limits) -> usize {
    file.size().min(limits.of(&file.name)).max(LEAST_BUDGET)
}

/// The files that have to share, and what there is to share.
fn sharers(files: &[Injected], limits: Limits) -> (Vec<usize>, usize) {
    let cuts = host::cuts(files, limits);
    let (mut sharers, mut whole): (Vec<usize>, Vec<usize>) =
        (0..files.len()).partition(|&index| cuts[index].is_some());
    text::order::by_key(&mut whole, |&index| (files[index].content.is_some(), files[index].size()));
    loop {
        let taken: usize = whole.iter().map(|&index| files[index].size().max(LEAST_BUDGET)).sum();
        let left = limits.total.saturating_sub(taken);
        let needed: usize = sharers.iter().map(|&index| claim(&files[index], limits).min(LEAST_SHARE)).sum();
        match whole.pop_if(|&mut largest| left < needed && files[largest].content.is_some()) {
            Some(largest) => sharers.push(largest),
            None => return (sharers, left),
        }
    }
}

/// Out of line, since every turn runs its caller and few need this.
#[inline(never)]
fn shorten(file: &Injected, budget: usize) -> String {
    let text = break_long_lines(file.content.as_deref().unwrap_or_default());
    let outline = Outline::new(Bootstrap::named(&file.name).unwrap_or(Bootstrap::Agents), &text);
    let notice = format!("[Shortened to fit. Read {} for the rest", file.name);
    let list_room = LONGEST_LIST.min(budget / 8);
    let Some(room) = budget.checked_sub(length(&notice) + list_room + length("\n\n: …]")) else {
        return head(&format!("{notice}.]"), budget).to_owned();
    };
    let kept = KeptBlocks::fill(&outline, room);
    let is_short = |part: &&MovablePart| part.blocks.clone().any(|index| !kept[index]);
    let titles: Vec<_> =
        outline.parts.iter().filter(is_short).map(|part| part.title(&outline.document)).collect();
    let names = clip(&list(&titles, list_room.saturating_sub(" and 100 more".len())), list_room);
    let colon = if names.is_empty() { "." } else { ": " };
    format!("{}\n\n{notice}{colon}{names}]", trimmed(&outline.document.filtered(&kept)))
}

/// Makes each sentence of an overlong line a line, so that a rule within it can be kept without the rest.
fn break_long_lines(text: &str) -> String {
    let mut broken = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (mut previous, mut run) = (' ', 0);
        for c in line.chars() {
            let ends_sentence = is_stop(previous) && (c == ' ' || !previous.is_ascii());
            if line.len() > LONG_LINE && c != '\n' && (ends_sentence || run > LONG_LINE) {
                broken.push('\n');
                run = 0;
            }
            broken.push(c);
            (previous, run) = (c, run + c.len_utf8());
        }
    }
    broken
}

/// The blocks chosen so far, and the room for more.
struct KeptBlocks<'a> {
    outline: &'a Outline<'a>,
    kept: Vec<bool>,
    /// For each block, its length with the blank line that may have to follow it.
    costs: Vec<usize>,
    room: usize,
}

impl<'a> KeptBlocks<'a> {
    fn fill(outline: &'a Outline<'a>, room: usize) -> Vec<bool> {
        let blocks = &outline.document.blocks;
        let gap = outline.document.newline.len();
        let costs = blocks.iter().map(|block| length(block.text) + gap).collect();
        let mut selection = Self { outline, kept: vec![false; blocks.len()], costs, room };
        selection.take_pinned();
        selection.take_parts();
        selection.kept
    }

    fn take_pinned(&mut self) {
        let Outline { document, pins, .. } = self.outline;
        for pin in [Pin::Rule, Pin::UnderRule, Pin::Identity, Pin::Frame, Pin::Pointer] {
            // A heading comes with the first block that is kept under it.
            let is_due = |&index: &usize| {
                let block = &document.blocks[index];
                pins[index] == Some(pin) && (block.kind != BlockKind::Heading || block.end == index + 1)
            };
            for index in (0..pins.len()).filter(is_due) {
                self.take(index, index + 1);
            }
        }
    }

    /// Takes whole parts, prose before bulk, and then the start of the longest, if it could never fit whole.
    fn take_parts(&mut self) {
        let Outline { document, parts, .. } = self.outline;
        let room = self.room;
        let (prose, bulk): (Vec<&MovablePart>, Vec<&MovablePart>) =
            parts.iter().partition(|part| part.bulk.is_none());
        let left_out =
            prose.into_iter().chain(bulk).filter(|part| !self.take(part.blocks.start, part.blocks.end));
        let longest = left_out.max_by_key(|part| document.length(part.blocks.clone()));
        if let Some(part) = longest.filter(|part| document.length(part.blocks.clone()) > room) {
            let mut content = part.blocks.clone().filter(|&index| !document.is_section(index));
            content.all(|index| self.take(index, index + 1));
        }
    }

    /// Keeps a run of blocks with all that it depends on, if there is room.
    fn take(&mut self, start: usize, end: usize) -> bool {
        let needed = self.outline.document.lineage(start).chain(start + 1..end);
        let needed: Vec<usize> = needed.filter(|&index| !self.kept[index]).collect();
        let Some(room) = self.room.checked_sub(needed.iter().map(|&index| self.costs[index]).sum()) else {
            return false;
        };
        self.room = room;
        needed.into_iter().for_each(|index| self.kept[index] = true);
        true
    }
}
