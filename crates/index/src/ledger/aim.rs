//! The work in hand.

use serde::{Deserialize, Serialize};

use super::Item;

/// The request that is the goal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// Its words. Their `turn` is the last exchange that spoke of it.
    pub(crate) request: Item,
    pub(crate) footing: Footing,
    /// Whether the agent has answered it and named nothing as left to do.
    pub(crate) is_delivered: bool,
}

/// Why a request is the goal, which says what it takes to displace it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Footing {
    /// It is the latest that led to work. The next one displaces it.
    Latest,
    /// It opened the conversation. Errands come and go beside it.
    Opening,
    /// The agent set it with the host's goal tool, and will end it there.
    Declared,
    /// It is from before a reset, and stands until anything else is asked for.
    Inherited,
}
