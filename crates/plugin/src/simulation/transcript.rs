//! A session's log in memory. It has one branch, so an entry's position is its id.

use std::cell::RefCell;
use std::ops::Range;

use ports::{Messages, NewBoundary, Result, Window};
use serde_json::json;
use transcript::{Entry, Kind, Link, Message, SummaryMessage};

use crate::bookmark::Page;
use crate::handlers::PageRequest;

#[derive(Default)]
pub(super) struct MemoryTranscript(RefCell<Vec<Entry>>);

/// The history as it was loaded at one moment: the last boundary's summary, and the messages that are shown.
pub(super) struct Loaded<'a> {
    transcript: &'a MemoryTranscript,
    summary: Option<Entry>,
    positions: Range<usize>,
}

impl MemoryTranscript {
    pub(super) fn append(&self, entry: Entry) {
        let mut entries = self.0.borrow_mut();
        let id = Some(entries.len().to_string());
        entries.push(Entry { id, link: Link::Implied, ..entry });
    }

    pub(super) fn message(&self, number: u32) -> Option<Entry> {
        self.0
            .borrow()
            .iter()
            .filter(|entry| entry.message().is_some())
            .nth(number.checked_sub(1)? as usize)
            .cloned()
    }

    pub(super) fn page(&self, request: &PageRequest) -> Page {
        let entries = self.0.borrow();
        let start = position(request.cursor.as_deref()).unwrap_or_default();
        let end = entries.len().min(start + request.max_entries as usize);
        Page {
            entries: entries[start..end].to_vec(),
            cursor: end.to_string(),
            has_more: end < entries.len(),
            replaced: false,
        }
    }

    pub(super) fn load(&self) -> Loaded<'_> {
        let entries = self.0.borrow();
        let last =
            entries.iter().rposition(|entry| matches!(entry.kind, Kind::Compaction(_) | Kind::Reset(_)));
        let (summary, start) = match last.map(|last| &entries[last]) {
            Some(entry @ Entry { kind: Kind::Compaction(boundary), .. }) => {
                let summary =
                    Message::Summary(SummaryMessage { text: boundary.summary.clone(), slimmed: false });
                (
                    Some(Entry { kind: Kind::Message(summary), ..entry.clone() }),
                    position(boundary.first_kept.as_deref()),
                )
            }
            _ => (None, last),
        };
        Loaded { transcript: self, summary, positions: start.unwrap_or_default()..entries.len() }
    }
}

fn position(id: Option<&str>) -> Option<usize> {
    id?.parse().ok()
}

impl Window for MemoryTranscript {
    fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self.0.borrow()[self.load().positions].to_vec())
    }

    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()> {
        let mut entry = json!(boundary);
        entry["type"] = "compaction".into();
        self.append(Entry::from_script(&entry.to_string()));
        Ok(())
    }
}

impl Messages for Loaded<'_> {
    fn count(&self) -> usize {
        let entries = self.transcript.0.borrow();
        self.summary.iter().chain(&entries[self.positions.clone()]).filter_map(Entry::message).count()
    }

    fn slice(&self, positions: Range<usize>) -> Result<Vec<Entry>> {
        let entries = self.transcript.0.borrow();
        let messages = entries[self.positions.clone()].iter().filter(|entry| entry.message().is_some());
        Ok(self.summary.iter().chain(messages).take(positions.end).skip(positions.start).cloned().collect())
    }
}
