//! Ranks messages by the exchange that they are in.
//!
//! The message that holds an answer often has none of the question's words ("about 400", "Thursday then"), while one just
//! before it does. So a match lends part of its score to its neighbours.

use std::ops::Range;

use ports::Result;
use text::order;

use crate::query::Side;
use crate::rank::{self, ASIDE_WEIGHT};
use crate::{Archive, Reach, Row, StoredRow, page, row};

/// How many of the best matches have their neighbours looked up.
const LENDERS: usize = 16;
/// How far a score reaches on each side, and the share of it that is left after each step. An answer follows its cue.
const SPREAD: [(Side, usize, f32); 2] = [(Side::Before, 3, 0.5), (Side::After, 6, 0.75)];
/// How much of a message is shown that has no match of its own.
const NEIGHBOUR_TOKENS: u32 = 70;
/// People misremember when something was said, so the time that a question names only counts in its favour.
const TIMELY_WEIGHT: f32 = 2.5;
/// A message that only asks holds no answer, and a very short one little.
const QUESTION_WEIGHT: f32 = 0.6;
const FULL_BYTES: usize = 120;

/// Who wrote a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    /// A person, or whatever else prompts the agent.
    User,
    /// The agent.
    Agent,
    /// A tool.
    Tool,
}

impl Speaker {
    fn of(row: &Row) -> Self {
        match row.source.as_str() {
            "agent" => Self::Agent,
            source if row.is_output || source.ends_with(row::OUTPUT) => Self::Tool,
            _ => Self::User,
        }
    }
}

/// What is looked for. Times are in milliseconds since the epoch.
pub struct Question {
    /// Its [terms](rank::terms).
    pub terms: Vec<String>,
    /// Whose messages alone are wanted.
    pub speaker: Option<Speaker>,
    /// Whether tool traffic is searched too.
    pub has_output: bool,
    /// When they must have been written.
    pub times: Range<i64>,
    /// When they probably were.
    pub likely_times: Option<Range<i64>>,
}

/// The part of a message that is shown for a question.
pub struct Excerpt {
    /// The message.
    pub stored: StoredRow,
    /// The part, on one line and masked.
    pub words: String,
    /// How likely it is to hold the answer.
    pub score: f32,
}

impl Archive<'_> {
    /// The evidence for a question, best first.
    pub fn evidence(&self, reach: &Reach, question: &Question) -> Result<Vec<Excerpt>> {
        let mut lines = self.matches(reach, question)?;
        self.spread(reach, &mut lines)?;
        lines.retain(|Excerpt { stored: StoredRow { row, .. }, .. }| {
            question.times.contains(&row.time)
                && question.speaker.is_none_or(|speaker| speaker == Speaker::of(row))
        });
        for Excerpt { stored, words, score } in &mut lines {
            let is_timely =
                question.likely_times.as_ref().is_some_and(|times| times.contains(&stored.row.time));
            *score *= if is_timely { TIMELY_WEIGHT } else { 1.0 }
                * if reach.is_aside(stored) { ASIDE_WEIGHT } else { 1.0 }
                * substance(words);
        }
        best_first(&mut lines);
        let is_first = |place: usize| lines[..place].iter().all(|better| better.words != lines[place].words);
        let mut is_first = (0..lines.len()).map(is_first).collect::<Vec<_>>().into_iter();
        lines.retain(|_| is_first.next() == Some(true));
        Ok(lines)
    }

    fn matches(&self, reach: &Reach, question: &Question) -> Result<Vec<Excerpt>> {
        let mut lines: Vec<Excerpt> = Vec::new();
        for times in [&question.times].into_iter().chain(&question.likely_times) {
            for candidate in self.search(reach, &question.terms, times, question.has_output)? {
                let is_new = lines.iter().all(|line| line.stored.id != candidate.stored.id);
                let best = is_new.then(|| rank::best_snippet(&candidate, &question.terms)).flatten();
                lines.extend(best.map(|(score, words)| Excerpt { stored: candidate.stored, words, score }));
            }
        }
        best_first(&mut lines);
        Ok(lines)
    }

    fn spread(&self, reach: &Reach, lines: &mut Vec<Excerpt>) -> Result<()> {
        let talk = lines.iter().filter(|line| !line.stored.row.is_output).take(LENDERS);
        let lenders: Vec<(StoredRow, f32)> = talk.map(|line| (line.stored.clone(), line.score)).collect();
        for (lender, lent) in &lenders {
            for (side, count, share) in SPREAD {
                let mut score = *lent;
                for stored in self.neighbours(reach, lender, side, count)? {
                    score *= share;
                    match lines.iter_mut().find(|line| line.stored.id == stored.id) {
                        Some(line) => line.score += score,
                        None => lines.push(Excerpt { words: opening(&stored.row.body), stored, score }),
                    }
                }
            }
        }
        Ok(())
    }
}

fn best_first(lines: &mut Vec<Excerpt>) {
    order::by(lines, |a, b| b.score.total_cmp(&a.score).then(b.stored.id.cmp(&a.stored.id)));
}

fn substance(words: &str) -> f32 {
    let fullness = (words.len().min(FULL_BYTES) as f32 / FULL_BYTES as f32).sqrt();
    fullness * if words.ends_with(['?', '？']) { QUESTION_WEIGHT } else { 1.0 }
}

fn opening(body: &str) -> String {
    text::clip(&page::veiled(text::head(body, 4000)), NEIGHBOUR_TOKENS)
}
