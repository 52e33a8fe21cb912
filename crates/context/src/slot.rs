//! A history as the model is to see it, told in terms of the host's own messages, which are never copied.

use serde::Serialize;
use serde_json::Value;

/// One message of an assembled history, or all that remain.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Slot {
    /// A summary message, marked as `slimmed`.
    Summary {
        /// Its text.
        text: String,
        /// Its timestamp.
        time: i64,
    },
    /// A message in the user's role that quotes the archive, marked as a `reminder`.
    Reminder {
        /// Its text.
        text: String,
        /// Its timestamp.
        time: i64,
    },
    /// The host's message, as it is.
    Keep {
        /// Its position among the host's.
        index: usize,
    },
    /// All the host's messages from here on, as they are.
    Rest {
        /// The position of the first.
        index: usize,
    },
    /// The host's message with other content.
    Rewrite {
        /// Its position among the host's.
        index: usize,
        /// The new content.
        content: Vec<Piece>,
    },
}

impl Slot {
    /// A slot for each message that is shown of so many, given the slots if there are any.
    pub fn each(slots: Option<&[Self]>, messages: usize) -> Vec<Self> {
        let (first, rest) = match slots {
            Some([first @ .., Self::Rest { index }]) => (first, *index),
            Some(all) => (all, messages),
            None => (&[][..], 0),
        };
        first.iter().cloned().chain((rest..messages).map(|index| Self::Keep { index })).collect()
    }
}

/// One block of a rewritten message.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Piece {
    /// A new text block.
    Text {
        /// Its text.
        text: String,
    },
    /// One of the message's own blocks.
    Block {
        /// Its position in the message.
        index: usize,
        /// Other arguments, if it is a tool call whose own are too big.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        arguments: Option<Value>,
    },
}

/// Messages as the model is shown them.
#[derive(Debug, Default)]
pub(crate) struct View {
    pub(crate) slots: Vec<Slot>,
    pub(crate) tokens: u32,
}

impl View {
    pub(crate) fn push(&mut self, slot: Slot, tokens: u32) {
        self.slots.push(slot);
        self.tokens += tokens;
    }
}

impl FromIterator<View> for View {
    fn from_iter<I: IntoIterator<Item = View>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut all, mut part| {
            all.slots.append(&mut part.slots);
            Self { tokens: all.tokens + part.tokens, ..all }
        })
    }
}
