//! Keeps the editor's journal in step with the ledger, while the editor is off too.

use index::{EditorJournal, Ledger};
use transcript::Forgotten;

use crate::chat::Chat;
use crate::store::editor;

/// Follows the folding of one page.
pub(crate) struct Follower<'a> {
    chat: &'a Chat<'a>,
    /// The journal as it was stored, and as it is now.
    stored: EditorJournal,
    editions: EditorJournal,
}

impl<'a> Follower<'a> {
    /// A ledger that starts anew may do so because something was forgotten.
    pub(crate) fn open(chat: &'a Chat, forgotten: &Forgotten, ledger: &Ledger) -> Self {
        let stored = editor::load_journal(chat).unwrap_or_default();
        let mut editions = stored.clone();
        if ledger.messages() == 0 {
            editions.forget(forgotten);
        }
        Self { chat, stored, editions }
    }

    pub(crate) fn after(&mut self, ledger: &Ledger) {
        self.editions.verify(ledger);
    }

    /// Comes before the ledger is saved: after a crash between the two, the page is only followed again.
    pub(crate) fn save(self) {
        if self.editions != self.stored {
            editor::save_journal(self.chat, &self.editions);
        }
    }
}
