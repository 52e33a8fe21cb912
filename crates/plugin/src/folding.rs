//! Folds the pages of a session's log into its ledger and into the editor's backlog.
//!
//! Between the pages of a long history both stay in the module's memory. The disk has them as they were some pages
//! before, so if that memory is lost, the reading goes on from there.

use std::cell::RefCell;

use index::{Backlog, SessionJournal};
use project::Timeline;
use transcript::{Forgotten, Kind};

use crate::bookmark::{Bookmark, News};
use crate::chat::Chat;
use crate::editor::Follower;
use crate::store::{SessionState, backlog, editor, indexes, roster};

/// While more pages follow, all goes to the disk once in so many messages.
const SAVED_MESSAGES: u32 = 500;

thread_local! {
    /// Those that wait for their next page.
    static PAUSED: RefCell<Vec<Folding>> = const { RefCell::new(Vec::new()) };
}

/// What a session's pages are folded into.
pub(crate) struct Folding {
    /// The session's folder.
    folder: String,
    session: SessionState,
    /// What the backlog has gained since it was saved. None while the editor is off.
    backlog: Option<Backlog>,
}

impl Folding {
    /// The one that has read as far as `from`, without what is forgotten. None, if the ledger is not there.
    pub(crate) fn at(chat: &Chat, from: &Bookmark, news: &News, forgotten: &Forgotten) -> Option<Self> {
        if let Some(paused) = Self::resume(chat, from, forgotten).filter(|_| !news.is_replaced) {
            return Some(paused);
        }
        let is_there = |session: &SessionState| has_read(session, from, forgotten) && !news.is_replaced;
        let session = match SessionState::load_or_wipe(chat).filter(is_there) {
            Some(session) => session,
            None if from.is_at_start() || news.is_replaced => {
                SessionState::new_at(Bookmark::default(), forgotten)
            }
            None => return None,
        };
        if session.ledger.messages() == 0 {
            backlog::clear(chat);
        }
        let backlog = editor::is_on(chat).then(|| Backlog::after(&session.ledger));
        Some(Self { folder: chat.folder(), session, backlog })
    }

    /// The same if it has paused there, and has not been lost.
    pub(crate) fn resume(chat: &Chat, from: &Bookmark, forgotten: &Forgotten) -> Option<Self> {
        let folder = chat.folder();
        let paused = PAUSED.with_borrow_mut(|all| all.extract_if(.., |one| one.folder == folder).next());
        paused.filter(|paused| has_read(&paused.session, from, forgotten))
    }

    /// Takes in a page. Returns whether it has paused for the next, and so is not yet saved.
    pub(crate) fn take(
        mut self,
        chat: &Chat,
        news: &News,
        forgotten: &Forgotten,
        timeline: Option<&Timeline>,
    ) -> bool {
        let Self { session, backlog, .. } = &mut self;
        let has_reset = news.entries.iter().any(|entry| matches!(entry.kind, Kind::Reset(_)));
        let journal = if has_reset {
            indexes::load_journal(chat).unwrap_or_default()
        } else {
            SessionJournal::default()
        };
        session.ledger.utc_offset_ms = chat.utc_offset_ms();
        let mut follower = Follower::open(chat, forgotten, &session.ledger);
        for entry in &news.entries {
            let entry = forgotten.entry(entry);
            session.meet(&entry, chat, timeline);
            backlog.iter_mut().for_each(|backlog| backlog.take(&entry, &session.ledger, &chat.owners));
            session.fold(&entry, chat, &journal);
            follower.after(&session.ledger);
        }
        follower.save();

        let last = std::mem::replace(&mut session.bookmark, news.next.clone());
        if last.is_rereading() && !news.next.is_rereading() {
            chat.tolerate(roster::follow_rewind(chat, session));
        }
        // The first page is saved too, so that the disk has nothing of an earlier reading.
        let pauses = news.has_more
            && last.messages > 0
            && last.messages / SAVED_MESSAGES == news.next.messages / SAVED_MESSAGES;
        if pauses {
            PAUSED.with_borrow_mut(|all| all.push(self));
        } else {
            self.save(chat);
        }
        pauses
    }

    /// The ledger comes last: after a crash between the two, the pages are only followed again.
    pub(crate) fn save(self, chat: &Chat) {
        if let Some(gained) = self.backlog {
            backlog::append(chat, gained);
        }
        self.session.save(chat);
    }
}

fn has_read(session: &SessionState, end: &Bookmark, forgotten: &Forgotten) -> bool {
    session.bookmark == *end && session.tombstones == forgotten.tombstones.len()
}
