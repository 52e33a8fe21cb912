//! What the phrases of a chat signal, in one table for each language.
//!
//! A table is a text file of lists, each under a heading in square brackets. A heading with a capital names a
//! [`Cue`], and its phrases are written as [`phrases`](crate::phrases) describes. Where phrases overlap, a longer
//! one hides those inside it, so "no idea" is not also "no". The other lists hold words, parted by spaces:
//!
//! | Heading | Words that |
//! |---|---|
//! | `stop words` | say nothing of the subject. They also identify the language |
//! | `fillers` | may stand before the real start of a clause, as in "ok, and please don't" |
//! | `narration` | after "never" or "don't", show that it tells and does not order: "never worked". `*` starts an ending |
//! | `commands` | give an order in spite of such an ending: "never exceed" |

mod cue;
mod table;

use std::cmp::Ordering;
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

const TABLES: [(Option<Language>, LanguageTable); 3] = [
    (Some(Language::English), LanguageTable(include_str!("en.txt"))),
    (Some(Language::Portuguese), LanguageTable(include_str!("pt.txt"))),
    (None, LanguageTable(include_str!("zh.txt"))),
];

/// Each stop word, with the language that alone has it.
static STOP_WORDS: LazyLock<FxHashMap<&str, Option<Language>>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for (language, table) in TABLES {
        for word in table.words("stop words") {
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

/// Whether a text seems to be in a language that has a table: a fair share of its words are stop words.
pub fn has_table(text: &str) -> bool {
    let words = normalize(text);
    let words: Vec<&str> = words.split_whitespace().filter(|word| *word != "|").collect();
    3 * words.iter().filter(|word| is_stop_word(word)).count() >= words.len()
}

impl Language {
    /// The language of a text, or `self` if the text is too short to tell.
    pub fn detect(self, text: &str) -> Self {
        Self::shown_by(text).unwrap_or(self)
    }

    /// The language that has the most of a text's stop words to itself, if one has.
    pub fn shown_by(text: &str) -> Option<Self> {
        let words = normalize(crate::head(text, 600));
        let owners: Vec<Self> =
            words.split_ascii_whitespace().filter_map(|word| *STOP_WORDS.get(word)?).collect();
        let votes = |language| owners.iter().filter(|owner| **owner == language).count();
        match votes(Self::English).cmp(&votes(Self::Portuguese)) {
            Ordering::Greater => Some(Self::English),
            Ordering::Less => Some(Self::Portuguese),
            Ordering::Equal => None,
        }
    }

    /// The cues in a sentence.
    pub fn cues(self, sentence: &str) -> Cues {
        let reader = self.reader();
        let words = normalize(crate::head(sentence, SENTENCE_BYTES));
        let mut hits = reader.phrases.find_normalized(&words);
        hits.retain(|hit| {
            let next = || words[hit.span.end..].split_whitespace().next().unwrap_or_default();
            !(hit.opens_clause
                && matches!(hit.meaning, Cue::Standing | Cue::Forbid)
                && reader.narrates(next()))
        });
        let visible = hits.iter().filter(|inner| !hits.iter().any(|outer| hides(outer, inner)));
        visible.map(|hit| hit.meaning).collect()
    }

    /// Whether a text holds the words of any of these cues, wherever they stand. If not, none of its sentences has one.
    pub fn may_signal(self, text: &str, cues: &[Cue]) -> bool {
        self.reader().phrases.meanings(&normalize(text)).any(|cue| cues.contains(&cue))
    }

    /// What a rule is about: its words in order, without those that make it a rule or say which way it goes.
    /// "Always copy Marta" and "from now on, don't copy Marta" have the same.
    pub fn matter(self, rule: &str) -> Vec<String> {
        let reader = self.reader();
        let mut words = normalize(crate::head(rule, SENTENCE_BYTES));
        for hit in reader.phrases.find_normalized(&words) {
            if hit.opens_clause && hit.meaning == Cue::Forbid
                || matches!(hit.meaning, Cue::Standing | Cue::Reverse)
            {
                words.replace_range(hit.span.clone(), &" ".repeat(hit.span.len()));
            }
        }
        let counts = |word: &&str| *word != "|" && !reader.phrases.is_filler(word);
        words.split_whitespace().filter(counts).map(str::to_owned).collect()
    }

    fn reader(self) -> &'static CueReader {
        static ENGLISH: LazyLock<CueReader> = LazyLock::new(|| CueReader::new(Language::English));
        static PORTUGUESE: LazyLock<CueReader> = LazyLock::new(|| CueReader::new(Language::Portuguese));
        match self {
            Self::English => &ENGLISH,
            Self::Portuguese => &PORTUGUESE,
        }
    }
}

/// The tables that are in force for one language, ready for use.
struct CueReader {
    phrases: PhraseMatcher<Cue>,
    narration: Vec<&'static str>,
    commands: Vec<&'static str>,
}

impl CueReader {
    #[cold]
    fn new(language: Language) -> Self {
        let in_force = TABLES.iter().filter(|(owner, _)| owner.is_none_or(|owner| owner == language));
        let words = |heading| in_force.clone().flat_map(move |(_, table)| table.words(heading));
        let phrases: Vec<_> = in_force.clone().flat_map(|(_, table)| table.phrases()).collect();
        Self {
            phrases: PhraseMatcher::new(&phrases).with_fillers(words("fillers")),
            narration: words("narration").collect(),
            commands: words("commands").collect(),
        }
    }

    fn narrates(&self, word: &str) -> bool {
        let fits =
            |listed: &&str| listed.strip_prefix('*').map_or(*listed == word, |ending| word.ends_with(ending));
        self.narration.iter().any(fits) && !self.commands.contains(&word)
    }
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
    }

    #[test]
    fn narration_gives_no_order() {
        for told in
            ["never worked for me", "always fails on Mondays", "never had that", "the timer never fires"]
        {
            assert!(!Language::English.cues(told).has(Cue::Standing), "{told}");
        }
        assert!(Language::English.cues("never exceed the budget").has(Cue::Standing));
        assert!(!Language::Portuguese.cues("nunca funcionou").has(Cue::Standing));
    }

    #[test]
    fn a_rule_and_its_opposite_have_one_matter() {
        let matter = |rule| Language::English.matter(rule);
        assert_eq!(matter("Always copy Marta."), matter("From now on, please don't copy Marta"));
        assert_ne!(matter("Never call before noon"), matter("Never call after noon"));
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
