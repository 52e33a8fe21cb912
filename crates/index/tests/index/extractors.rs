//! A fixture and a snapshot for each extractor. In a fixture, `== TITLE` starts a session.

use crate::check::check;

fn indexes(fixture: &str) -> String {
    let sessions = fixture.strip_prefix("== ").expect("a fixture starts with a title").split("\n== ");
    let titled = sessions.filter_map(|session| session.split_once('\n'));
    titled.map(|(title, script)| format!("== {title}\n{}\n\n", check(script).text)).collect()
}

macro_rules! fixtures {
    ($($name:ident),*) => {
        /// The text of every fixture.
        pub const FIXTURES: &[&str] = &[$(include_str!(concat!("fixtures/", stringify!($name), ".txt"))),*];

        $(#[test]
        fn $name() {
            insta::assert_snapshot!(indexes(include_str!(concat!("fixtures/", stringify!($name), ".txt"))));
        })*
    };
}

fixtures!(
    anchors,
    approvals,
    artifacts,
    decisions,
    side_effects,
    done,
    envelopes,
    failures,
    forgery,
    goal,
    guests,
    notes,
    plans,
    questions,
    reports,
    risks,
    rules,
    secrets,
    state,
    time,
    todo
);
