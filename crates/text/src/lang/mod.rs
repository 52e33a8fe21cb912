//! Everything that is known about human languages: one table each, and the matcher that reads them.
//!
//! A table lists phrases, parted by commas. `^` ties a phrase to the start of a clause, `$` to its end, and
//! `*` stands for the rest of a word. Case, accents and apostrophes are ignored. Where phrases overlap,
//! a longer one hides those inside it, so "not done" is not also "done".

mod cue;
mod en;
mod pt;
mod table;
mod zh;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub use self::cue::{Cue, Cues};
use self::table::Table;
use crate::finder::{Finder, Found};
use crate::{fold, is_unspaced};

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

const TABLES: [(Option<Language>, &Table); 3] =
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
        static ENGLISH: LazyLock<Matcher> = LazyLock::new(|| Matcher::new(Language::English));
        static PORTUGUESE: LazyLock<Matcher> = LazyLock::new(|| Matcher::new(Language::Portuguese));
        match self {
            Self::English => ENGLISH.cues(sentence),
            Self::Portuguese => PORTUGUESE.cues(sentence),
        }
    }
}

struct Matcher {
    finder: Finder,
    phrases: Vec<Phrase>,
    fillers: FxHashSet<&'static str>,
}

struct Phrase {
    cue: Cue,
    opens_clause: bool,
    closes_clause: bool,
}

impl Matcher {
    fn new(language: Language) -> Self {
        let (mut patterns, mut phrases, mut fillers) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (_, table) in TABLES.iter().filter(|(owner, _)| owner.is_none_or(|owner| owner == language)) {
            fillers.extend(table.fillers.split_whitespace());
            for &(cue, list) in table.phrases {
                for phrase in list.split(',').map(str::trim) {
                    let words = normalize(phrase.trim_matches(['^', '$', '*']));
                    let edge = |is_open: bool| if is_open { "" } else { " " };
                    let (start, end) = (edge(phrase.starts_with('*')), edge(phrase.ends_with('*')));
                    patterns.push(format!("{start}{}{end}", words.trim_matches(['|', ' '])));
                    phrases.push(Phrase {
                        cue,
                        opens_clause: phrase.starts_with('^'),
                        closes_clause: phrase.ends_with('$'),
                    });
                }
            }
        }
        Self { finder: Finder::new(&patterns), phrases, fillers }
    }

    fn cues(&self, sentence: &str) -> Cues {
        let words = normalize(crate::head(sentence, SENTENCE_BYTES));
        let phrase = |found: &Found| &self.phrases[found.index];
        let is_placed = |found: &Found| {
            let counts = |word: &&str| !self.fillers.contains(word);
            let opens = || words[..found.span.start].rsplit(' ').find(counts) == Some("|");
            let closes = || words[found.span.end..].split(' ').find(counts) == Some("|");
            (!phrase(found).opens_clause || opens()) && (!phrase(found).closes_clause || closes())
        };
        let found: Vec<Found> = self.finder.find(&words).filter(is_placed).collect();
        let hides = |outer: &Found, inner: &Found| {
            let is_around = outer.span.start <= inner.span.start && inner.span.end <= outer.span.end;
            is_around
                && outer.span.len() > inner.span.len() + 1
                && phrase(outer).cue.can_hide(phrase(inner).cue)
        };
        let visible = found.iter().filter(|inner| !found.iter().any(|outer| hides(outer, inner)));
        visible.map(|found| phrase(found).cue).collect()
    }
}

/// Folded words between spaces, with `|` for each clause boundary. A Chinese character counts as a word.
fn normalize(text: &str) -> String {
    let counts = |c: &char| !matches!(c, '\'' | '’');
    let mut words = String::with_capacity(text.len() + 16) + "| ";
    let (mut chars, mut previous) = (text.chars(), ' ');
    while let Some(c) = chars.find(counts) {
        // Most characters only make a word longer.
        if c.is_ascii_alphanumeric() && previous.is_ascii() {
            words.push(c.to_ascii_lowercase());
            previous = c;
            continue;
        }
        let next = || chars.clone().find(counts).unwrap_or(' ');
        let is_boundary = match c {
            ' ' => is_unspaced(previous) && is_unspaced(next()),
            '.' | ':' | '-' => !(previous.is_ascii_alphanumeric() && next().is_ascii_alphanumeric()),
            _ => !c.is_alphanumeric() && !matches!(c, '_' | '/' | '*' | '`' | '"'),
        };
        if (!c.is_alphanumeric() || is_unspaced(c) || is_unspaced(previous)) && !words.ends_with(' ') {
            words.push(' ');
        }
        if c.is_alphanumeric() {
            words.push(fold(c));
        } else if is_boundary && !words.ends_with("| ") {
            words.push_str("| ");
        }
        previous = c;
    }
    words.truncate(words.trim_end_matches([' ', '|']).len());
    words + " | "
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
