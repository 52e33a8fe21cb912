//! Texts that the owner had us forget.
//!
//! The host's transcript keeps them, so they must be taken out each time that it is read. What is stored is
//! only each text's length and hash, which a rolling hash can find again.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use text::split;

use crate::{Block, Entry, Kind, Message};

/// What stands in place of a sentence that held a forgotten text.
const GAP: &str = "[forgotten]";
/// The command is stored after it has run, so it is later than its own tombstone.
const COMMAND: &str = "/index forget";
/// A longer sentence is a line of data, of which only the surroundings of the text go.
const SENTENCE_BYTES: usize = 400;
const BASE: u64 = 0x100_0000_01b3;

/// All tombstones, format 1.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Forgotten {
    /// One for each text, oldest first.
    pub tombstones: Vec<Tombstone>,
}

/// One forgotten text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tombstone {
    characters: usize,
    hash: u64,
    /// When it was forgotten. Whoever says it again later means it to be known.
    time: i64,
    /// The hash of the key of the only session that it holds for. Without one, it holds for all the owner's.
    pub session: Option<u64>,
    /// Whether it stands for whole words, however they are spaced. Without this it is found inside a word too.
    #[serde(default)]
    words: bool,
}

fn folded(c: char) -> u64 {
    match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
    .into()
}

/// Whether a word goes on across an offset. Scripts that have no capitals mostly join words or particles, so in them
/// any place may be a word's edge. So is the place after an escape such as `\n`.
fn is_mid_word(text: &str, at: usize) -> bool {
    if let [.., b' ' | b'a'..=b'z', b'a'..=b'z'] = text.as_bytes()[..at]
        && let Some(next) = text.as_bytes().get(at).filter(|next| next.is_ascii())
    {
        return next.is_ascii_alphabetic();
    }
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    let (mut before, after) = (text[..at].chars(), text[at..].chars().next());
    let joins =
        |(a, b): (char, char)| is_letter(a) && is_letter(b) || a.is_ascii_digit() && b.is_ascii_digit();
    before.next_back().zip(after).is_some_and(joins) && before.next_back() != Some('\\')
}

impl Tombstone {
    /// For a text that is forgotten at `time`.
    pub fn new(text: &str, time: i64, session: Option<u64>) -> Self {
        let text = text::one_line(text);
        let hash = text.chars().map(folded).fold(0_u64, |hash, c| hash.wrapping_mul(BASE).wrapping_add(c));
        Self { characters: text.chars().count(), hash, time, session, words: true }
    }

    /// The same for a text that is forgotten at a later time.
    #[must_use]
    pub fn renewed(self, time: i64) -> Self {
        Self { time, ..self }
    }

    /// The same for another session, or for all the owner's.
    #[must_use]
    pub fn with_session(self, session: Option<u64>) -> Self {
        Self { session, ..self }
    }

    /// Whether the two stand for the same text.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.characters, self.hash) == (other.characters, other.hash)
    }
}

/// The byte ranges at which a text holds any of some tombstones.
fn find<'a>(text: &str, tombstones: impl Iterator<Item = &'a Tombstone>) -> Vec<(usize, usize)> {
    let fitting = tombstones.filter(|tombstone| (1..=text.len()).contains(&tombstone.characters));
    let (whole, partial): (Vec<_>, Vec<_>) = fitting.partition(|tombstone| tombstone.words);
    [scan(text, &whole, true), scan(text, &partial, false)].concat()
}

