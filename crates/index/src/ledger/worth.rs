//! How much an item matters when it is new. This only orders what a budget keeps: it puts no label on anything.

/// Spent or incidental: a question that was answered, a file that was read.
pub(crate) const MINOR: u32 = 16;
/// Most of what is said and done.
pub(crate) const USUAL: u32 = 32;
/// What an agent taking over is likely to need. From here up an item outlasts its session.
pub(crate) const HIGH: u32 = 52;
/// What it would go wrong without.
pub(crate) const VITAL: u32 = 85;
