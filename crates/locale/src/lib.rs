//! Replies in the owner's language.
//!
//! The English stands in the code, in [`phrase!`] or [`say!`]. Each other language has a JSON file here that maps
//! those texts to its own, and `tests/locales.test.js` checks that none is missing.

mod leaning;
mod phrase;

use std::sync::LazyLock;

use serde_json::Value;

pub use self::leaning::Leaning;
pub use self::phrase::Phrase;

/// A language that replies are given in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Locale {
    /// `en`, also for whoever writes in a language that we lack.
    #[default]
    English,
    /// `pt`.
    Portuguese,
    /// `zh`, in simplified characters.
    Chinese,
}

impl Locale {
    const ALL: [Self; 3] = [Self::English, Self::Portuguese, Self::Chinese];

    /// The one with this two-letter code.
    pub fn named(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|locale| ["en", "pt", "zh"][*locale as usize] == code)
    }

    /// A number that is written as in English, with this language's marks.
    pub fn figure(self, english: &str) -> String {
        match self {
            Self::Portuguese => {
                english.split('.').map(|part| part.replace(',', ".")).collect::<Vec<_>>().join(",")
            }
            Self::English | Self::Chinese => english.to_owned(),
        }
    }

    /// An English text of ours in this language.
    pub fn translate(self, english: &str) -> &str {
        static PORTUGUESE: LazyLock<Value> = LazyLock::new(|| catalogue(include_str!("pt.json")));
        static CHINESE: LazyLock<Value> = LazyLock::new(|| catalogue(include_str!("zh.json")));
        match self {
            Self::English => None,
            Self::Portuguese => PORTUGUESE[english].as_str(),
            Self::Chinese => CHINESE[english].as_str(),
        }
        .unwrap_or(english)
    }
}

fn catalogue(json: &str) -> Value {
    serde_json::from_str(json).expect("a test has read each catalogue")
}
