//! `status`: how a session stands, in a few lines.

use locale::{Locale, say};
use plugin::Chat;
use plugin::host::{ChatKind, Profile};
use plugin::store::{Runtime, SessionState, alerts, indexes, projects};
use serde::Serialize;
use text::{grouped, tokens};

use super::button::Button;
use super::editor::EditorStatus;
use super::report::Report;
use super::{Awaited, compatibility, diet};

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
    project: Option<String>,
    archive_bytes: Option<u64>,
    warnings: Vec<String>,
    #[serde(skip)]
    runtime: Runtime,
}

pub(super) fn report(chat: &Chat, session: &SessionState, awaited: &Awaited) -> Report {
    let status = of(chat, session, awaited);
    Report::new(status.render(chat, true), &status)
}

/// What a bare `/index` says: the gist, and buttons for what the sender may do.
pub(super) fn brief(chat: &Chat, session: &SessionState, awaited: &Awaited) -> Report {
    let (locale, is_owner) = (chat.locale, chat.is_owner(&chat.sender()));
    let button = |label: String, words, may: bool| Button::typing(&label, words).filter(|_| may);
    let gist = of(chat, session, awaited).render(chat, false);
    Report::plain(format!("{gist}\n{}", say!(locale, "All commands: /index help")))
        .with_row([
            button(
                say!(locale, "Show the index"),
                "show",
                is_owner || !chat.keeps_owners_words(&session.voices),
            ),
            button(say!(locale, "Strike a line"), "unpin", is_owner),
        ])
        .with_row([
            button(say!(locale, "Projects"), "project", is_owner && chat.shares_project(&session.voices)),
            button(say!(locale, "Details"), "status", true),
            button(say!(locale, "Help"), "help", true),
        ])
        .with_row([diet::in_chat::preview_button(chat)
            .filter(|_| is_owner && chat.is_owners(&session.voices) && !alerts::load(chat).is_empty())])
}

/// What is amiss.
pub(super) fn warnings(chat: &Chat, session: &SessionState, awaited: &Awaited) -> Vec<String> {
    of(chat, session, awaited).warnings
}

fn of<'a>(chat: &Chat<'a>, session: &SessionState, awaited: &Awaited) -> Status<'a> {
    let (locale, runtime) = (chat.locale, Runtime::load(chat));
    let config = chat.config();
    let archive = chat.archive().and_then(|archive| archive.size());
    let indexes = indexes::open(chat, session);
    let index = indexes.session_index();
    let project = indexes.project_file.as_ref();
    let alerts = if chat.is_owners(&session.voices) { alerts::load(chat) } else { Vec::new() };
    let has_no_owner =
        session.voices.guests && !session.voices.owner && ChatKind::of(chat.key) == ChatKind::Home;
    let warnings = [
        compatibility::slot(config, locale).and_then(Result::err),
        compatibility::release(config, locale).and_then(Result::err),
        compatibility::boundaries(awaited, locale).err(),
        compatibility::runtime(&runtime, locale),
        archive.as_ref().err().map(|reason| say!(locale, "The archive can't be opened: {reason}", reason)),
        chat.host.facts.fault.as_ref().map(|fault| say!(locale, "Last fault: {fault}", fault)),
        indexes.journal_damage.clone(),
        project.and_then(|file| match file.is_in_merge {
            true => Some(projects::merge_warning(chat, file)),
            false => file.damage.first().map(|damage| say!(locale, "Damaged: {damage}", damage)),
        }),
        project.and_then(|file| projects::budget_warning(chat, file)),
        has_no_owner.then(|| {
            say!(locale, "Nobody here counts as the owner, so no rule is kept. Set commands.ownerAllowFrom.")
        }),
    ];
    Status {
        session: chat.key,
        profile: chat.settings.profile,
        history_tokens: session.meter.history,
        ceiling: chat.policy(&session.meter).ceiling_in(chat.window(), &session.meter),
        index_tokens: tokens::estimate(&index.to_string()),
        omitted: index::omitted(&index),
        cuts: session.meter.totals.cuts,
        tokens_cut: session.meter.totals.tokens_cut,
        last_trigger: session.last_trigger.map(|(trigger, _)| trigger.name()),
        last_trigger_at: session.last_trigger.map(|(_, time)| time),
        editor: EditorStatus::of(chat, session),
        project: project.map(|file| file.name.clone()),
        archive_bytes: archive.ok(),
        warnings: warnings
            .into_iter()
            .flatten()
            .chain(alerts.into_iter().map(|alert| alert.text.say(locale)))
            .collect(),
        runtime,
    }
}

impl Status<'_> {
    fn render(&self, chat: &Chat, is_whole: bool) -> String {
        let locale = chat.locale;
        let [history, tokens] =
            [self.history_tokens.into(), self.tokens_cut].map(|count| locale.figure(&grouped(count)));
        let mut lines = vec![match self.runtime.can_be_slimmed() {
            true => say!(
                locale,
                "History: {history} tokens, cut by {ceiling} at the latest",
                history,
                ceiling = locale.figure(&grouped(self.ceiling))
            ),
            false => say!(locale, "History: {history} tokens", history),
        }];
        lines.extend(self.runtime.command_line.is_none().then(|| match self.cuts {
            1 => say!(locale, "Saved: {tokens} tokens in 1 cut", tokens),
            cuts => say!(locale, "Saved: {tokens} tokens in {cuts} cuts", tokens, cuts),
        }));
        if is_whole {
            let trigger = self.last_trigger.zip(self.last_trigger_at);
            let trigger = trigger.map(|(name, time)| format!("{name}, {}", ago(chat.now() - time, locale)));
            lines.extend([
                say!(
                    locale,
                    "Index: {tokens} tokens, {omitted} items left to recall",
                    tokens = locale.figure(&grouped(self.index_tokens)),
                    omitted = self.omitted
                ),
                say!(
                    locale,
                    "Last trigger: {trigger}",
                    trigger = trigger.unwrap_or_else(|| say!(locale, "none yet"))
                ),
                self.editor.render(locale),
            ]);
        }
        lines.extend(self.project.as_ref().map(|name| say!(locale, "Project: {name}", name)));
        lines.extend(self.archive_bytes.filter(|_| is_whole).map(|bytes| {
            let size = locale.figure(&format!("{:.1}", bytes as f64 / 1e6));
            say!(locale, "Archive: {size} of {limit} MB", size, limit = chat.settings.archive_megabytes)
        }));
        lines.extend(self.warnings.iter().map(|warning| format!("⚠ {warning}")));
        lines.join("\n")
    }
}

pub(super) fn ago(milliseconds: i64, locale: Locale) -> String {
    match milliseconds / 60_000 {
        ..1 => say!(locale, "just now"),
        minutes @ 1..120 => say!(locale, "{minutes} min ago", minutes),
        minutes @ 120..2880 => say!(locale, "{hours} h ago", hours = minutes / 60),
        minutes => say!(locale, "{days} days ago", days = minutes / 1440),
    }
}
