//! Korean: the strongest words for rules and preferences.

use super::sign::Sign::*;
use super::sign::SignTable;

pub(super) const TABLE: SignTable = &[
    (Rule, "절대, 반드시, ^항상, *금지, *하지 마*, 말 것, 허락 없이, 묻지 않고"),
    (RuleHeading, "규칙, 선호*, 취향"),
    (OwnPreference, "앞으로는"),
    (Preference, "선호*, 싫어*"),
];