/// One pass serves them all: the hash of a stretch follows from those of all that comes before its two ends.
fn scan(text: &str, tombstones: &[&Tombstone], words: bool) -> Vec<(usize, usize)> {
    let Some(longest) = tombstones.iter().map(|tombstone| tombstone.characters).max() else {
        return Vec::new();
    };
    let sought =
        |&&Tombstone { characters, hash, .. }| (characters, BASE.wrapping_pow(characters as u32), hash);
    let sought: Vec<(usize, u64, u64)> = tombstones.iter().map(sought).collect();
    // For each of the last characters, its offset and the hash before it.
    let mut recent = vec![(0, 0_u64); longest.next_power_of_two()];
    let (mask, mut hash, mut found) = (recent.len() - 1, 0_u64, Vec::new());
    let counts =
        |&(at, c): &(usize, char)| !(words && c.is_whitespace() && text[..at].ends_with(char::is_whitespace));
    for (count, (at, c)) in text.char_indices().filter(counts).enumerate() {
        recent[count & mask] = (at, hash);
        hash = hash.wrapping_mul(BASE).wrapping_add(folded(c));
        let end = at + c.len_utf8();
        if words && (c.is_whitespace() || is_mid_word(text, end)) {
            continue;
        }
        for &(characters, power, sought) in &sought {
            let (start, before) = recent[(count + 1).wrapping_sub(characters) & mask];
            if hash.wrapping_sub(before.wrapping_mul(power)) == sought
                && count + 1 >= characters
                && !(words && is_mid_word(text, start))
            {
                found.push((start, end));
            }
        }
    }
    found
}

impl Forgotten {
    fn find(&self, text: &str, time: Option<i64>) -> Vec<(usize, usize)> {
        let is_command = !self.tombstones.is_empty() && text::has(text, COMMAND);
        let holds = |tombstone: &&Tombstone| is_command || time.is_none_or(|time| time <= tombstone.time);
        find(text, self.tombstones.iter().filter(holds))
    }

