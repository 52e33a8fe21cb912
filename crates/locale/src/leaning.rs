//! Which language somebody writes in.

use serde::{Deserialize, Serialize};
use text::lang::Language;

use crate::Locale;

/// Portuguese shares most of its small words with Spanish, French or Italian, but not these.
const PORTUGUESE_ALONE: &[&str] = &[
    "você", "uma", "um", "com", "em", "meu", "minha", "isso", "obrigado", "obrigada", "pra", "ao", "os",
    "da", "das", "do", "eu", "é", "sim", "tem", "foi", "muito", "hoje", "pode", "agora",
];

/// A score for each language, in which the latest messages count most. One message in another language, or a few
/// that show none, do not turn it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaning([u8; Locale::ALL.len()]);

impl Leaning {
    /// Takes in a message.
    pub fn hear(&mut self, message: &str) {
        if let Some(heard) = language_of(text::head(message, 600)) {
            self.0 = self.0.map(|score| score - score.div_ceil(3));
            self.0[heard as usize] += 60;
        }
    }

    /// Nothing, if no message has shown any.
    pub fn locale(self) -> Option<Locale> {
        let score = |locale: &Locale| self.0[*locale as usize];
        Locale::ALL.into_iter().max_by_key(score).filter(|locale| score(locale) > 0)
    }
}

fn language_of(message: &str) -> Option<Locale> {
    let lower = message.to_lowercase();
    let words =
        || lower.split(|c: char| !c.is_alphabetic() || text::is_unspaced(c)).filter(|word| !word.is_empty());
    let han = message.chars().filter(|c| matches!(c, '\u{4e00}'..='\u{9fff}')).count();
    if han > words().count() {
        let has_kana = message.contains(|c| matches!(c, '\u{3040}'..='\u{30ff}'));
        return (!has_kana).then_some(Locale::Chinese);
    }
    let is_portuguese = || lower.contains(['ã', 'õ']) || words().any(|word| PORTUGUESE_ALONE.contains(&word));
    match Language::shown_by(message)? {
        Language::English => Some(Locale::English),
        Language::Portuguese => is_portuguese().then_some(Locale::Portuguese),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(messages: &[&str]) -> Option<Locale> {
        let mut leaning = Leaning::default();
        messages.iter().for_each(|message| leaning.hear(message));
        leaning.locale()
    }

    #[test]
    fn a_language_is_taken_only_from_a_message_that_shows_it() {
        assert_eq!(after(&["Você pode rever o contrato?"]), Some(Locale::Portuguese));
        assert_eq!(after(&["帮我看看 src/main.rs 的测试"]), Some(Locale::Chinese));
        assert_eq!(after(&["What does the sign 出口 mean?"]), Some(Locale::English));
        for other in ["ok", "¿Puedes revisar el contrato de la casa, por favor?", "契約書を確認してください"]
        {
            assert_eq!(after(&[other]), None, "{other}");
        }
    }

    #[test]
    fn it_turns_with_the_second_message_in_another_language() {
        let (portuguese, english) = ("Não mande isso hoje.", "What is the state of the build?");
        assert_eq!(after(&[portuguese, portuguese, portuguese, english, "ok"]), Some(Locale::Portuguese));
        assert_eq!(after(&[portuguese, portuguese, portuguese, english, english]), Some(Locale::English));
    }
}
