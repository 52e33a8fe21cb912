//! Reads what people and the agent say: whose words they are, what they signal, and what answers what.

mod answer;
mod pastes;
pub(crate) mod prompt;
mod reply;
mod sentence;

pub(crate) use answer::{Answer, name_of};
pub(crate) use reply::{Passage, Reply};
pub(crate) use sentence::Sentence;
