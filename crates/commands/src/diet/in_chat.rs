//! `/index audit`, `slim` and `undo`. They are always of the agent's own workspace.

use bootstrap::Targets;
use locale::say;
use plugin::Chat;
use plugin::store::{SessionState, weekly};
use ports::{Fault, Result};
use text::secrets;

use super::workspace::Workspace;
use crate::button::{self, Button, Press};
use crate::owner::require_owner;
use crate::report::Report;
use crate::syntax::FolderArg;

pub(crate) fn audit(chat: &Chat) -> Result<Report> {
    let audit = workspace(chat)?.audit()?;
    Ok(Report::plain(audit.render_short(chat.locale).trim_end()).with_row([preview_button(chat)]))
}

pub(crate) fn preview_button(chat: &Chat) -> Option<Button> {
    Button::typing(&say!(chat.locale, "Slim the files…"), "slim")
}

/// Takes what follows `/index slim`.
pub(crate) fn slim(chat: &Chat, words: &str) -> Result<Report> {
    match words.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [] => preview(chat),
        ["apply" | "--apply"] => apply(chat, None).transpose().unwrap_or_else(|| preview(chat)),
        ["undo"] => undo(chat, None).transpose().unwrap_or_else(|| preview(chat)),
        ["weekly"] | ["weekly", "on"] => set_weekly(chat, true),
        ["weekly", "off"] => set_weekly(chat, false),
        _ => Err(Fault(say!(chat.locale, "After /index slim type nothing, apply, weekly or weekly off."))),
    }
}

fn preview(chat: &Chat) -> Result<Report> {
    let (locale, (plan, _)) = (chat.locale, workspace(chat)?.plan_slim(Targets::USUAL)?);
    let apply = Button::pressing(&say!(locale, "Apply"), &Press::Slim { seal: &button::seal(&plan.diff) });
    let (closing, apply) = match plan.operations.is_empty() {
        true => (say!(locale, "There is nothing to slim."), None),
        false => (
            say!(
                locale,
                "Nothing has been changed yet. To move those sections, word for word: /index slim apply"
            ),
            apply,
        ),
    };
    let (schedule, switch) = match weekly::due(chat)? {
        Some(_) => (
            say!(locale, "The weekly slim is on."),
            Button::typing(&say!(locale, "End the weekly slim"), "slim weekly off"),
        ),
        None => (
            say!(locale, "To have it done every week: /index slim weekly"),
            Button::typing(&say!(locale, "Slim every week"), "slim weekly"),
        ),
    };
    let text = format!("{}\n{closing}\n{schedule}", secrets::mask(&plan.render_short(locale)));
    Ok(Report::plain(text.trim_start()).with_row([apply, switch]))
}

/// Does nothing if the plan is no longer the one that a button was shown with.
pub(crate) fn apply(chat: &Chat, seal: Option<&str>) -> Result<Option<Report>> {
    let (locale, (plan, work)) = (chat.locale, workspace(chat)?.plan_slim(Targets::USUAL)?);
    if plan.operations.is_empty() || seal.is_some_and(|seal| seal != button::seal(&plan.diff)) {
        return Ok(None);
    }
    let done = say!(locale, "Done. To take it back: /index undo");
    let report = Report::plain(format!("{}\n{done}", secrets::mask(&plan.render_short(locale))))
        .with_row([Button::pressing(&say!(locale, "Undo"), &Press::Unslim { number: plan.number })]);
    Ok(Some(Report { edit: work.run(chat.host.files)?, ..report }))
}

/// Does nothing if the latest slim is not the one that a button was made for.
pub(crate) fn undo(chat: &Chat, number: Option<usize>) -> Result<Option<Report>> {
    let (undo, work) = workspace(chat)?.plan_undo()?;
    if number.is_some_and(|number| !undo.found || number != undo.remaining + 1) {
        return Ok(None);
    }
    let text = match undo.found {
        true => say!(chat.locale, "The latest slim is undone. Whatever was written since has been kept."),
        false => say!(chat.locale, "There is no slim to undo."),
    };
    Ok(Some(Report { edit: work.run(chat.host.files)?, ..Report::plain(text) }))
}

fn set_weekly(chat: &Chat, is_on: bool) -> Result<Report> {
    workspace(chat)?;
    weekly::schedule(chat, is_on)?;
    Ok(Report::plain(match is_on {
        true => say!(
            chat.locale,
            "The files will be slimmed every week, starting a week from now, and you will be told. To end that: /index slim weekly off"
        ),
        false => say!(chat.locale, "The weekly slim is off."),
    }))
}

fn workspace<'a>(chat: &Chat<'a>) -> Result<Workspace<'a>> {
    require_owner(chat)?;
    if !chat.is_owners(&SessionState::load(chat)?.voices) {
        return Err(Fault(say!(
            chat.locale,
            "The bootstrap files are shown and changed only in the owner's own chat."
        )));
    }
    Workspace::new(chat.host.files, Some(chat), FolderArg::default())
}
