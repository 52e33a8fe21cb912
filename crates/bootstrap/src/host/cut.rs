//! The host's cut through the middle of a file.

use std::ops::Range;

use super::digest::Digest;
use crate::bootstrap::Bootstrap;
use crate::strings::{head, length, tail};

/// What is left of a file that was over its budget.
#[derive(Debug)]
pub(crate) struct Truncation {
    /// The bytes that are dropped.
    pub(crate) gap: Range<usize>,
    /// The numbers of the lines that the host quotes in their place, in order.
    pub(crate) quoted: Vec<usize>,
    /// The characters injected, the host's markers included.
    pub(crate) injected: usize,
}

impl Truncation {
    /// Out of line, since every turn runs its caller and few need this.
    #[inline(never)]
    pub(super) fn new(name: &str, text: &str, budget: usize) -> Self {
        if name.eq_ignore_ascii_case(Bootstrap::Agents.name()) {
            Self::with_digest(text, budget)
        } else {
            Self::plain(name, text, budget)
        }
    }

    /// Three quarters from the start and one from the end, of what the marker leaves.
    fn plain(name: &str, text: &str, budget: usize) -> Self {
        let whole = length(text);
        let long = |(start, end): (usize, usize)| {
            let notice = format!("\n[...truncated, read {name} for full content...]\n");
            let figures = format!("…(truncated {name}: kept {start}+{end} chars of {whole})…\n");
            length(&notice) + length(&figures) + usize::from(start > 0) + usize::from(end > 0)
        };
        let short = |(start, end): (usize, usize)| length(&format!("[…truncated {start}+{end}/{whole}]"));
        let marker: Marker = if budget >= long((1, 1)) + 16 { &long } else { &short };
        // The marker holds the figures that depend on its length, so they take a few rounds to settle.
        let ends = (0..3).fold((0, 0), |ends, _| {
            let room = budget.saturating_sub(marker(ends));
            (share(room, 0.75), share(room, 0.25))
        });
        Self::fitted(text, budget, ends, marker, Vec::new())
    }

    /// The start, a digest of the lines that look like policy, and the end.
    fn with_digest(text: &str, budget: usize) -> Self {
        let whole = length(text);
        let Digest { lines, size, omitted } = Digest::new(text, share(budget, 0.35));
        let marker = |(start, end): (usize, usize)| {
            let pieces = [
                (true, "\n[...truncated, read AGENTS.md for full content...]\n".to_owned()),
                (size > 0, "[Policy digest from AGENTS.md]\n\n".to_owned()),
                (omitted > 0, format!("[...{omitted} more policy lines omitted...]\n")),
                (true, format!("…(truncated AGENTS.md: kept {start}+policy {size}+{end} chars of {whole})…")),
                (end > 0, "\n".to_owned()),
            ];
            size + pieces
                .iter()
                .filter(|(is_shown, _)| *is_shown)
                .map(|(_, piece)| length(piece))
                .sum::<usize>()
        };
        Self::fitted(text, budget, (share(budget, 0.45), share(budget, 0.15)), &marker, lines)
    }

    /// Takes any excess from the end that is kept, then from the start.
    fn fitted(text: &str, budget: usize, ends: (usize, usize), marker: Marker, quoted: Vec<usize>) -> Self {
        let (mut start, mut end) = ends;
        while start + end > 0 && start + end + marker((start, end)) > budget {
            let excess = start + end + marker((start, end)) - budget;
            let side = if end > 0 { &mut end } else { &mut start };
            *side = side.saturating_sub(excess);
        }
        let (first, last) = (head(text, start), tail(text, end));
        let injected = budget.min(length(first) + marker((start, end)) + length(last));
        Self { gap: first.len()..text.len() - last.len(), quoted, injected }
    }
}

/// The length of what the host puts in the gap, given how much it keeps at each end.
type Marker<'a> = &'a dyn Fn((usize, usize)) -> usize;

fn share(budget: usize, ratio: f64) -> usize {
    (budget as f64 * ratio) as usize
}
