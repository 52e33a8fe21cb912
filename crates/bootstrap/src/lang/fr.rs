//! French: the strongest words for rules and preferences.

use super::sign::Sign::*;
use super::sign::SignTable;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "^ne jamais, ^ne pas, ^toujours, interdit*, obligatoire, en aucun cas, tu dois, ne doit, ne dois, sans demander, \
         sans autorisation, sans mon accord, demande avant, demander avant",
    ),
    (NotARule, "^toujours pas, na jamais, nai jamais, nest jamais, presque jamais"),
    (RuleHeading, "règles, consignes, sécurité"),
    (OwnPreference, "je préfère, désormais"),
    (Preference, "naime pas"),
];
