//! The typed models lose nothing, and print their sections in order.

use session_index_ilang::{Index, SessionIndex};

use crate::{session, sound};

#[test]
fn unknown_content_stays_where_it_was() {
    let text = "::SESSION_INDEX{origin:import
::META{date:2026-05-08|format:2}
::GOAL{primary:ship
::WHY{desc:it is late}
}
::RULES{sorted:no
::ITEM{id:R1|desc:ask first|desc:really|weight:3}
::NOTE{text:by hand}
::ITEM{id:R2
::ITEM{id:R2a}
}
}
::FACTS{
::ITEM{key:a}
}
::ARCHIVE{
::RULES{
::ITEM{id:R0}
}
}
::EMPTY{}
::OMITTED{RULES:3|ARTIFACTS:12|recall:some hint}
::SUMMARY{one_line:fine}
}";
    let index = sound(text);
    assert_eq!(index.to_string(), text);

    let json = serde_json::to_string(&index).unwrap();
    assert_eq!(serde_json::from_str::<Index>(&json).unwrap(), index);
}

#[test]
fn repeated_sections_merge_and_all_take_their_order() {
    let text = session(
        "::TODO{::ITEM{task:a|prio:P0}} ::GOAL{primary:x} ::RULES{} ::TODO{::ITEM{task:b}} ::GOAL{primary:y}",
    );
    let expected = session("::GOAL{primary:x|primary:y}\n::TODO{\n::ITEM{prio:P0|task:a}\n::ITEM{task:b}\n}");
    assert_eq!(sound(&text).to_string(), expected);
}

#[test]
fn omitted_is_last_in_a_project_index() {
    let index = sound("::PROJECT_INDEX{ ::OMITTED{FACTS:2} ::OTHER{} }");
    assert_eq!(index.to_string(), "::PROJECT_INDEX{\n::OTHER{}\n::OMITTED{FACTS:2}\n}");
}

#[test]
fn an_empty_index_is_an_index() {
    assert_eq!(sound(&SessionIndex::default().to_string()), Index::Session(SessionIndex::default()));
}
