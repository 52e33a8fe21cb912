//! Chooses the parts to move: bulk before prose, short notes last, and no more than the targets ask.

use std::cmp::Reverse;

use super::file_plan::SectionMove;
use super::rewrite;
use super::topic_files::{Filing, TopicFiles};
use crate::bootstrap::Bootstrap;
use crate::outline::{MovablePart, Outline};
use crate::strings::{self, size};

/// A move that saves less than this is not worth the reader's detour.
const LEAST_SAVING: usize = 100;

/// A file and the parts chosen from it so far.
pub(super) struct Draft<'a> {
    outline: Outline<'a>,
    filing: Filing<'a>,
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
        draft.gather(draft.target, true);
    }
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    text::order::by_key(&mut order, |&index| reluctance(drafts[index].outline.file));
    for step in [Draft::shed_bulk, Draft::shrink, Draft::squeeze] {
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
        let filing = topic_files.filing(&outline);
        let savings = outline.parts.iter().map(|part| Reverse(rewrite::saving(&outline, part, &filing)));
        let mut savings: Vec<_> = savings.zip(0..).filter(|(saving, _)| saving.0 >= LEAST_SAVING).collect();
        text::order::by(&mut savings, Ord::cmp);
        Self {
            filing,
            savings,
            target,
            size: size(outline.document.text),
            is_moved: vec![false; outline.parts.len()],
            is_gathered: false,
            outline,
        }
    }

    /// The file without the parts chosen.
    pub(super) fn text(&self) -> String {
        match self.is_gathered {
            true => self.gathered(&self.is_moved),
            false => rewrite::in_place(&self.outline, &self.parts(&self.is_moved), &self.filing),
        }
    }

    /// Puts them in the topic files.
    pub(super) fn store(&self, topic_files: &mut TopicFiles) -> Vec<SectionMove> {
        let Self { outline, filing, .. } = self;
        let older =
            filing.pointers.iter().filter(|pointer| self.is_gathered && filing.is_superseded(pointer));
        topic_files.store(outline, filing, &self.parts(&self.is_moved), &Vec::from_iter(older))
    }

    fn gathered(&self, is_moved: &[bool]) -> String {
        rewrite::gathered(&self.outline, &self.parts(is_moved), &self.filing, self.target)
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
        self.shed(goal, |part| !part.is_terse);
        self.gather(goal, false);
    }

    /// The last resort for the total, which is not worth what may be the owner's preferences.
    fn squeeze(&mut self, goal: usize) {
        self.gather(goal, !matches!(self.outline.file, Bootstrap::Memory | Bootstrap::User));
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

    /// If the file is over `goal`, gathers its pointers. That makes room, so the parts are chosen anew, as few as reach it.
    fn gather(&mut self, goal: usize, takes_terse: bool) {
        if self.size <= goal {
            return;
        }
        let Outline { parts, document, .. } = &self.outline;
        let mut order: Vec<usize> = (0..parts.len())
            .filter(|&part| takes_terse || self.is_moved[part] || !parts[part].is_terse)
            .collect();
        // What has stood longest is likeliest to be meant to stay, unless it is a log or the like.
        text::order::by_key(&mut order, |&index| match &parts[index] {
            MovablePart { bulk: Some(_), .. } => (0, Reverse(0)),
            MovablePart { is_terse: false, blocks, .. } => (1, Reverse(document.length(blocks.clone()))),
            MovablePart { is_terse: true, .. } => (2, Reverse(index)),
        });
        let attempt = |count: usize| {
            let mut is_moved = vec![false; parts.len()];
            order[..count].iter().for_each(|&part| is_moved[part] = true);
            (size(&self.gathered(&is_moved)), is_moved)
        };
        let counts: Vec<usize> = (0..order.len()).collect();
        let enough = counts.partition_point(|&count| attempt(count).0 > goal);
        let (mut size, mut is_moved) = attempt(enough);
        if size > goal {
            // A small part with a topic to itself costs more than it saves, so all is not always the least.
            (size, is_moved) =
                (size, is_moved).min((strings::size(&self.gathered(&self.is_moved)), self.is_moved.clone()));
        }
        if size <= goal || size + LEAST_SAVING <= self.size {
            (self.size, self.is_moved, self.is_gathered) = (size, is_moved, true);
        }
    }
}
