//! The messages behind the page's lines.

use std::cell::RefCell;

use archive::{Row, StoredRow, page};
use index::EditorJournal;
use plugin::store::editor;
use plugin::{Chat, Simulation};

use super::view::{LineKind, LineView, SourceView};
use crate::listing::Line;

/// This much of a message comes with its line.
const OPENING_BYTES: usize = 1500;

/// Finds messages in the gateway's archive, or in a replay.
pub(super) struct Sources<'a> {
    chat: &'a Chat<'a>,
    keys: Vec<String>,
    replay: Option<&'a Simulation<'a>>,
    /// The editor's journal of the session that was last asked about.
    editions: RefCell<(u64, EditorJournal)>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(chat: &'a Chat<'a>, replay: Option<&'a Simulation<'a>>) -> Self {
        let mut keys = chat.archive().and_then(|archive| archive.sessions()).unwrap_or_default();
        keys.push(chat.key.to_owned());
        Self { chat, keys, replay, editions: RefCell::default() }
    }

    pub(super) fn line(&self, Line { section, handle, words, source, is_edited, .. }: Line) -> LineView {
        let stored = source.and_then(|(session, number)| self.row(session, number));
        let kind = match (source, &stored) {
            _ if is_edited => LineKind::Editor,
            (None, _) => LineKind::Pin,
            (Some((session, _)), _) if session != self.chat.id() && self.is_edited(session, &words) => {
                LineKind::Editor
            }
            (_, Some(StoredRow { row, .. })) if !row.is_from_person() && !row.is_reply() => LineKind::Tool,
            _ => LineKind::Quotation,
        };
        let source = stored.map(|stored| stretch(&stored, self.chat.key, 0, OPENING_BYTES));
        LineView { section, handle, words, kind, source }
    }

    /// The opening of one of the chat's own messages.
    pub(super) fn message(&self, number: u32) -> Option<SourceView> {
        Some(stretch(&self.row(self.chat.id(), number)?, self.chat.key, 0, OPENING_BYTES))
    }

    fn session(&self, id: u64) -> Option<Chat<'_>> {
        self.keys.iter().map(|key| self.chat.beside(key)).find(|chat| chat.id() == id)
    }

    fn row(&self, session: u64, number: u32) -> Option<StoredRow> {
        let chat = self.session(session)?;
        let Some(replay) = self.replay else {
            return plugin::recall::veiled(&chat, chat.archive().ok()?.by_number(number).ok()??).ok();
        };
        let row = |number| Row::of_message(&replay.message(number)?, number);
        let question = (1..number).rev().filter_map(row).find(|row| row.source == "agent");
        let mut row = row(number)?;
        row.mask_as_answer_to(question.as_ref().map_or("", |question| &question.body));
        Some(StoredRow::unstored(chat.key, Row { body: page::veiled(&row.body), ..row }))
    }

    fn is_edited(&self, session: u64, words: &str) -> bool {
        let mut editions = self.editions.borrow_mut();
        if editions.0 != session {
            let journal = self.session(session).and_then(|chat| editor::load_journal(&chat).ok());
            *editions = (session, journal.unwrap_or_default());
        }
        editions.1.has_written(words)
    }
}

/// Up to so many bytes of a message, from an offset on.
pub(super) fn stretch(stored: &StoredRow, asker: &str, offset: usize, bytes: usize) -> SourceView {
    let (text, next) = page::stretch(&stored.row.body, offset, bytes);
    let name = stored.name_for(&stored.session);
    let caption = named(&stored.caption(asker), &name);
    SourceView { chat: stored.session.clone(), name, caption, text: text.to_owned(), next }
}

/// A caption that opens with the name that the message has in its own chat. An agent elsewhere needs its reference.
pub(super) fn named(caption: &str, name: &str) -> String {
    format!("{name} {}", caption.split_once(' ').unwrap_or_default().1)
}
