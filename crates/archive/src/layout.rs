//! Lays evidence out for a model, with few words around it.

use text::{order, tokens};
use transcript::calendar;

use crate::{Excerpt, Reach, StoredRow};

/// Excerpts stand in the order said, under their day and their chat.
pub struct Layout<'a> {
    /// The asker's key.
    pub own_session: &'a str,
    /// What the asker may read.
    pub reach: &'a Reach,
    /// How far the asker's days are ahead of UTC.
    pub utc_offset_ms: i64,
}

impl Layout<'_> {
    /// The best excerpts in a first part of so many tokens, the next best in a second, and so on. Each line starts with
    /// a line break.
    pub fn render(&self, excerpts: &[Excerpt], part_tokens: &[u32]) -> String {
        let (mut lines, mut text) = (excerpts.iter().peekable(), String::new());
        for mut room in part_tokens.iter().copied() {
            let mut groups: Vec<(String, Vec<&Excerpt>)> = Vec::new();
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

    fn line(&self, Excerpt { stored, words, .. }: &Excerpt) -> String {
        format!("\n{} {}: {words}", stored.name_for(self.own_session), stored.row.source)
    }
}
