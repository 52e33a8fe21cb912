//! Chooses the parts to move: bulk before prose, large before small, and no more than the targets ask.

use std::cmp::Reverse;

use super::rewrite;
use super::shelf::{Paths, Shelf};
use crate::bootstrap::Bootstrap;
use crate::outline::{Outline, Part};
use crate::text::size;

/// A move that saves less than this is not worth the reader's detour.
const LEAST_SAVING: usize = 60;

/// A file and the parts chosen from it so far.
pub(super) struct Draft<'a> {
    pub(super) outline: Outline<'a>,
    paths: Paths,
    target: usize,
    size: usize,
    is_moved: Vec<bool>,
    /// Whether it gets one pointer a topic, there being no room for one a section.
    is_gathered: bool,
}

/// A part that saves more than its pointer costs. The order is the order of moving.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_prose: bool,
    reluctance: u8,
    saving: Reverse<usize>,
    draft: usize,
    part: usize,
}

/// Meets each file's target and then the total, in both cases by single pointers before gathered ones.
pub(super) fn choose(drafts: &mut [Draft], total: usize) {
    let mut candidates: Vec<_> =
        drafts.iter().enumerate().flat_map(|(index, draft)| draft.candidates(index)).collect();
    candidates.sort_unstable();
    let excess =
        |drafts: &[Draft]| drafts.iter().map(|draft| draft.size).sum::<usize>().saturating_sub(total);

    for candidate in &candidates {
        let draft = &mut drafts[candidate.draft];
        if draft.size > draft.target {
            draft.take(candidate);
        }
    }
    drafts.iter_mut().for_each(|draft| draft.gather(draft.target));

    for candidate in &candidates {
        if excess(drafts) > 0 && !drafts[candidate.draft].is_gathered {
            drafts[candidate.draft].take(candidate);
        }
    }
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_unstable_by_key(|&index| reluctance(drafts[index].outline.file));
    for index in order {
        let goal = drafts[index].size.saturating_sub(excess(drafts));
        drafts[index].gather(goal);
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
    pub(super) fn new(outline: Outline<'a>, target: usize, shelf: &Shelf) -> Self {
        Self {
            paths: shelf.paths(outline.file),
            target,
            size: size(outline.document.text),
            is_moved: vec![false; outline.parts.len()],
            is_gathered: false,
            outline,
        }
    }

    pub(super) fn moved(&self) -> Vec<&Part> {
        self.parts(&self.is_moved)
    }

    /// The file without the parts chosen.
    pub(super) fn text(&self) -> String {
        let write = if self.is_gathered { rewrite::gathered } else { rewrite::in_place };
        write(&self.outline, &self.moved(), &self.paths)
    }

    fn parts(&self, is_chosen: &[bool]) -> Vec<&Part> {
        self.outline
            .parts
            .iter()
            .zip(is_chosen)
            .filter(|&(_, &is_chosen)| is_chosen)
            .map(|(part, _)| part)
            .collect()
    }

    fn candidates(&self, draft: usize) -> impl Iterator<Item = Candidate> {
        self.outline.parts.iter().enumerate().filter_map(move |(index, part)| {
            let saving = rewrite::saving(&self.outline, part, &self.paths);
            (saving >= LEAST_SAVING).then_some(Candidate {
                is_prose: part.bulk.is_none(),
                reluctance: reluctance(self.outline.file),
                saving: Reverse(saving),
                draft,
                part: index,
            })
        })
    }

    fn take(&mut self, candidate: &Candidate) {
        if !std::mem::replace(&mut self.is_moved[candidate.part], true) {
            self.size = self.size.saturating_sub(candidate.saving.0);
        }
    }

    /// If the file is over `goal`, gathers its pointers and moves as few of the small parts as reach it.
    fn gather(&mut self, goal: usize) {
        if self.size <= goal {
            return;
        }
        let mut rest: Vec<usize> = (0..self.is_moved.len()).filter(|&part| !self.is_moved[part]).collect();
        rest.sort_by_key(|&part| self.outline.parts[part].bulk.is_none());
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
