//! `editor`: turns the editor on or off, and says how it stands.

use locale::{Locale, say};
use plugin::Chat;
use plugin::editor::schedule;
use plugin::store::SessionState;
use plugin::store::editor::{self, Account, Attempts};
use ports::{Fault, Result};
use serde::Serialize;
use text::grouped;

use super::report::Report;
use super::syntax::Switch;

pub(super) fn run(chat: &Chat, session: &SessionState, switch: Option<Switch>) -> Result<Report> {
    if switch == Some(Switch::On) && !chat.settings.editor {
        return Err(Fault(say!(
            chat.locale,
            "The editor is off in the config. To turn it on: openclaw config set plugins.entries.session-index.config.editor true"
        )));
    }
    if let Some(switch) = switch {
        let mut account = Account::load(chat)?;
        (account.is_off, account.is_told) = (switch == Switch::Off, true);
        account.save(chat);
        // The owner's word ends a pause.
        Attempts { model: Attempts::load(chat).model, ..Attempts::default() }.save(chat);
    }
    let status = EditorStatus::of(chat, session);
    Ok(Report::new(status.render(chat.locale), &status))
}

/// How the editor stands in a session.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EditorStatus {
    is_on: bool,
    model: Option<String>,
    /// The last message that it has read, and the last that there is.
    read: u32,
    messages: u32,
    accepted: u32,
    dropped: u32,
    tokens_today: u32,
    daily_tokens: u32,
    is_paused: bool,
    /// Why its last call failed or was not made.
    obstacle: Option<String>,
}

impl EditorStatus {
    pub(super) fn of(chat: &Chat, session: &SessionState) -> Self {
        let (account, editions, attempts) =
            (Account::load(chat), editor::load_journal(chat), Attempts::load(chat));
        let damage = account.as_ref().err().or(editions.as_ref().err()).map(ToString::to_string);
        let editions = editions.unwrap_or_default();
        Self {
            is_on: editor::is_on(chat),
            model: chat.settings.editor_model.clone().or(attempts.model),
            read: editions.cursor(&session.ledger),
            messages: session.ledger.messages(),
            accepted: editions.accepted,
            dropped: editions.dropped,
            tokens_today: account.map_or(0, |account| account.spent_today(chat)),
            daily_tokens: chat.settings.editor_daily_tokens,
            is_paused: schedule::is_paused(attempts.failures),
            obstacle: damage.or(attempts.obstacle.map(|obstacle| obstacle.say(chat.locale))),
        }
    }

    pub(super) fn render(&self, locale: Locale) -> String {
        let Self { read, messages, accepted, dropped, .. } = self;
        let mut lines = match self.is_on {
            true => vec![
                say!(
                    locale,
                    "Editor: on, with {model}. It has read {read} of {messages} messages; {accepted} lines accepted, {dropped} dropped",
                    model = self.model.clone().unwrap_or_else(|| say!(locale, "this chat's model")),
                    read,
                    messages,
                    accepted,
                    dropped
                ),
                say!(
                    locale,
                    "Editor's tokens today: {spent} of {limit}",
                    spent = locale.figure(&grouped(self.tokens_today)),
                    limit = locale.figure(&grouped(self.daily_tokens))
                ),
            ],
            false => vec![say!(locale, "Editor: off. No model is called")],
        };
        lines.extend(self.obstacle.as_ref().map(|obstacle| match self.is_paused {
            true => {
                say!(locale, "⚠ The editor is paused: {obstacle}. /index editor on tries again", obstacle)
            }
            false => say!(locale, "⚠ The editor is held up: {obstacle}", obstacle),
        }));
        lines.join("\n")
    }
}
