//! German: the strongest words for rules and preferences.

use super::sign::Sign::*;
use super::sign::SignTable;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "niemals, ^immer, bitte nie, bitte immer, bitte nicht, bitte kein*, verboten, auf keinen fall, keinesfalls, \
         darf nicht, darfst, du musst, nur mit, nur nach, ohne rückfrage, ohne erlaubnis, vorher fragen, ^wichtig, ^achtung",
    ),
    (NotARule, "^immer noch, ^immer wieder"),
    (RuleHeading, "regeln, grenzen, sicherheit, vorlieben, präferenzen"),
    (OwnPreference, "ich bevorzuge, ^ich mag, ab jetzt, ab sofort"),
    (Preference, "bevorzugt, mag kein*"),
];
