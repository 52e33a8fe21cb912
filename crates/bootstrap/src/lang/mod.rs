//! The words that mark rules, identity and topics, in one table a language.
//!
//! The tables are written as [`text::phrases`] describes. Every table is tried on every text, since people mix
//! languages in one file.

mod de;
mod en;
mod es;
mod fr;
mod it;
mod ja;
mod ko;
mod pt;
mod ru;
mod sign;
mod zh;

use std::sync::LazyLock;

use text::phrases::{PhraseHit, PhraseMatcher};

pub(crate) use self::sign::Sign;
use self::sign::SignTable;
use crate::strings::is_stop;

const TABLES: [SignTable; 10] = [
    en::TABLE,
    pt::TABLE,
    zh::TABLE,
    es::TABLE,
    ru::TABLE,
    de::TABLE,
    fr::TABLE,
    it::TABLE,
    ja::TABLE,
    ko::TABLE,
];

/// Beside the end of a sentence, only these part two clauses. Any other mark is likely to be markup.
const CLAUSE_MARKS: &str = ":;,()|—–→：；，";

static MATCHER: LazyLock<PhraseMatcher<Sign>> =
    LazyLock::new(|| PhraseMatcher::new(TABLES.into_iter().flatten()));

/// The signs in a text.
pub(crate) struct Signs(Vec<PhraseHit<Sign>>);

impl Signs {
    pub(crate) fn of(markdown: &str) -> Self {
        Self(MATCHER.find(&prose(markdown)))
    }

    pub(crate) fn have(&self, sign: Sign) -> bool {
        self.count(sign) > 0
    }

    pub(crate) fn open_with(&self, sign: Sign) -> bool {
        self.0.iter().any(|hit| hit.meaning == sign && hit.is_in_first_clause)
    }

    /// Whether more phrases sound like a rule than are explained away.
    pub(crate) fn state_a_rule(&self) -> bool {
        self.count(Sign::Rule) > self.count(Sign::NotARule)
    }

    fn count(&self, sign: Sign) -> usize {
        self.0.iter().filter(|hit| hit.meaning == sign).count()
    }
}

/// The text on one line, without code or markup.
fn prose(markdown: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || is_stop(c) || CLAUSE_MARKS.contains(c) || "'’".contains(c);
    let outside_code = markdown.split('`').step_by(2).flat_map(|piece| piece.chars().chain([' ']));
    outside_code.map(|c| if is_kept(c) { c } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use super::Signs;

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
            "Lösche niemals die Sicherungen.",
            "Ne jamais envoyer de courriel le soir.",
            "È vietato condividere le chiavi.",
            "本番のデータは絶対に消さないこと。",
            "절대 파일을 삭제하지 마세요.",
        ] {
            assert!(Signs::of(text).state_a_rule(), "{text}");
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
            "Não sei onde fica.",
            "The printers\ndon't support duplex.",
        ] {
            assert!(!Signs::of(text).state_a_rule(), "{text}");
        }
    }
}
