//! Reads what is new in a session's transcript, into the ledger and into the archive.
//!
//! Each has its own bookmark, so that an archive that could not be written catches up later. While the two are
//! level, which is nearly always, one read serves both.

use archive::{Archive, Row};
use ports::{Notice, Result, fault};
use project::Timeline;
use serde::{Deserialize, Serialize};
use transcript::{Entry, Forgotten};

use crate::bookmark::{Bookmark, News, Page, Sequel, Survey};
use crate::chat::Chat;
use crate::folding::Folding;
use crate::host::Host;
use crate::memo;
use crate::store::{Progress, Runtime, SessionState, choices, forgotten, forwards};

/// A page is small enough to be dealt with in one slice of the gateway's thread.
const PAGE_BYTES: u32 = 32_000;
const PAGE_ENTRIES: u32 = 32;
/// A turn waits for so many, and for more while they are quick.
const AWAITED_PAGES: u32 = 6;
const SPARE_MS: u32 = 150;

/// A page of the session's log that is wanted. It is to be handed back with the page.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PageRequest {
    /// Where the page before it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// The id of the entry before that. If it is given, and is still in its place, a replaced log is read on from there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_id: Option<String>,
    /// The most bytes to read, unless the first entry alone has more.
    pub max_bytes: u32,
    /// The most entries.
    pub max_entries: u32,
    /// For how many more pages a turn should wait.
    pub patience: u32,
    /// How long after the first page it can still wait for further ones.
    pub spare_ms: u32,
    /// Whether a page with no news need not be handed back, as at the start of most turns.
    pub ends_if_empty: bool,
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    purpose: Purpose,
}

/// What a page is read for.
#[derive(Debug, Clone, Serialize, Deserialize)]
enum Purpose {
    /// The ledger is at this bookmark, and perhaps the archive too. One that has paused there is yet to be saved.
    Fold { from: Bookmark, is_archive_level: bool, is_paused: bool },
    /// The archive is at this bookmark, and the ledger is not.
    Archive { from: Bookmark },
    /// The live branch has moved. A fold can't be undone, so once the branch is known it is read anew.
    Survey { survey: Survey, for_ledger: bool, for_archive: bool },
}

impl PageRequest {
    fn new(chat: &Chat, purpose: Purpose, patience: u32) -> Self {
        let (cursor, tip) = match &purpose {
            Purpose::Fold { from, .. } | Purpose::Archive { from } => (from.cursor.clone(), from.tip.id()),
            Purpose::Survey { survey, .. } => (survey.cursor.clone(), None),
        };
        let last_id = tip.filter(|_| Runtime::load(chat).retouches_log).map(str::to_owned);
        let ends_if_empty = matches!(purpose, Purpose::Fold { is_archive_level: true, is_paused: false, .. });
        Self {
            cursor,
            last_id,
            max_bytes: PAGE_BYTES,
            max_entries: PAGE_ENTRIES,
            patience,
            spare_ms: SPARE_MS,
            ends_if_empty,
            purpose,
        }
    }

    /// Whether the ledger has no use for the page.
    pub(crate) fn is_for_archive_alone(&self) -> bool {
        matches!(self.purpose, Purpose::Archive { .. })
    }
}

/// The transcript may have grown: says where to start reading.
pub fn first_page(host: Host) -> Result<Option<PageRequest>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    Ok(Some(PageRequest::new(chat, CatchUp::new(chat)?.next_fold(), AWAITED_PAGES)))
}

/// Takes in the page that was asked for, or the lack of one, and asks for the next if there is more to read.
pub fn take_page(host: Host, request: PageRequest, mut page: Option<Page>) -> Result<Option<PageRequest>> {
    let chat = &Chat::of(host)?;
    let mut catch_up = CatchUp::new(chat)?;
    if let Some(page) = page.as_mut().filter(|page| !page.entries.is_empty()) {
        let forwards = forwards::load(chat)?;
        page.entries.iter_mut().for_each(|entry| forwards.mark(entry));
        catch_up.timeline = choices::switches(chat)?;
    }
    let next = match request.purpose {
        Purpose::Fold { from, is_archive_level, is_paused } => {
            catch_up.fold_page(&from, is_archive_level, is_paused, page)
        }
        Purpose::Archive { from } => catch_up.archive_page(&from, page),
        Purpose::Survey { survey, for_ledger, for_archive } => {
            catch_up.survey_page(survey, for_ledger, for_archive, page)
        }
    };
    Ok(next.map(|purpose| PageRequest::new(chat, purpose, request.patience.saturating_sub(1))))
}

struct CatchUp<'a> {
    chat: &'a Chat<'a>,
    forgotten: Forgotten,
    timeline: Option<Timeline>,
}

impl<'a> CatchUp<'a> {
    fn new(chat: &'a Chat<'a>) -> Result<Self> {
        Ok(Self { chat, forgotten: forgotten::load(chat)?, timeline: None })
    }

