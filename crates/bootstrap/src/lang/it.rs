//! Italian: the strongest words for rules and preferences.

use super::sign::Sign::*;
use super::sign::SignTable;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "non devi, non deve, non fare, non usare, non inviare, non cancellare, non condividere, vietat*, obbligatori*, in nessun caso, ^devi, senza chiedere, senza permesso, chiedi prima",
    ),
    (RuleHeading, "regole, sicurezza, preferenze"),
    (OwnPreference, "preferisco, dora in poi"),
    (Preference, "preferisce"),
];