    /// The stretches of a text written at `time` that must go: each sentence that holds a forgotten text.
    pub fn passages<'a>(&self, text: &'a str, time: Option<i64>) -> Vec<&'a str> {
        let mut found = self.find(text, time);
        if found.is_empty() {
            return Vec::new();
        }
        text::order::by(&mut found, Ord::cmp);
        let offset = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
        let sentences: Vec<(usize, usize)> = split::sentences(text)
            .into_iter()
            .map(|piece| (offset(piece), offset(piece) + piece.len()))
            .collect();
        let mut spans: Vec<(usize, usize)> = Vec::new();
        for (start, end) in found {
            let around =
                |at: usize| sentences.get(sentences.partition_point(|sentence| sentence.1 <= at)).copied();
            let from = around(start).map_or(start, |sentence| sentence.0.min(start));
            let to = around(end - 1).map_or(end, |sentence| sentence.1.max(end));
            let from = start - text::tail(&text[from..start], SENTENCE_BYTES / 2).len();
            let to = end + text::head(&text[end..to], SENTENCE_BYTES / 2).len();
            match spans.last_mut() {
                Some(last) if from <= last.1 => last.1 = last.1.max(to),
                _ => spans.push((from, to)),
            }
        }
        spans.into_iter().map(|(start, end)| &text[start..end]).collect()
    }

    /// What spares a text from all of them: being later than this time, and without these words.
    pub fn horizon(&self) -> Option<(i64, &'static str)> {
        Some((self.tombstones.iter().map(|tombstone| tombstone.time).max()?, COMMAND))
    }

    /// Whether a text holds one of them, whenever it was written.
    pub fn is_in(&self, text: &str) -> bool {
        !find(text, self.tombstones.iter()).is_empty()
    }

    /// The text without its [`passages`](Self::passages), if it has any.
    pub fn redact(&self, text: &str, time: Option<i64>) -> Option<String> {
        let passages = Some(self.passages(text, time)).filter(|passages| !passages.is_empty())?;
        let (mut redacted, mut copied) = (String::new(), 0);
        for passage in passages {
            let start = passage.as_ptr().addr() - text.as_ptr().addr();
            redacted.extend([&text[copied..start], GAP]);
            copied = start + passage.len();
        }
        Some(redacted + &text[copied..])
    }

    /// An index, or any text of one statement a line, without the lines that hold a forgotten text.
    pub fn without_lines(&self, text: &str, time: Option<i64>) -> String {
        split::lines(text).filter(|line| self.find(line, time).is_empty()).collect()
    }

    /// Redacts every text in a value, and returns whether any changed.
    pub fn redact_value(&self, value: &mut Value, time: Option<i64>) -> bool {
        match value {
            Value::String(text) => self.redact_in_place(text, time),
            Value::Array(items) => {
                items.iter_mut().filter_map(|item| self.redact_value(item, time).then_some(())).count() > 0
            }
            Value::Object(fields) => {
                fields.values_mut().filter_map(|item| self.redact_value(item, time).then_some(())).count() > 0
            }
            _ => false,
        }
    }

    fn redact_in_place(&self, text: &mut String, time: Option<i64>) -> bool {
        self.redact(text, time).map(|redacted| *text = redacted).is_some()
    }

    /// An entry as the ledger may read it.
    pub fn entry<'a>(&self, whole: &'a Entry) -> Cow<'a, Entry> {
        if self.tombstones.is_empty() {
            return Cow::Borrowed(whole);
        }
        let (mut entry, time) = (whole.clone(), whole.time);
        let blank = |text: &mut String| {
            if self.redact_in_place(text, time) {
                *text = text.replace(GAP, "");
            }
        };
        match &mut entry.kind {
            Kind::Message(Message::User(user)) => {
                [&mut user.text].into_iter().chain(&mut user.media).for_each(blank)
            }
            Kind::Message(Message::ToolResult(result)) => blank(&mut result.text),
            Kind::Message(Message::Nested(nested)) => {
                blank(&mut nested.result.text);
                self.redact_value(&mut nested.call.arguments, time);
            }
            Kind::Message(Message::Assistant(assistant)) => {
                for block in &mut assistant.blocks {
                    match block {
                        Block::Text(text) => blank(text),
                        Block::Call(call) => drop(self.redact_value(&mut call.arguments, time)),
                        Block::Thinking(_) | Block::Other => {}
                    }
                }
            }
            _ => {}
        }
        entry.is_redacted = entry.kind != whole.kind;
        Cow::Owned(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forgotten(text: &str) -> Forgotten {
        Forgotten { tombstones: vec![Tombstone::new(text, 100, None)] }
    }

    #[test]
    fn the_whole_sentence_goes_in_any_case_and_script() {
        let redacted = forgotten("Salary").redact("Hi. My SALARY is 91k. Bye.", Some(50));
        assert_eq!(redacted.as_deref(), Some("Hi. [forgotten] Bye."));
        assert_eq!(
            forgotten("工资").redact("好。我的工资是九万。走了", None).as_deref(),
            Some("好。[forgotten]走了")
        );
    }

    #[test]
    fn whole_words_are_found_however_they_are_spaced() {
        for text in ["Ann's bike", "(ANN)", "ann_b@example.com", r"one\nAnn", "Ann2", "是Ann的"] {
            assert!(forgotten("Ann").is_in(text), "{text}");
        }
        assert!(!forgotten("Ann").is_in("the channel of Anna and Joann"));
        assert!(!forgotten("4711").is_in("order 147110"));
        assert!(forgotten("Dr  Quorvath").is_in("see Dr \r\n   Quorvath"));
        assert!(forgotten("서울").is_in("서울에서 만나요"));
    }

    #[test]
    fn a_stored_tombstone_for_part_of_a_word_still_holds() {
        let mut stored = serde_json::to_value(forgotten("quorv")).unwrap();
        stored["tombstones"][0].as_object_mut().unwrap().remove("words");
        assert!(serde_json::from_value::<Forgotten>(stored).unwrap().is_in("Dr Quorvath"));
    }

    #[test]
    fn what_is_said_again_later_stays_but_the_command_does_not() {
        assert_eq!(forgotten("salary").redact("salary talks today", Some(200)), None);
        assert_eq!(
            forgotten("salary").redact("/index forget salary confirm", Some(200)).as_deref(),
            Some(GAP)
        );
    }
}
