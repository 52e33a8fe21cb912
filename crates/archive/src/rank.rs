//! Ranks what a search found, and cuts a snippet from each.

use text::{split, words};

use crate::page::{self, PAST};
use crate::query::Candidate;
use crate::{Reach, row};

/// What is said of a search that found nothing.
pub const NOTHING: &str = "Nothing in the archive matches.";
const MAX_TERMS: usize = 32;
const SNIPPET_BYTES: usize = 560;
/// Tool traffic is most of a session and repeats the words of the talk without saying what came of them.
const OUTPUT_WEIGHT: f32 = 0.6;
/// What was said in another project must match this much better to take a place.
pub(crate) const ASIDE_WEIGHT: f32 = 0.5;

/// A passage that answers a query.
#[derive(Debug, serde::Serialize)]
pub struct Hit {
    /// Its reference, author and time.
    pub source: String,
    /// The words that match best.
    pub snippet: String,
    /// Its session's key, and the name by which that session can read it.
    #[serde(skip)]
    pub place: (String, String),
}

/// The distinct terms of a query.
pub fn terms(query: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for term in words::of_query(text::head(query, 2000)).split_whitespace() {
        if !terms.iter().any(|earlier| earlier == term) && terms.len() < MAX_TERMS {
            terms.push(term.to_owned());
        }
    }
    terms
}

/// The best passage of each row, best first, and those of the chat's own project before any other's.
pub fn best(
    found: &[Candidate],
    terms: &[String],
    own_session: &str,
    reach: &Reach,
    limit: usize,
) -> Vec<Hit> {
    let score = |candidate: &Candidate| {
        let (score, snippet) = best_snippet(candidate, terms)?;
        let stored = &candidate.stored;
        let place = (stored.session.clone(), stored.name_for(&stored.session));
        let (time, hit) = (stored.row.time, Hit { source: stored.caption(own_session), snippet, place });
        Some(match reach.is_aside(&candidate.stored) {
            true => (
                score * ASIDE_WEIGHT,
                time,
                true,
                Hit { source: format!("{} · another project", hit.source), ..hit },
            ),
            false => (score, time, false, hit),
        })
    };
    let mut scored: Vec<(f32, i64, bool, Hit)> = found.iter().filter_map(score).collect();
    text::order::by(&mut scored, |a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let mut hits: [Vec<Hit>; 2] = Default::default();
    for (.., is_aside, hit) in scored {
        let mut earlier = hits.iter().flatten();
        if earlier.clone().count() < limit && !earlier.any(|earlier| earlier.snippet == hit.snippet) {
            hits[usize::from(is_aside)].push(hit);
        }
    }
    hits.into_iter().flatten().collect()
}

/// The words of a row that match best, and their score.
pub(crate) fn best_snippet(candidate: &Candidate, terms: &[String]) -> Option<(f32, String)> {
    let row = &candidate.stored.row;
    let passages: Vec<_> = row::passages(&row.body).collect();
    let snippets = candidate.passages.iter().filter_map(|&(index, bm25)| {
        // A fact may straddle two passages, so the snippet is chosen from the passage and its margins.
        let passage = passages.get(index)?;
        let start = row.body.floor_char_boundary(passage.start.saturating_sub(SNIPPET_BYTES / 2));
        let around = page::veiled(text::head(&row.body[start..], passage.end - start + SNIPPET_BYTES / 2));
        let (snippet, matched) = densest(&around, terms);
        let weight = if row.is_output { OUTPUT_WEIGHT } else { 1.0 };
        Some((weight * bm25 * (1.0 + matched as f32 / terms.len() as f32), snippet))
    });
    snippets.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The run of clauses that fits a snippet and holds the most of the terms, and how many that is.
fn densest(passage: &str, terms: &[String]) -> (String, u32) {
    let clauses: Vec<&str> = split::sentences(passage).into_iter().flat_map(pieces).collect();
    let present = |clause: &&str| {
        let own = words::of_passage(clause);
        terms
            .iter()
            .enumerate()
            .filter(|(_, term)| own.split(' ').any(|word| words::matches(word, term)))
            .fold(0_u64, |bits, (bit, _)| bits | 1 << bit)
    };
    let present: Vec<u64> = clauses.iter().map(present).collect();
    let mut best = ((0, 0), "");
    for first in 0..clauses.len() {
        let run = |last: usize| split::stretch(passage, clauses[first], clauses[last]);
        let last = (first..clauses.len())
            .take_while(|&last| run(last).len() <= SNIPPET_BYTES)
            .last()
            .unwrap_or(first);
        let matched = present[first..=last].iter().fold(0, |all, bits| all | bits).count_ones();
        let mentions: u32 = present[first..=last].iter().map(|bits| bits.count_ones()).sum();
        if (matched, mentions) > best.0 || best.1.is_empty() {
            best = ((matched, mentions), run(last));
        }
    }
    (text::one_line(best.1), best.0.0)
}

/// A sentence, in pieces if it is too long to stand in a snippet with others.
fn pieces(sentence: &str) -> impl Iterator<Item = &str> {
    let mut rest = sentence;
    std::iter::from_fn(move || {
        let piece = text::head(rest, SNIPPET_BYTES / 4);
        let end = piece.rfind(' ').filter(|&at| at > 0 && piece.len() < rest.len()).unwrap_or(piece.len());
        let (piece, later) = rest.split_at(end);
        rest = later;
        (!piece.is_empty()).then_some(piece)
    })
}

/// Hits as a terminal shows them.
pub fn render(hits: &[Hit]) -> String {
    if hits.is_empty() {
        return NOTHING.to_owned();
    }
    let entries: Vec<String> = hits.iter().map(|hit| format!("[{}]\n{}", hit.source, hit.snippet)).collect();
    format!("{PAST}\n\n{}", entries.join("\n\n"))
}
