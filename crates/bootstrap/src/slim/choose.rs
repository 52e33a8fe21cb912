//! Chooses the parts to move: bulk before prose, large before small, and no more than the targets ask.

use std::cmp::Reverse;

use super::rewrite;
use super::topic_files::{TopicFiles, TopicPaths};
use crate::bootstrap::Bootstrap;
use crate::outline::{MovablePart, Outline};
use crate::strings::size;

/// A move that saves less than this is not worth the reader's detour.
const LEAST_SAVING: usize = 100;

/// A file and the parts chosen from it so far.
pub(super) struct Draft<'a> {
    pub(super) outline: Outline<'a>,
    paths: TopicPaths,
    target: usize,
    size: usize,
    /// The parts that are worth a pointer of their own, by what moving them saves, the most first.
    savings: Vec<(Reverse<usize>, usize)>,
    is_moved: Vec<bool>,
    /// Whether it gets one pointer a topic, there being no room for one a section.
    is_gathered: bool,
}

/// Meets each file's target, and then the total.
pub(super) fn choose(drafts: &mut [Draft], total: usize) {
    for draft in drafts.iter_mut() {
        draft.shrink(draft.target);
    }
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    text::order::by_key(&mut order, |&index| reluctance(drafts[index].outline.file));
    for step in [Draft::shed_bulk, Draft::shrink] {
        for &index in &order {
            let excess = drafts.iter().map(|draft| draft.size).sum::<usize>().saturating_sub(total);
            let goal = drafts[index].size.saturating_sub(excess);
            step(&mut drafts[index], goal);
        }
    }
}

/// How much a file's prose is missed when it is out of sight.
fn reluctance(file: Bootstrap) -> u8 {
    match file {
        Bootstrap::Tools => 0,
        Bootstrap::Memory => 1,
        Bootstrap::Agents => 2,
        Bootstrap::User => 3,
        Bootstrap::Soul => 4,
        Bootstrap::Identity => 5,
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(outline: Outline<'a>, target: usize, topic_files: &TopicFiles) -> Self {
        let paths = topic_files.paths(outline.file);
        let savings = outline.parts.iter().map(|part| Reverse(rewrite::saving(&outline, part, &paths)));
        let mut savings: Vec<_> = savings.zip(0..).filter(|(saving, _)| saving.0 >= LEAST_SAVING).collect();
        text::order::by(&mut savings, Ord::cmp);
        Self {
            paths,
            savings,
            target,
            size: size(outline.document.text),
            is_moved: vec![false; outline.parts.len()],
            is_gathered: false,
            outline,
        }
    }

    pub(super) fn moved(&self) -> Vec<&MovablePart> {
        self.parts(&self.is_moved)
    }

    /// The file without the parts chosen.
    pub(super) fn text(&self) -> String {
        let write = if self.is_gathered { rewrite::gathered } else { rewrite::in_place };
        write(&self.outline, &self.moved(), &self.paths)
    }

    fn parts(&self, is_chosen: &[bool]) -> Vec<&MovablePart> {
        self.outline
            .parts
            .iter()
            .zip(is_chosen)
            .filter(|&(_, &is_chosen)| is_chosen)
            .map(|(part, _)| part)
            .collect()
    }

    fn shrink(&mut self, goal: usize) {
        self.shed_bulk(goal);
        self.shed(goal, |_| true);
        self.gather(goal);
    }

    fn shed_bulk(&mut self, goal: usize) {
        self.shed(goal, |part| part.bulk.is_some());
    }

    /// Moves parts of one kind, each for a pointer of its own, until the file is within `goal`.
    fn shed(&mut self, goal: usize, is_eligible: fn(&MovablePart) -> bool) {
        for &(Reverse(saving), part) in &self.savings {
            let is_open = !self.is_gathered && !self.is_moved[part];
            if self.size > goal && is_open && is_eligible(&self.outline.parts[part]) {
                self.is_moved[part] = true;
                self.size = self.size.saturating_sub(saving);
            }
        }
    }

    /// If the file is over `goal`, gathers its pointers and moves as few of the small parts as reach it.
    fn gather(&mut self, goal: usize) {
        if self.size <= goal {
            return;
        }
        let mut rest: Vec<usize> = (0..self.is_moved.len()).filter(|&part| !self.is_moved[part]).collect();
        text::order::by_key(&mut rest, |&part| self.outline.parts[part].bulk.is_none());
        let attempt = |count: usize| {
            let mut is_moved = self.is_moved.clone();
            rest[..count].iter().for_each(|&part| is_moved[part] = true);
            (size(&rewrite::gathered(&self.outline, &self.parts(&is_moved), &self.paths)), is_moved)
        };
        let counts: Vec<usize> = (0..rest.len()).collect();
        let enough = counts.partition_point(|&count| attempt(count).0 > goal);
        // A small part with a topic to itself costs more than it saves, so all is not always the least.
        let (size, is_moved) = attempt(0).min(attempt(enough));
        if size <= goal || size + LEAST_SAVING <= self.size {
            (self.size, self.is_moved, self.is_gathered) = (size, is_moved, true);
        }
    }
}
