//! How the owner's jobs and subagents last ended. The host prunes their sessions, often before the morning.

use ports::{Durability, Result};
use serde::{Deserialize, Serialize};
use transcript::Forgotten;

use super::forgotten;
use super::record::Record;
use crate::chat::Chat;

const MAX_REPORTS: usize = 60;
const TEXT_TOKENS: u32 = 70;
const NAME_TOKENS: u32 = 12;

/// The latest success or the latest failure of one job or subagent, format 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// The job's id, or the subagent's key.
    pub(crate) run: String,
    /// The agent in whose chats it is told.
    pub(crate) agent: String,
    /// Such as `job nightly`.
    pub name: String,
    pub(crate) time: i64,
    pub(crate) has_failed: bool,
    /// What it said, or why it failed.
    pub text: String,
}

/// Oldest first.
pub fn load(chat: &Chat) -> Result<Vec<Report>> {
    record(chat).peek_versioned()
}

/// A success with nothing to say is news only after a failure.
pub(crate) fn add(chat: &Chat, report: Report) -> Result<()> {
    let forgotten = forgotten::load(chat)?;
    let clean = |text: &str, tokens| {
        let text = forgotten.redact(text, Some(report.time)).unwrap_or_else(|| text.to_owned());
        text::clip(&archive::page::veiled(text::head(&text, 8000)), tokens)
    };
    let report =
        Report { name: clean(&report.name, NAME_TOKENS), text: clean(&report.text, TEXT_TOKENS), ..report };
    let mut reports: Vec<Report> = record(chat).load_versioned()?;
    let follows_failure =
        reports.iter().rfind(|earlier| earlier.run == report.run).is_some_and(|earlier| earlier.has_failed);
    if report.has_failed || !report.text.is_empty() || follows_failure {
        reports.retain(|earlier| earlier.run != report.run || earlier.has_failed != report.has_failed);
        reports.push(report);
        record(chat).save_versioned(&&reports[reports.len().saturating_sub(MAX_REPORTS)..]);
    }
    Ok(())
}

/// Drops those that hold a forgotten text.
pub fn forget(chat: &Chat, forgotten: &Forgotten) -> Result<()> {
    let mut reports: Vec<Report> = record(chat).load_versioned()?;
    if reports.extract_if(.., |report| forgotten.is_in(&report.text) || forgotten.is_in(&report.name)).count()
        > 0
    {
        record(chat).save_versioned(&reports);
    }
    Ok(())
}

fn record<'a>(chat: &'a Chat) -> Record<'a> {
    Record::new(chat, format!("{}/reports.json", chat.root()), Durability::Precious)
}
