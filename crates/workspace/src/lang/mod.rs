//! The words that mark rules, identity and topics, in one table a language.
//!
//! A list holds phrases parted by `, `, in lower case and without apostrophes. A phrase matches whole words.
//! With `^` before it, it must open a clause; with `*` after it, its last word may go on. Every table is tried
//! on every text, since people mix languages in one file.

mod en;
mod es;
mod pt;
mod ru;
mod zh;

use crate::text::{is_stop, is_unspaced};

const TABLES: [&Table; 5] = [&en::TABLE, &pt::TABLE, &zh::TABLE, &es::TABLE, &ru::TABLE];

/// Stands between clauses in [`Words`].
const BREAK: char = '.';

pub(crate) struct Table {
    /// Makes a sentence a hard rule or a matter of safety.
    pub(crate) rule: &'static str,
    /// Holds one of those phrases and gives no order.
    not_a_rule: &'static str,
    /// Says who the agent or its owner is.
    pub(crate) identity: &'static str,
    /// In a heading or a lead-in, makes all under it rules.
    pub(crate) rule_heading: &'static str,
    /// In a heading, makes all under it identity.
    pub(crate) identity_heading: &'static str,
    /// In a heading, gives its section a topic, as do the rest.
    pub(crate) projects: &'static str,
    pub(crate) lessons: &'static str,
    pub(crate) people: &'static str,
    pub(crate) tools: &'static str,
    pub(crate) voice: &'static str,
    pub(crate) log: &'static str,
}

/// Picks one list from a table.
pub(crate) type List = fn(&Table) -> &'static str;

/// Prose in lower case, with a space between words, a stop between clauses, and no code.
pub(crate) struct Words(String);

impl Words {
    pub(crate) fn new(markdown: &str) -> Self {
        let mut words = String::from(BREAK);
        let prose = markdown.split('`').step_by(2).flat_map(|piece| piece.chars().chain([' ']));
        for c in prose.filter(|c| !matches!(c, '\'' | '’')) {
            if c.is_alphanumeric() {
                words.extend(c.to_lowercase());
            } else if is_stop(c) || ":;,()|—–→：；，".contains(c) {
                words.truncate(words.trim_end().len());
                words.push(BREAK);
            } else if !words.ends_with([' ', BREAK]) {
                words.push(' ');
            }
        }
        Self(words)
    }

    /// Whether a phrase of this list, in any language, is among the words.
    pub(crate) fn has(&self, list: List) -> bool {
        self.phrases(list).any(|phrase| self.count(phrase) > 0)
    }

    /// Whether a phrase of this list is in the first clause.
    pub(crate) fn open_with(mut self, list: List) -> bool {
        let end = self.0.match_indices(BREAK).nth(1).map_or(self.0.len(), |(at, _)| at);
        self.0.truncate(end);
        self.has(list)
    }

    /// Whether more phrases sound like a rule than are explained away.
    pub(crate) fn state_a_rule(&self) -> bool {
        let count = |list: List| self.phrases(list).map(|phrase| self.count(phrase)).sum::<usize>();
        let cues = count(|table| table.rule);
        cues > 0 && cues > count(|table| table.not_a_rule)
    }

    fn phrases(&self, list: List) -> impl Iterator<Item = &'static str> {
        let is_ascii = self.0.is_ascii();
        TABLES
            .into_iter()
            .flat_map(move |table| list(table).split(", "))
            .filter(move |phrase| !phrase.is_empty() && (!is_ascii || phrase.is_ascii()))
    }

    fn count(&self, phrase: &str) -> usize {
        let core = phrase.trim_start_matches('^').trim_end_matches('*');
        if !self.0.contains(core) {
            return 0;
        }
        let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c) && !core.starts_with(is_unspaced);
        let stands_alone = |&(at, _): &(usize, &str)| {
            let (before, after) = (&self.0[..at], &self.0[at + core.len()..]);
            let opens =
                if phrase.starts_with('^') { before.ends_with(BREAK) } else { !before.ends_with(is_letter) };
            opens && (phrase.ends_with('*') || !after.starts_with(is_letter))
        };
        self.0.match_indices(core).filter(stands_alone).count()
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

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
            assert!(Words::new(text).state_a_rule(), "{text}");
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
            assert!(!Words::new(text).state_a_rule(), "{text}");
        }
    }
}
