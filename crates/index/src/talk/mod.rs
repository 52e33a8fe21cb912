//! Reads what people and the agent say: whose words they are, what they signal, and what answers what.

mod answer;
mod own_words;
mod reply;
mod sentence;

pub(crate) use answer::Answer;
pub(crate) use own_words::{own_words, pasted_opening};
pub(crate) use reply::{Passage, Reply};
pub(crate) use sentence::Sentence;
