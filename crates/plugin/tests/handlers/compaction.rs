//! `/compact`, and the host's own requests.

use std::cell::Cell;

use ports::{Fault, NewBoundary, Result, Window};
use serde_json::json;
use session_index_plugin::handlers::{self, CompactReason, Fallback, Verdict};
use transcript::Entry;

use crate::chat::{Chat, RULE, summary};
use crate::sqlite::Database;

#[test]
fn the_index_takes_the_place_of_the_history_and_feeds_the_project() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    let Verdict::Compacted { tokens_before, tokens_after, notice: None, .. } = chat.compact() else {
        panic!("no cut")
    };
    assert!(5 * tokens_after < tokens_before, "{tokens_before} → {tokens_after}");

    let index = chat.last_boundary().unwrap();
    assert!(index.contains(&format!("::ITEM{{id:R1|desc:{RULE}|at:m1}}")), "{index}");
    assert!(chat.file("index/PROJECT_INDEX.md").unwrap().contains(RULE));
    assert_eq!(summary(&chat.say("and now?")), Some(&*index));
    assert_eq!(chat.gateway.take_faults(), [""; 0]);
}

#[test]
fn a_history_that_is_small_or_just_cut_is_left_alone_unless_the_focus_is_new() {
    let database = Database::new();
    let mut small = Chat::new(&database, json!({}));
    small.say("Hello");
    assert!(matches!(small.compact(), Verdict::Skipped { reason } if reason.contains("is only about")));

    let database = Database::new();
    let chat = Chat::at_work(&database);
    chat.compact();
    assert_eq!(chat.compact(), Verdict::Skipped { reason: "already compacted".to_owned() });
    chat.gateway.compact(CompactReason::Manual, Some("the boiler")).unwrap();
    assert!(chat.last_boundary().unwrap().contains("topic:the boiler"));
    assert_eq!(chat.cuts(), ["manual", "manual"]);
}

/// The simulated window, with a count of its reads, and a host that may refuse the boundary.
struct Watched<'a> {
    window: &'a dyn Window,
    reads: Cell<u32>,
    refuses: bool,
}

impl Window for Watched<'_> {
    fn entries(&self) -> Result<Vec<Entry>> {
        self.reads.update(|reads| reads + 1);
        self.window.entries()
    }

    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()> {
        if self.refuses { Err(Fault("fenced".to_owned())) } else { self.window.append_boundary(boundary) }
    }
}

#[test]
fn the_window_is_read_once_and_a_refused_boundary_changes_no_file() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    let compact = |refuses| {
        let window = Watched { window: chat.gateway.window(), reads: Cell::new(0), refuses };
        let verdict = handlers::compact(chat.gateway.host(), CompactReason::Manual, None, 0, Some(&window));
        let Ok(Some(Verdict::Compacted { cut, .. })) = verdict else { panic!("{verdict:?}") };
        let written = handlers::write_cut(chat.gateway.host(), *cut, &window);
        assert_eq!(window.reads.get(), 1);
        written
    };
    assert_eq!(compact(true), Err(Fault("fenced".to_owned())));
    assert_eq!(chat.file("index/PROJECT_INDEX.md"), None);
    assert_eq!(compact(false), Ok(true));
}

#[test]
fn a_host_that_takes_no_boundary_compacts_by_itself() {
    let database = Database::new();
    let chat = Chat::at_work(&database);
    assert_eq!(
        handlers::compact(chat.gateway.host(), CompactReason::Manual, None, 0, None),
        Ok(Some(Verdict::Delegate))
    );
}

#[test]
fn after_a_fault_only_a_request_that_holds_up_a_reply_goes_to_the_host() {
    let reasons = [CompactReason::Manual, CompactReason::Budget, CompactReason::Overflow];
    assert_eq!(reasons.map(handlers::fallback), [Fallback::Report, Fallback::Delegate, Fallback::Delegate]);
}

#[test]
fn an_earlier_fault_is_passed_on() {
    let database = Database::new();
    let mut chat = Chat::at_work(&database);
    chat.gateway.facts.fault = Some("the disk is full".to_owned());
    assert!(
        matches!(chat.compact(), Verdict::Compacted { notice: Some(notice), .. } if notice.ends_with("the disk is full"))
    );
}
