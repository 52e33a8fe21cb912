//! The slim that the owner has asked to have every week.

use bootstrap::Targets;
use plugin::store::{Progress, weekly};
use plugin::{Chat, Host};
use ports::Result;
use serde::Serialize;
use text::grouped;

use super::workspace::Workspace;
use crate::syntax::FolderArg;
use crate::work::HostEdit;

const TELL_OWNER: &str = include_str!("../../../../plugin-manifest/weekly-slim.md").trim_ascii_end();

/// A weekly slim that has changed something.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WeeklySlim {
    #[serde(skip_serializing_if = "Option::is_none")]
    edit: Option<HostEdit>,
    /// For the chat's next turn, once it is done.
    note: String,
}

/// A turn has ended. If it was in a chat of the owner's and a slim is due, carries that out.
pub fn weekly_slim(host: Host) -> Result<Option<WeeklySlim>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    if !weekly::is_due(chat)? || chat.is_incognito() || !chat.is_owners(&Progress::load(chat).voices) {
        return Ok(None);
    }
    // One that fails is not tried again at every turn.
    weekly::schedule(chat, true)?;
    let (plan, work) =
        Workspace::new(host.files, Some(chat), FolderArg::default())?.plan_slim(Targets::USUAL)?;
    let note = TELL_OWNER.replace("{}", &grouped(plan.before - plan.after));
    let edit = work.run(host.files)?;
    Ok((plan.after < plan.before).then_some(WeeklySlim { edit, note }))
}
