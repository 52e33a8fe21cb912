//! What the tables' phrases stand for.

use crate::topic::Topic;

/// One language's phrases for each sign.
pub(super) type SignTable = &'static [(Sign, &'static str)];

/// What a phrase is a sign of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    /// A hard rule or a matter of safety.
    Rule,
    /// Words that hold such a phrase and give no order.
    NotARule,
    /// What the owner wants of the agent.
    OwnPreference,
    /// What somebody prefers, who may be the owner.
    Preference,
    /// At the start of a passage, who the agent or its owner is.
    Identity,
    /// In a heading or a lead-in, that all under it is rules or preferences.
    RuleHeading,
    /// In a heading, that all under it is identity.
    IdentityHeading,
    /// In a heading, the section's topic.
    About(Topic),
}
