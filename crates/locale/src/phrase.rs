//! A text that is yet to be put into a language.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::Locale;

/// Makes a [`Phrase`] as `format!` makes a text. Each `{name}` must be given: as `name`, or as `name = value`.
#[macro_export]
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // It is never made, and has the compiler check the names.
        let _ = || format!(concat!($english) $(, $name = "")*);
        $crate::Phrase::new($english, &[$((stringify!($name), &$crate::phrase!(@value $name $($value)?))),*])
    }};
}

/// A [`phrase!`] in a language, which comes first.
#[macro_export]
macro_rules! say {
    ($locale:expr, $($phrase:tt)+) => { $crate::phrase!($($phrase)+).say($locale) };
}

/// An English text with names in braces, and what stands for each. It is displayed in English.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    english: String,
    values: Vec<[String; 2]>,
}

impl Phrase {
    /// For the macros.
    pub fn new(english: &str, values: &[(&str, &dyn Display)]) -> Self {
        let values = values.iter().map(|(name, value)| [(*name).to_owned(), value.to_string()]).collect();
        Self { english: english.to_owned(), values }
    }

    /// The text in a language. The values stay as they are.
    pub fn say(&self, locale: Locale) -> String {
        let value =
            |name: &str| self.values.iter().find(|[known, _]| known == name).map_or("", |[_, value]| value);
        let pieces = locale.translate(&self.english).split(['{', '}']).enumerate();
        pieces.map(|(place, piece)| if place % 2 == 0 { piece } else { value(piece) }).collect()
    }
}

impl Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.say(Locale::English))
    }
}

#[cfg(test)]
mod tests {
    use crate::Locale;

    #[test]
    fn a_value_is_never_read_as_a_name_or_translated() {
        let said = say!(Locale::Portuguese, "Pinned as {id}: {text}", id = "{text}", text = "Rules");
        assert_eq!(said, "Fixado como {text}: Rules");
    }
}
