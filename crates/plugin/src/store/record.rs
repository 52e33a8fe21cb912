//! One of our files, read and written as text or as JSON.

use ports::{Durability, Fault, Result, fault};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::chat::Chat;
use crate::memo;

/// The format of the records that can't be rebuilt.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// Where a record is kept, and how durably. One that the disk refuses is held in memory, so a failure to save
/// is reported and stops nothing.
#[derive(Clone)]
pub(super) struct Record<'a> {
    chat: &'a Chat<'a>,
    pub(super) path: String,
    durability: Durability,
}

impl<'a> Record<'a> {
    pub(super) fn new(chat: &'a Chat, path: String, durability: Durability) -> Self {
        Self { chat, path, durability }
    }

    /// A file in the session's folder, which for an incognito session is only in memory.
    pub(super) fn of_session(chat: &'a Chat, file: &str, usual: Durability) -> Self {
        Self::new(chat, format!("{}/{file}", chat.folder()), chat.durability(usual))
    }

    /// A file in the folder about the session's workspace.
    pub(super) fn of_workspace(chat: &'a Chat, file: &str, durability: Durability) -> Self {
        Self::new(
            chat,
            format!("{}/{file}", chat.folder_about(chat.workspace().unwrap_or_default())),
            durability,
        )
    }

    /// Its text, unless it is missing or unreadable.
    pub(super) fn text(&self) -> Option<String> {
        self.chat.host.records.load(&self.path, self.durability).ok()?
    }

    pub(super) fn last_line(&self) -> Option<String> {
        self.chat.host.records.load_last_line(&self.path, self.durability).ok()?
    }

    pub(super) fn save_text(&self, text: &str) {
        self.chat.tolerate(self.chat.host.records.save(&self.path, text, self.durability));
    }

    /// A value that can be rebuilt: one that is missing or unreadable is as good as new.
    pub(super) fn load<T: DeserializeOwned + Default>(&self) -> T {
        self.text().and_then(|json| memo::parse_anew(&json).ok()).unwrap_or_default()
    }

    pub(super) fn save(&self, value: &impl Serialize) {
        self.save_text(&memo::print_once(value));
    }

    /// A value that can't be rebuilt. One that can't be read is a fault, so that it is never written over. No other
    /// process can change it until the handler returns.
    pub(super) fn load_versioned<T: DeserializeOwned + Default>(&self) -> Result<T> {
        if !self.chat.is_incognito() {
            self.chat.lock.hold()?;
        }
        self.peek_versioned()
    }

    /// The same for a value that won't be written back, without waiting for other processes.
    pub(super) fn peek_versioned<T: DeserializeOwned + Default>(&self) -> Result<T> {
        self.peek_with(unwrapped)
    }

    /// The same, where `read` stands in for [`unwrapped`].
    pub(super) fn peek_with<T: Default>(&self, read: fn(&str) -> Result<T>) -> Result<T> {
        let text = self.chat.host.records.load(&self.path, self.durability);
        text.and_then(|json| json.as_deref().map_or_else(|| Ok(T::default()), read))
            .map_err(|reason| fault!("{} can't be read: {reason}", self.path))
    }

    pub(super) fn save_versioned(&self, data: &impl Serialize) {
        self.save(&Versioned { version: VERSION, data });
    }
}

/// The data in the text of a record that can't be rebuilt.
pub(super) fn unwrapped<T: DeserializeOwned>(json: &str) -> Result<T> {
    match memo::parse_anew(json) {
        Ok(Versioned { version: ..=VERSION, data }) => Ok(data),
        other => Err(why_unreadable(json, other.err())),
    }
}

/// A newer format may or may not read as ours.
fn why_unreadable(json: &str, error: Option<serde_json::Error>) -> Fault {
    let version = serde_json::from_str(json).map_or(0, |record: Versioned<IgnoredAny>| record.version);
    match error.filter(|_| version <= VERSION) {
        Some(error) => fault!("it is damaged ({error}); mend or delete it"),
        None => fault!("it has format {version}, from a newer release; upgrade the plugin"),
    }
}
