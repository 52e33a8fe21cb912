//! Reads what people and the agent say: whose words they are, what they signal, and what answers what.

mod answer;
mod hindsight;
mod offer;
mod pastes;
pub mod prompt;
mod reply;
mod retraction;
mod sentence;
mod stretch;

pub use answer::{Answer, name_of};
pub use hindsight::{Hindsight, hindsight, names};
pub use offer::Offer;
pub use reply::{Passage, Reply};
pub use retraction::{Retraction, Undoing, lifts, replaces};
pub use sentence::Sentence;
pub use stretch::{Authorship, Stretch};
