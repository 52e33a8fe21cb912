//! `status`: how a session stands, in a few lines.

use plugin::Chat;
use plugin::host::{ChatKind, Profile};
use plugin::store::{SessionState, alerts, indexes, projects};
use serde::Serialize;
use text::{grouped, tokens};

use super::editor::EditorStatus;
use super::report::Report;
use super::{Awaited, compatibility};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status<'a> {
    session: &'a str,
    profile: Profile,
    history_tokens: u32,
    ceiling: u32,
    index_tokens: u32,
    /// How many items the budget leaves out of the index.
    omitted: u32,
    cuts: u32,
    tokens_cut: u64,
    last_trigger: Option<&'static str>,
    last_trigger_at: Option<i64>,
    editor: EditorStatus,
    project: Option<&'a str>,
    archive_bytes: Option<u64>,
    warnings: Vec<String>,
}

pub(super) fn report(chat: &Chat, session: &SessionState, awaited: &Awaited) -> Report {
    let config = chat.config();
    let archive = chat.archive().and_then(|archive| archive.size());
    let indexes = indexes::open(chat, session);
    let index = indexes.session_index();
    let project = indexes.project_file.as_ref();
    let alerts = if chat.is_owners(&session.voices) { alerts::load(chat) } else { Vec::new() };
    let has_no_owner =
        session.voices.guests && !session.voices.owner && ChatKind::of(chat.key) == ChatKind::Home;
    let warnings = [
        compatibility::slot(config).and_then(Result::err),
        compatibility::release(config).and_then(Result::err),
        compatibility::boundaries(awaited).err(),
        archive.as_ref().err().map(|reason| format!("The archive can't be opened: {reason}")),
        chat.host.facts.fault.as_ref().map(|fault| format!("Last fault: {fault}")),
        indexes.journal_damage.clone(),
        project.and_then(|file| match file.is_in_merge {
            true => Some(projects::merge_warning(file)),
            false => file.damage.first().map(|damage| format!("Damaged: {damage}")),
        }),
        project.and_then(|file| projects::budget_warning(chat, file)),
        has_no_owner.then(|| {
            "Nobody here counts as the owner, so no rule is kept. Set commands.ownerAllowFrom.".to_owned()
        }),
    ];
    let status = Status {
        session: chat.key,
        profile: chat.settings.profile,
        history_tokens: session.meter.history,
        ceiling: chat.settings.policy.ceiling,
        index_tokens: tokens::estimate(&index.to_string()),
        omitted: index::omitted(&index),
        cuts: session.meter.totals.cuts,
        tokens_cut: session.meter.totals.tokens_cut,
        last_trigger: session.last_trigger.map(|(trigger, _)| trigger.name()),
        last_trigger_at: session.last_trigger.map(|(_, time)| time),
        editor: EditorStatus::of(chat, session),
        project: project.map(|file| file.name.as_str()),
        archive_bytes: archive.ok(),
        warnings: warnings.into_iter().flatten().chain(alerts.into_iter().map(|alert| alert.text)).collect(),
    };
    Report::new(status.render(chat), &status)
}

impl Status<'_> {
    fn render(&self, chat: &Chat) -> String {
        let trigger = self
            .last_trigger
            .zip(self.last_trigger_at)
            .map(|(name, time)| format!("{name}, {}", ago(chat.now() - time)));
        let mut lines = vec![
            format!(
                "History: {} tokens, cut by {} at the latest",
                grouped(self.history_tokens),
                grouped(self.ceiling)
            ),
            format!(
                "Saved: {} tokens in {} cut{}",
                grouped(self.tokens_cut),
                self.cuts,
                if self.cuts == 1 { "" } else { "s" }
            ),
            format!("Index: {} tokens, {} items left to recall", grouped(self.index_tokens), self.omitted),
            format!("Last trigger: {}", trigger.as_deref().unwrap_or("none yet")),
            self.editor.render(),
        ];
        lines.extend(self.project.map(|name| format!("Project: {name}")));
        lines.extend(self.archive_bytes.map(|bytes| {
            format!("Archive: {:.1} of {} MB", bytes as f64 / 1e6, chat.settings.archive_megabytes)
        }));
        lines.extend(self.warnings.iter().map(|warning| format!("⚠ {warning}")));
        lines.join("\n")
    }
}

fn ago(milliseconds: i64) -> String {
    match milliseconds / 60_000 {
        ..1 => "just now".to_owned(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
