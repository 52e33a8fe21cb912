//! Buttons under a reply. A press is a command typed by the presser, and so has that person's rights and no more.

use serde::Serialize;

/// The hidden command that carries a [`Press`].
pub(super) const PRESS: &str = "press";
/// Telegram's limit for what a button sends.
const MAX_BYTES: usize = 64;
const LABEL_TOKENS: u32 = 10;

/// One button.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Button {
    /// What it says.
    pub label: String,
    /// What it sends.
    pub command: String,
}

impl Button {
    /// One that sends `/index` and some words, if they fit.
    pub(super) fn typing(label: &str, words: &str) -> Option<Self> {
        let command = format!("/index {words}");
        (command.len() <= MAX_BYTES).then(|| Self { label: text::clip(label, LABEL_TOKENS), command })
    }

    pub(super) fn pressing(label: &str, press: &Press) -> Option<Self> {
        Self::typing(label, &format!("{PRESS} {}", press.words()))
    }
}

/// What a button may ask for that nobody would type. A button outlives what it was made for, and an id may by then
/// name something else, so one that changes anything carries a [`seal`] of what was shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Press<'a> {
    Show { page: usize },
    Lines { page: usize },
    Strike { handle: &'a str, seal: &'a str },
    Undo { handle: &'a str },
    Read { reference: &'a str, offset: usize },
    Forget { seal: &'a str },
    Project { seal: &'a str },
    Slim { seal: &'a str },
    Unslim { number: usize },
}

impl<'a> Press<'a> {
    pub(super) fn parse(words: &'a str) -> Option<Self> {
        Some(match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["show", page] => Self::Show { page: page.parse().ok()? },
            ["lines", page] => Self::Lines { page: page.parse().ok()? },
            ["strike", handle, seal] => Self::Strike { handle, seal },
            ["undo", handle] => Self::Undo { handle },
            ["read", reference, offset] => Self::Read { reference, offset: offset.parse().ok()? },
            ["forget", seal] => Self::Forget { seal },
            ["project", seal] => Self::Project { seal },
            ["slim", seal] => Self::Slim { seal },
            ["unslim", number] => Self::Unslim { number: number.parse().ok()? },
            _ => return None,
        })
    }

    fn words(&self) -> String {
        match self {
            Self::Show { page } => format!("show {page}"),
            Self::Lines { page } => format!("lines {page}"),
            Self::Strike { handle, seal } => format!("strike {handle} {seal}"),
            Self::Undo { handle } => format!("undo {handle}"),
            Self::Read { reference, offset } => format!("read {reference} {offset}"),
            Self::Forget { seal } => format!("forget {seal}"),
            Self::Project { seal } => format!("project {seal}"),
            Self::Slim { seal } => format!("slim {seal}"),
            Self::Unslim { number } => format!("unslim {number}"),
        }
    }
}

/// A short word that stands for a text.
pub(super) fn seal(shown: &str) -> String {
    format!("{:x}", text::hash(shown.as_bytes()) >> 24)
}
