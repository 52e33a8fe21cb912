//! What the phrases of a chat signal, in one table for each language.
//!
//! The tables are written as [`phrases`](crate::phrases) describes. Where phrases overlap, a longer one hides
//! those inside it, so "not done" is not also "done".

mod cue;
mod en;
mod pt;
mod table;
mod zh;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::cue::{Cue, Cues};
use self::table::LanguageTable;
use crate::phrases::{PhraseHit, PhraseMatcher, normalize};

/// A sentence is searched this far, since every match is compared with every other.
const SENTENCE_BYTES: usize = 1500;

/// The table in force for Latin script, where one word can mean different things ("no", "so"). The Chinese
/// table is always in force beside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// English, and any language without a table.
    #[default]
    English,
    /// Portuguese.
    Portuguese,
}

const TABLES: [(Option<Language>, &LanguageTable); 3] =
    [(Some(Language::English), &en::TABLE), (Some(Language::Portuguese), &pt::TABLE), (None, &zh::TABLE)];

/// Each stop word, with the language that alone has it.
static STOP_WORDS: LazyLock<FxHashMap<&str, Option<Language>>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for (language, table) in TABLES {
        for word in table.stop_words.split_whitespace() {
            words
                .entry(word)
                .and_modify(|owner| *owner = language.filter(|_| *owner == language))
                .or_insert(language);
        }
    }
    words
});

/// Whether a folded word says nothing of the subject in some language.
pub(crate) fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains_key(word)
}

impl Language {
    /// The language of a text, or `self` if the text is too short to tell.
    pub fn detect(self, text: &str) -> Self {
        let words = normalize(crate::head(text, 600));
        let votes =
            |language| words.split(' ').filter(|word| STOP_WORDS.get(word) == Some(&Some(language))).count();
        let candidates = TABLES.iter().filter_map(|(language, _)| *language);
        candidates.max_by_key(|&language| 2 * votes(language) + usize::from(language == self)).unwrap_or(self)
    }

    /// The cues in a sentence.
    pub fn cues(self, sentence: &str) -> Cues {
        static ENGLISH: LazyLock<PhraseMatcher<Cue>> = LazyLock::new(|| matcher(Language::English));
        static PORTUGUESE: LazyLock<PhraseMatcher<Cue>> = LazyLock::new(|| matcher(Language::Portuguese));
        let matcher = match self {
            Self::English => &ENGLISH,
            Self::Portuguese => &PORTUGUESE,
        };
        let hits = matcher.find(crate::head(sentence, SENTENCE_BYTES));
        let visible = hits.iter().filter(|inner| !hits.iter().any(|outer| hides(outer, inner)));
        visible.map(|hit| hit.meaning).collect()
    }
}

fn matcher(language: Language) -> PhraseMatcher<Cue> {
    let tables = TABLES.iter().filter(|(owner, _)| owner.is_none_or(|owner| owner == language));
    let fillers = tables.clone().flat_map(|(_, table)| table.fillers.split_whitespace());
    PhraseMatcher::new(tables.flat_map(|(_, table)| table.phrases)).with_fillers(fillers)
}

fn hides(outer: &PhraseHit<Cue>, inner: &PhraseHit<Cue>) -> bool {
    outer.surrounds(inner) && outer.meaning.can_hide(inner.meaning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_starts_after_its_fillers() {
        assert!(Language::English.cues("ok and please DON'T push").has(Cue::Forbid));
        assert!(Language::Portuguese.cues("ah, e nao apaga nada").has(Cue::Forbid));
        assert!(Language::English.cues("好 别动备份").has(Cue::Forbid));
    }

    #[test]
    fn a_longer_phrase_hides_those_inside_it() {
        assert!(!Language::English.cues("dont worry").has(Cue::Forbid));
        assert!(!Language::English.cues("这个特别好").has(Cue::Forbid));
        assert!(!Language::English.cues("It is not done").has(Cue::Done));
    }

    #[test]
    fn an_agents_phrase_hides_none_of_a_persons() {
        assert!(Language::English.cues("from now on, be brief").has(Cue::Standing));
    }

    #[test]
    fn a_short_message_keeps_the_language_of_the_chat() {
        assert_eq!(Language::Portuguese.detect("ok"), Language::Portuguese);
        assert_eq!(Language::English.detect("manda isso pra ela"), Language::Portuguese);
        assert_eq!(Language::Portuguese.detect("send it to the team"), Language::English);
    }
}
