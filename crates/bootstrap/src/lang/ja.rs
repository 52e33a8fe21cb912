//! Japanese: the strongest words for rules and preferences.

use super::sign::Sign::*;
use super::sign::SignTable;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "絶対に, 必ず, ないこと, ないでください, ないで$, てはいけ, てはなら, べきではない, 無断で, 許可なく, 勝手に, 厳禁, ^常に",
    ),
    (NotARule, "必ずしも, ないことが, ないことに"),
    (RuleHeading, "ルール, 注意事項, 好み"),
    (OwnPreference, "今後は"),
    (Preference, "を好む, が好き, が嫌い"),
];
