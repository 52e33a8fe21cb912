//! Keeps the editor's backlog and journal in step with the ledger.

use index::{Backlog, EditorJournal, Ledger};
use transcript::{Entry, Forgotten};

use crate::chat::Chat;
use crate::store::{backlog, editor};

/// Follows the folding of one page.
pub(crate) struct Follower<'a> {
    chat: &'a Chat<'a>,
    /// Its end. None while the editor is off.
    backlog: Option<Backlog>,
    /// The journal as it was stored, and as it is now. It is kept true while the editor is off too.
    stored: EditorJournal,
    editions: EditorJournal,
}

impl<'a> Follower<'a> {
    /// A ledger that starts anew may do so because something was forgotten.
    pub(crate) fn open(chat: &'a Chat, forgotten: &Forgotten, ledger: &Ledger) -> Self {
        let stored = editor::load_journal(chat).unwrap_or_default();
        let mut editions = stored.clone();
        let is_on = editor::is_on(chat);
        if ledger.messages() == 0 {
            editions.forget(forgotten);
            if backlog::load_end(chat) != Backlog::default() {
                backlog::save(chat, &Backlog::default());
            }
        }
        Self { chat, backlog: is_on.then(|| backlog::load_end(chat)), stored, editions }
    }

    pub(crate) fn before(&mut self, entry: &Entry, ledger: &Ledger) {
        self.backlog.iter_mut().for_each(|backlog| backlog.take(entry, ledger, &self.chat.owners));
    }

    pub(crate) fn after(&mut self, ledger: &Ledger) {
        self.editions.verify(ledger);
    }

    /// Comes before the ledger is saved: after a crash between the two, the page is only followed again.
    pub(crate) fn save(self) {
        if self.editions != self.stored {
            editor::save_journal(self.chat, &self.editions);
        }
        if let Some(latest) = self.backlog {
            backlog::save_end(self.chat, latest);
        }
    }
}
