//! How much of the context a message takes.

use crate::entry::{Block, Message, Stop};
use serde_json::Value;
use text::tokens::{Tally, estimate};

/// A provider's framing of a message: its role and delimiters.
pub const FRAME: u32 = 4;
/// The time that the host puts before a user's words.
const ENVELOPE: u32 = 16;
/// Providers charge for an image by its area, not its bytes; this is about what a screenshot costs.
const IMAGE: u32 = 1000;

/// A message's tokens, estimated. One that the model never sees has none.
pub fn of(message: &Message) -> u32 {
    Counter(&mut estimate).message(message)
}

/// The tokens of many messages, whose texts are [tallied](Tally).
#[derive(Default)]
pub struct Sum {
    texts: Tally,
    framing: u32,
}

impl Sum {
    /// Takes in a message.
    pub fn add(&mut self, message: &Message) {
        let mut tally = |text: &str| {
            self.texts.add(text);
            0
        };
        self.framing = self.framing.saturating_add(Counter(&mut tally).message(message));
    }

    /// The tokens of all so far.
    pub fn total(&self) -> u32 {
        self.texts.total().saturating_add(self.framing)
    }
}

/// About how many bytes the host stores for a message, which is what its cap on loading counts. A tool's
/// output is often stored twice, once in its details.
pub fn stored(message: &Message, tokens: u32) -> u64 {
    const RECORD: u64 = 600;
    RECORD
        + match message {
            Message::ToolResult(result) => {
                (2 * result.text.len() + result.images.iter().sum::<usize>()) as u64
            }
            _ => 4 * u64::from(tokens),
        }
}

/// A summary's tokens, with the host's preamble and tags.
pub fn of_summary(text: &str) -> u32 {
    FRAME + 20 + estimate(text)
}

/// The tokens of one block of a response.
pub fn of_block(block: &Block) -> u32 {
    Counter(&mut estimate).block(block)
}

/// The tokens of a value written as JSON.
pub fn of_arguments(value: &Value) -> u32 {
    Counter(&mut estimate).value(value)
}

/// A way to count a text's tokens.
struct Counter<'a>(&'a mut dyn FnMut(&str) -> u32);

impl Counter<'_> {
    fn message(&mut self, message: &Message) -> u32 {
        match message {
            Message::User(user) => FRAME + ENVELOPE + self.0(&user.text),
            Message::Assistant(assistant) if assistant.stop == Stop::Injected => 0,
            Message::Assistant(assistant) => {
                FRAME + assistant.blocks.iter().map(|block| self.block(block)).sum::<u32>()
            }
            Message::ToolResult(result) => FRAME + self.0(&result.text) + IMAGE * result.images.len() as u32,
            Message::Summary(summary) => of_summary(&summary.text),
            Message::Other(text) if !text.is_empty() => FRAME + self.0(text),
            Message::Other(_) | Message::Nested(_) => 0,
        }
    }

    fn block(&mut self, block: &Block) -> u32 {
        match block {
            Block::Text(text) | Block::Thinking(text) => self.0(text),
            Block::Call(call) => FRAME + self.0(&call.name) + self.value(&call.arguments),
            Block::Other => 0,
        }
    }

    fn value(&mut self, value: &Value) -> u32 {
        match value {
            Value::String(text) => 1 + self.0(text),
            Value::Array(items) => 1 + items.iter().map(|item| self.value(item)).sum::<u32>(),
            Value::Object(fields) => {
                1 + fields.iter().map(|(key, value)| self.0(key) + self.value(value)).sum::<u32>()
            }
            _ => 2,
        }
    }
}
