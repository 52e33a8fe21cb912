//! The words that mark rules, identity and topics, in one table a language.
//!
//! A table's list holds phrases parted by `, `, in lower case and without apostrophes. A phrase matches whole words.
//! With `^` before it, it must open a clause; with `*` after it, its last word may go on. Every table is tried
//! on every text, since people mix languages in one file.

mod en;
mod es;
mod pt;
mod ru;
mod sign;
mod zh;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(crate) use self::sign::Cue;
use self::sign::Table;
use crate::text::{is_stop, is_unspaced};

const TABLES: [Table; 5] = [en::TABLE, pt::TABLE, zh::TABLE, es::TABLE, ru::TABLE];

/// Stands between clauses.
const BREAK: char = '.';

struct Phrase {
    cue: Cue,
    words: &'static str,
    opens_clause: bool,
    is_stem: bool,
}

/// Every phrase, by its first two bytes.
static PHRASES: LazyLock<BTreeMap<[u8; 2], Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(cue, list) in TABLES.into_iter().flatten() {
        for entry in list.split(", ") {
            let words = entry.trim_matches(['^', '*']);
            let phrase =
                Phrase { cue, words, opens_clause: entry.starts_with('^'), is_stem: entry.ends_with('*') };
            phrases.entry(key(words)).or_default().push(phrase);
        }
    }
    phrases
});

fn key(text: &str) -> [u8; 2] {
    text.as_bytes().first_chunk().copied().unwrap_or_default()
}

/// The cues in a text, each with the number of its clause.
pub(crate) struct Cues(Vec<(Cue, usize)>);

impl Cues {
    pub(crate) fn of(markdown: &str) -> Self {
        let words = words(markdown);
        let (mut found, mut clause, mut previous) = (Vec::new(), 0, BREAK);
        for (at, c) in words.char_indices() {
            if is_unspaced(c) || !is_letter(previous) {
                let rest = &words[at..];
                let phrases = PHRASES.get(&key(rest)).into_iter().flatten();
                let matches = phrases
                    .filter(|phrase| phrase.starts(rest) && (previous == BREAK || !phrase.opens_clause));
                found.extend(matches.map(|phrase| (phrase.cue, clause)));
            }
            clause += usize::from(c == BREAK);
            previous = c;
        }
        Self(found)
    }

    pub(crate) fn have(&self, cue: Cue) -> bool {
        self.count(cue) > 0
    }

    pub(crate) fn open_with(&self, cue: Cue) -> bool {
        self.0.contains(&(cue, 0))
    }

    /// Whether more phrases sound like a rule than are explained away.
    pub(crate) fn state_a_rule(&self) -> bool {
        self.count(Cue::Rule) > self.count(Cue::NotARule)
    }

    fn count(&self, cue: Cue) -> usize {
        self.0.iter().filter(|&&(found, _)| found == cue).count()
    }
}

impl Phrase {
    fn starts(&self, text: &str) -> bool {
        let may_run_on = self.is_stem || self.words.ends_with(is_unspaced);
        text.strip_prefix(self.words).is_some_and(|rest| may_run_on || !rest.starts_with(is_letter))
    }
}

/// Whether `c` is part of a word that spaces delimit.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// The prose in lower case, with a space between words, a [`BREAK`] between clauses, and no code.
fn words(markdown: &str) -> String {
    let mut words = String::new();
    let prose = markdown.split('`').step_by(2).flat_map(|piece| piece.chars().chain([' ']));
    for c in prose.filter(|c| !matches!(c, '\'' | '’')) {
        if c.is_alphanumeric() {
            words.extend(c.to_lowercase());
        } else if is_stop(c) || ":;,()|—–→：；，".contains(c) {
            words.truncate(words.trim_end().len());
            words.push(BREAK);
        } else if words.ends_with(char::is_alphanumeric) {
            words.push(' ');
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::Cues;

    #[test]
    fn orders_are_rules() {
        for text in [
            "- **Never** push to main.",
            "3. Don’t send mail after ten",
            "In groups, always answer briefly.",
            "It has never failed, but you must check.",
            "Sam is allergic to peanuts.",
            "Nunca apague os backups.",
            "Não envie e-mails sem perguntar.",
            "删除文件前必须先确认。",
            "Está prohibido compartir claves.",
            "Никогда не удаляй файлы.",
        ] {
            assert!(Cues::of(text).state_a_rule(), "{text}");
        }
    }

    #[test]
    fn reports_are_not() {
        for text in [
            "The pump has never failed.",
            "The printers don't support duplex.",
            "Pass `--color never` for plain output.",
            "Nevertheless, the mustard is always in stock.",
            "我们不得不换了一台打印机。",
            "O pedido nunca chegou.",
        ] {
            assert!(!Cues::of(text).state_a_rule(), "{text}");
        }
    }
}
