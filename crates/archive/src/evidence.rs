//! What the agent is shown for a question: the exchanges that match it, with few words around them.
//!
//! The message that holds an answer often has none of the question's words ("about 400", "Thursday then"), while one just
//! before it does. So a match lends part of its score to its neighbours.

use std::ops::Range;

use ports::Result;
use text::{order, tokens};
use transcript::calendar;

use crate::page::{self, PAST};
use crate::query::Side;
use crate::rank::{self, ASIDE_WEIGHT, NOTHING};
use crate::{Archive, Reach, Row, StoredRow, row};

/// How many of the best matches have their neighbours looked up.
const LENDERS: usize = 16;
/// How far a score reaches on each side, and the share of it that is left after each step. An answer follows its cue.
const SPREAD: [(Side, usize, f32); 2] = [(Side::Before, 3, 0.5), (Side::After, 6, 0.75)];
/// How much of a message is shown that has no match of its own.
const NEIGHBOUR_TOKENS: u32 = 70;
/// People misremember when something was said, so the time that a question names only counts in its favour.
const TIMELY_WEIGHT: f32 = 2.5;
/// The best evidence comes in a first part of this size, and the next best in a second.
const PART_TOKENS: [u32; 2] = [570, 430];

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
    /// When they must have been written.
    pub times: Range<i64>,
    /// When they probably were.
    pub likely_times: Option<Range<i64>>,
    /// How far the asker's days are ahead of UTC.
    pub utc_offset_ms: i64,
}

struct Line {
    stored: StoredRow,
    words: String,
    score: f32,
}

impl Archive<'_> {
    /// The evidence for a question, best first.
    pub fn evidence(&self, reach: &Reach, question: &Question) -> Result<String> {
        let mut lines = self.matches(reach, question)?;
        self.spread(reach, &mut lines)?;
        lines.retain(|Line { stored: StoredRow { row, .. }, .. }| {
            question.times.contains(&row.time)
                && question.speaker.is_none_or(|speaker| speaker == Speaker::of(row))
        });
        for Line { stored, score, .. } in &mut lines {
            let is_timely =
                question.likely_times.as_ref().is_some_and(|times| times.contains(&stored.row.time));
            *score *= if is_timely { TIMELY_WEIGHT } else { 1.0 }
                * if reach.is_aside(stored) { ASIDE_WEIGHT } else { 1.0 };
        }
        best_first(&mut lines);
        let page = Layout { own_session: self.session, reach, utc_offset_ms: question.utc_offset_ms };
        Ok(if lines.is_empty() { NOTHING.to_owned() } else { page.render(&lines) })
    }

    fn matches(&self, reach: &Reach, question: &Question) -> Result<Vec<Line>> {
        let mut lines: Vec<Line> = Vec::new();
        for times in [&question.times].into_iter().chain(&question.likely_times) {
            for candidate in self.search(reach, &question.terms, times)? {
                let is_new = lines.iter().all(|line| line.stored.id != candidate.stored.id);
                let best = is_new.then(|| rank::best_snippet(&candidate, &question.terms)).flatten();
                lines.extend(best.map(|(score, words)| Line { stored: candidate.stored, words, score }));
            }
        }
        best_first(&mut lines);
        Ok(lines)
    }

    fn spread(&self, reach: &Reach, lines: &mut Vec<Line>) -> Result<()> {
        let talk = lines.iter().filter(|line| !line.stored.row.is_output).take(LENDERS);
        let lenders: Vec<(StoredRow, f32)> = talk.map(|line| (line.stored.clone(), line.score)).collect();
        for (lender, lent) in &lenders {
            for (side, count, share) in SPREAD {
                let mut score = *lent;
                for stored in self.neighbours(reach, lender, side, count)? {
                    score *= share;
                    match lines.iter_mut().find(|line| line.stored.id == stored.id) {
                        Some(line) => line.score += score,
                        None => lines.push(Line { words: opening(&stored.row.body), stored, score }),
                    }
                }
            }
        }
        Ok(())
    }
}

fn best_first(lines: &mut Vec<Line>) {
    order::by(lines, |a, b| b.score.total_cmp(&a.score).then(b.stored.id.cmp(&a.stored.id)));
}

fn opening(body: &str) -> String {
    text::clip(&page::veiled(text::head(body, 4000)), NEIGHBOUR_TOKENS)
}

/// Lines stand in the order said, under their day and their chat.
struct Layout<'a> {
    own_session: &'a str,
    reach: &'a Reach,
    utc_offset_ms: i64,
}

impl Layout<'_> {
    fn render(&self, lines: &[Line]) -> String {
        let is_first =
            |(place, line): &(usize, &Line)| lines[..*place].iter().all(|better| better.words != line.words);
        let mut lines = lines.iter().enumerate().filter(is_first).map(|(_, line)| line).peekable();
        let mut text = PAST.to_owned();
        for mut room in PART_TOKENS {
            let mut groups: Vec<(String, Vec<&Line>)> = Vec::new();
            while let Some(line) = lines.peek() {
                let heading = self.heading(&line.stored);
                let group = groups.iter().position(|(known, _)| *known == heading);
                let cost =
                    tokens::estimate(&self.line(line)) + group.map_or(tokens::estimate(&heading), |_| 0);
                let Some(left) = room.checked_sub(cost).or(groups.is_empty().then_some(0)) else { break };
                match group {
                    Some(group) => groups[group].1.push(line),
                    None => groups.push((heading, vec![line])),
                }
                room = left;
                lines.next();
            }
            // What was said in the chat's own project comes before any other's.
            order::by_key(&mut groups, |(_, lines)| self.reach.is_aside(&lines[0].stored));
            for (heading, mut lines) in groups {
                order::by_key(&mut lines, |line| (line.stored.row.time, line.stored.row.number));
                text.extend([heading].into_iter().chain(lines.into_iter().map(|line| self.line(line))));
            }
        }
        text
    }

    fn heading(&self, stored: &StoredRow) -> String {
        let parts = [
            calendar::day(stored.row.time + self.utc_offset_ms),
            (stored.session != self.own_session).then(|| format!("in {}", stored.session)),
            self.reach.is_aside(stored).then(|| "another project".to_owned()),
        ];
        format!("\n[{}]", parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
    }

    fn line(&self, Line { stored: StoredRow { session, row, .. }, words, .. }: &Line) -> String {
        let number = row.number.filter(|_| session == self.own_session);
        format!(
            "\n{} {}: {words}",
            number.map_or_else(|| row.reference.clone(), |number| format!("m{number}")),
            row.source
        )
    }
}