    /// Goes on from the stored ledger. One that was folded before something was forgotten starts again.
    fn next_fold(&self) -> Purpose {
        let progress = Progress::load(self.chat);
        let is_current = progress.tombstones == self.forgotten.tombstones.len();
        self.fold_from(if is_current { progress.bookmark } else { Bookmark::default() }, false)
    }

    fn fold_from(&self, from: Bookmark, is_paused: bool) -> Purpose {
        let is_archive_level = self.archive_position().is_some_and(|stored| stored.is_level_with(&from));
        Purpose::Fold { from, is_archive_level, is_paused }
    }

    fn fold_page(
        &self,
        from: &Bookmark,
        is_archive_level: bool,
        is_paused: bool,
        page: Option<Page>,
    ) -> Option<Purpose> {
        let end = match from.read(page) {
            // What was to follow has turned out to be the next turn's, which is not read yet.
            Sequel::Nothing if is_paused => {
                let Some(folding) = Folding::resume(self.chat, from, &self.forgotten) else {
                    return Some(self.next_fold());
                };
                folding.save(self.chat);
                from.clone()
            }
            Sequel::Nothing => from.clone(),
            Sequel::Diverged => {
                self.chat
                    .host
                    .log
                    .notice(&Notice::Other("the branch moved, so the ledger is rebuilt".to_owned()));
                return Some(Purpose::Survey {
                    survey: Survey::default(),
                    for_ledger: true,
                    for_archive: is_archive_level,
                });
            }
            Sequel::News(news) => {
                if is_archive_level {
                    self.store(from, &news);
                }
                let Some(folding) = Folding::at(self.chat, from, &news, &self.forgotten) else {
                    return Some(self.next_fold());
                };
                let is_paused = folding.take(self.chat, &news, &self.forgotten, self.timeline.as_ref());
                if news.has_more {
                    return Some(self.fold_from(news.next, is_paused));
                }
                news.next
            }
        };
        let stored = if is_archive_level { None } else { self.archive_position() };
        stored.filter(|stored| !stored.is_level_with(&end)).map(|from| Purpose::Archive { from })
    }

    fn archive_page(&self, from: &Bookmark, page: Option<Page>) -> Option<Purpose> {
        match from.read(page) {
            Sequel::Nothing => None,
            Sequel::Diverged => {
                Some(Purpose::Survey { survey: Survey::default(), for_ledger: false, for_archive: true })
            }
            Sequel::News(news) => {
                (self.store(from, &news) && news.has_more).then_some(Purpose::Archive { from: news.next })
            }
        }
    }

    fn survey_page(
        &self,
        mut survey: Survey,
        for_ledger: bool,
        for_archive: bool,
        page: Option<Page>,
    ) -> Option<Purpose> {
        let Some(start) = survey.advance(page) else {
            return Some(Purpose::Survey { survey, for_ledger, for_archive });
        };
        let is_stored = for_archive
            && self.with_archive(|archive| archive.store(&[], Some(&memo::print(&start)), None)).is_some();
        if for_ledger {
            let mut session = SessionState::new_at(start, &self.forgotten);
            session.ledger.began = survey.began;
            session.save(self.chat);
            return Some(self.next_fold());
        }
        is_stored.then_some(Purpose::Archive { from: start })
    }

    /// Returns whether the archive took the news.
    fn store(&self, from: &Bookmark, news: &News) -> bool {
        let first = if news.is_replaced { 1 } else { from.messages + 1 };
        // The old branch may have been the longer.
        let last = if news.next.is_rereading() { news.next.messages } else { u32::MAX };
        let messages = news.entries.iter().filter(|entry| entry.message().is_some());
        let rows: Vec<Row> =
            messages.zip(first..).filter_map(|(entry, number)| self.row(entry, number)).collect();
        let replaces = news.is_reread.then_some(first..=last);
        self.with_archive(|archive| archive.store(&rows, Some(&memo::print(&news.next)), replaces)).is_some()
    }

    /// A redacted row keeps the reference of the text that it had, since that is what the stubs are made from.
    fn row(&self, entry: &Entry, number: u32) -> Option<Row> {
        let row = Row::of_message(entry, number)?;
        Some(match self.forgotten.redact(&row.body, Some(row.time)) {
            Some(body) => Row { body, ..row },
            None => row,
        })
    }

    fn archive_position(&self) -> Option<Bookmark> {
        self.with_archive(Bookmark::of_archive)
    }

    /// An archive that fails is a fault, but no reason to stop.
    fn with_archive<T>(&self, work: impl FnOnce(&Archive) -> Result<T>) -> Option<T> {
        let result = self.chat.archive().and_then(|archive| work(&archive));
        self.chat.tolerate(
            result
                .map_err(|reason| fault!("the archive can't be written, and will catch up later: {reason}")),
        )
    }
}
