//! What each character adds to a text's tokens, in hundredths of one.
//!
//! The text is cut into runs as the tokenizer's own first pass cuts it, and each run is priced by its kind.
//! The prices are a least-squares fit to prose in ten languages, code, logs and random identifiers.

use std::sync::LazyLock;

const WORD: u16 = 95;
/// A word that follows no space is less often in the vocabulary.
const GLUED_WORD: u16 = 25;
const LETTER_PAST_SIX: u16 = 6;
const INNER_CAPITAL: u16 = 28;
/// A third consonant in a row is the mark of a hash or of base64.
const CLUSTERED_CONSONANT: u16 = 55;
const ACCENTED_LETTER: u16 = 122;
const THREE_DIGITS: u16 = 100;
const LOOSE_SPACE: u16 = 71;
const LINE_BREAKS: u16 = 114;
const EIGHT_LINE_BREAKS: u16 = 100;
const PUNCTUATION: u16 = 91;
/// A lone mark before a word often shares the word's token.
const LEADING_MARK: u16 = 21;
const CONTROL: u16 = 150;
/// No token holds more spaces or marks than this.
const LONGEST_RUN: u8 = 64;

/// The Han characters that o200k has a token for, as a bit set. Any other takes two.
static COMMON_HAN: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut bits = vec![0; 0xa000 / 64];
    for c in include_str!("common-han.txt").chars() {
        bits[c as usize / 64] |= 1 << (c as usize % 64);
    }
    bits
});

/// The classes of character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CharClass {
    Vowel,
    Consonant,
    CapitalVowel,
    CapitalConsonant,
    Accented,
    Digit,
    Break,
    Space,
    Tab,
    Mark,
    Control,
    /// Of a script whose characters are priced one by one.
    Wide,
    /// A byte that is not the first of its character.
    Sequel,
}

use CharClass::*;

impl CharClass {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 13] = [
        Vowel, Consonant, CapitalVowel, CapitalConsonant, Accented, Digit, Break, Space, Tab, Mark, Control, Wide,
        Sequel,
    ];

    /// That of a character which starts with this byte of UTF-8.
    pub(super) const fn of_byte(byte: u8) -> Self {
        match byte {
            b'a' | b'e' | b'i' | b'o' | b'u' | b'y' => Vowel,
            b'A' | b'E' | b'I' | b'O' | b'U' | b'Y' => CapitalVowel,
            b'a'..=b'z' => Consonant,
            b'A'..=b'Z' => CapitalConsonant,
            b'0'..=b'9' => Digit,
            b'\n' | b'\r' => Break,
            b' ' => Space,
            b'\t' => Tab,
            0x80..=0xbf => Sequel,
            0xc3..=0xc8 => Accented,
            0xc0.. => Wide,
            _ if byte.is_ascii_punctuation() => Mark,
            _ => Control,
        }
    }
}

/// What a character beyond ASCII costs wherever it stands.
pub(super) fn of_wide(c: char) -> u16 {
    match c {
        ..='\u{7f}' => 0,
        '\u{c0}'..='\u{24f}' => ACCENTED_LETTER,
        '\u{4e00}'..='\u{9fff}' if COMMON_HAN[c as usize / 64] >> (c as usize % 64) & 1 == 1 => 82,
        '\u{4e00}'..='\u{9fff}' => 200,
        '\u{3040}'..='\u{30ff}' => 68,
        '\u{ac00}'..='\u{d7af}' => 75,
        '\u{400}'..='\u{52f}' => 31,
        '\u{370}'..='\u{fff}' => 42,
        '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffff}' => 100,
        '\u{1f000}'..='\u{1ffff}' => 240,
        '\u{3400}'..='\u{4dbf}' => 300,
        '\u{10000}'.. => 400,
        _ => 150,
    }
}

/// As much of the run in progress as later prices depend on. Counts stop or go round, so the states are few.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Run {
    Word { letters: u8, consonants: u8, is_all_capitals: bool },
    Digits(u8),
    Breaks(u8),
    Spaces { length: u8, is_lone: bool, ends_in_tab: bool },
    Marks { length: u8, changes: u8, may_lead: bool },
    Other { is_blank: bool },
}

impl Run {
    pub(super) const START: Self = Self::Other { is_blank: true };

    /// The run after one more character, and the character's price.
    pub(super) fn then(self, class: CharClass, is_repeat: bool) -> (Self, u16) {
        match (self, class) {
            (_, Sequel) => (self, 0),
            (_, Vowel | Consonant | CapitalVowel | CapitalConsonant | Accented) => self.then_letter(class),
            (Self::Digits(count @ ..3), Digit) => (Self::Digits(count + 1), 0),
            (Self::Spaces { .. }, Digit) => (Self::Digits(1), LOOSE_SPACE + THREE_DIGITS),
            (_, Digit) => (Self::Digits(1), THREE_DIGITS),
            (Self::Breaks(7), Break) => (Self::Breaks(0), EIGHT_LINE_BREAKS),
            (Self::Breaks(count), Break) => (Self::Breaks(count + 1), 0),
            (Self::Marks { .. }, Break) => (Self::Breaks(1), 0),
            (_, Break) => (Self::Breaks(1), LINE_BREAKS),
            (Self::Spaces { length, is_lone, .. }, Space | Tab) => {
                let length = (length + 1) % LONGEST_RUN;
                let run = Self::Spaces { length, is_lone: false, ends_in_tab: class == Tab };
                (run, price_if(is_lone || length == 0, LOOSE_SPACE))
            }
            (_, Space | Tab) => (Self::Spaces { length: 1, is_lone: true, ends_in_tab: class == Tab }, 0),
            (Self::Marks { length, changes, .. }, Mark) => {
                let (length, changes) = ((length + 1) % LONGEST_RUN, changes + u8::from(!is_repeat));
                let price = price_if(length == 0, PUNCTUATION) + price_if(changes == 4, PUNCTUATION);
                (Self::Marks { length, changes: changes % 4, may_lead: false }, price)
            }
            (_, Mark) => {
                let may_lead = !matches!(self, Self::Spaces { ends_in_tab: false, .. });
                (Self::Marks { length: 1, changes: 0, may_lead }, PUNCTUATION)
            }
            (_, Control) => (Self::Other { is_blank: false }, CONTROL),
            (_, Wide) => (Self::Other { is_blank: false }, 0),
        }
    }

    /// A capital after a small letter starts a new word.
    fn then_letter(self, class: CharClass) -> (Self, u16) {
        let is_capital = matches!(class, CapitalVowel | CapitalConsonant);
        let (letters, consonants, price) = match self {
            Self::Word { letters, consonants, is_all_capitals } if is_all_capitals || !is_capital => {
                (letters, consonants, price_if(is_capital, INNER_CAPITAL))
            }
            Self::Spaces { .. } | Self::Breaks(_) | Self::Other { is_blank: true } => (0, 0, WORD),
            Self::Marks { may_lead: true, .. } if class != Accented => {
                (0, 0, WORD + GLUED_WORD + LEADING_MARK - PUNCTUATION)
            }
            _ => (0, 0, WORD + GLUED_WORD),
        };
        let consonants = if matches!(class, Consonant | CapitalConsonant) { consonants + 1 } else { 0 };
        let word = Self::Word {
            letters: (letters + 1).min(6),
            consonants: consonants.min(2),
            is_all_capitals: is_capital,
        };
        (
            word,
            price + price_if(letters == 6, LETTER_PAST_SIX) + price_if(consonants == 3, CLUSTERED_CONSONANT),
        )
    }
}

fn price_if(holds: bool, price: u16) -> u16 {
    if holds { price } else { 0 }
}
