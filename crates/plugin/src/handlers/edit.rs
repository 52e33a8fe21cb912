//! The editor's work in the background. The shim asks what is next after each turn, each wait and each answer.

use index::{Failure, Indexes, Receipt, Ticket};
use locale::{Phrase, phrase};
use ports::{Notice, Result};
use serde::{Deserialize, Serialize};
use text::tokens;

use crate::chat::Chat;
use crate::editor::{Route, schedule};
use crate::host::Host;
use crate::store::editor::{self, Account, Attempts};
use crate::store::{Progress, SessionState, backlog, forgotten, indexes};

const TELL_OWNER: &str = include_str!("../../../../plugin-manifest/editor-is-on.md");
/// A model that reasons counts that against the same limit.
const ANSWER_TOKENS: u32 = 6000;
/// What an answer is taken to cost until it comes.
const RESERVED_TOKENS: u32 = 1000;
const TIMEOUT_MS: u32 = 120_000;
const LOCAL_TIMEOUT_MS: u32 = 600_000;

/// What the editor does next in a session.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum EditorStep {
    /// Nothing, until the next turn ends.
    Rest,
    /// Ask again later.
    Wait {
        /// After this many milliseconds.
        ms: u32,
    },
    /// Call the model, and hand [`editor_answered`] what comes of it.
    Call {
        /// What to ask.
        call: EditorCall,
    },
}

/// A call to the host's model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EditorCall {
    /// The system prompt.
    pub instructions: &'static str,
    /// The one message.
    pub prompt: String,
    /// The model, if the owner has named one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The longest answer.
    pub max_tokens: u32,
    /// When to give up.
    pub timeout_ms: u32,
    /// Whether a turn that starts in any chat must abort it.
    pub yields_to_turns: bool,
    /// What to have the agent tell the owner in this chat's next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub announcement: Option<&'static str>,
    /// To be handed back with the outcome.
    pub pending: PendingCall,
}

/// What the core needs to know of a call when it has ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PendingCall {
    #[serde(with = "crate::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    ticket: Ticket,
    /// Our estimate of the brief.
    tokens: u32,
}

/// How a call ended.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Completion {
    /// The host returned. It does so after an error or a timeout too, and says that in its reason.
    Returned {
        /// The answer.
        text: String,
        /// The host's word for how it ended.
        #[serde(default)]
        stop_reason: Option<String>,
        /// All that the call used, or 0 if the provider does not say.
        #[serde(default)]
        tokens: u32,
    },
    /// The host refused the call.
    Threw {
        /// Its message.
        reason: String,
    },
    /// We gave it up, for a turn or a stop. That is no failure of the model's.
    Abandoned,
}

/// Says whether to call the model now. A call's tokens are counted at once, so that a restart in mid-call can't
/// get round the day's cap.
pub fn editor_next(host: Host, route: &Route) -> Result<EditorStep> {
    let Some(chat) = &Chat::tracked(host)?.filter(editor::is_on) else { return Ok(EditorStep::Rest) };
    let mut backlog = backlog::load(chat);
    let Some((unread, written)) = backlog.news() else { return Ok(EditorStep::Rest) };
    let (written, mut attempts) = (written - chat.utc_offset_ms(), Attempts::load(chat));
    if schedule::is_paused(attempts.failures) && written < attempts.failed_at {
        return Ok(EditorStep::Rest);
    }
    let destination = match route.destination(chat.settings.editor_model.as_deref()) {
        Ok(destination) => destination,
        Err(obstacle) => return Ok(hold_back(chat, attempts, obstacle)),
    };

    // A chat that has been cut once is never far from its next cut.
    let Progress { meter, .. } = Progress::load(chat);
    let is_cut_near = meter.mark.is_some() || 2 * meter.history >= chat.settings.policy.floor;
    let quiet_at = chat.now() + schedule::LOCAL_IDLE_MS - i64::from(route.idle_ms);
    let due_at = schedule::due_at(unread, written.min(chat.now()), is_cut_near)
        .max(schedule::retry_at(attempts.failures, attempts.failed_at))
        .max(if destination.is_local() { quiet_at } else { i64::MIN });
    if due_at > chat.now() {
        return Ok(EditorStep::Wait { ms: u32::try_from(due_at - chat.now()).unwrap_or(u32::MAX) });
    }

    // What is unread may have been said in a project that is parked by now.
    let mut session = SessionState::load(chat)?;
    session.turn_to(backlog.shelf().unwrap_or(session.ledger.shelf()));
    let cursor = editor::load_journal(chat)?.cursor(&session.ledger);
    // A backlog that was rebuilt holds what the editor has read too.
    if backlog.drop_through(cursor) {
        backlog::save(chat, &backlog);
        return editor_next(host, route);
    }
    let is_current = session.tombstones == forgotten::load(chat)?.tombstones.len();
    let Some(brief) = indexes::open(chat, &session).brief(&backlog).filter(|_| is_current) else {
        return Ok(EditorStep::Rest);
    };
    let (mut account, tokens) = (Account::load(chat)?, tokens::estimate(&brief.whole()));
    if account.spent_today(chat) + tokens + RESERVED_TOKENS > chat.settings.editor_daily_tokens {
        return Ok(hold_back(
            chat,
            attempts,
            phrase!("it has used up today's tokens (the setting editorDailyTokens)"),
        ));
    }
    account.spend(chat, (tokens + RESERVED_TOKENS).cast_signed());
    let is_news = !account.is_told && chat.is_owners(&session.voices);
    account.is_told |= is_news;
    account.save(chat);
    attempts.model = Some(destination.model.clone());
    attempts.save(chat);

    let is_local = destination.is_local();
    let call = EditorCall {
        instructions: brief.instructions,
        prompt: brief.prompt,
        model: destination.is_named.then_some(destination.model),
        max_tokens: ANSWER_TOKENS,
        timeout_ms: if is_local { LOCAL_TIMEOUT_MS } else { TIMEOUT_MS },
        yields_to_turns: is_local,
        announcement: is_news.then_some(TELL_OWNER.trim_end()),
        pending: PendingCall { ticket: brief.ticket, tokens },
    };
    Ok(EditorStep::Call { call })
}

fn hold_back(chat: &Chat, attempts: Attempts, obstacle: Phrase) -> EditorStep {
    if attempts.obstacle.as_ref() != Some(&obstacle) {
        chat.host.log.notice(&Notice::Other(format!("the editor makes no call: {obstacle}")));
        Attempts { obstacle: Some(obstacle), ..attempts }.save(chat);
    }
    EditorStep::Rest
}

/// Takes in what came of a call. The transcript must have been read up to now, since the answer is checked against
/// the session as it is now.
pub fn editor_answered(host: Host, pending: &PendingCall, completion: &Completion) -> Result<()> {
    let chat = &Chat::of(host)?;
    let spent = match completion {
        Completion::Returned { tokens: 0, text, .. } => pending.tokens + tokens::estimate(text),
        Completion::Returned { tokens, .. } => *tokens,
        Completion::Threw { .. } => 0,
        Completion::Abandoned => pending.tokens,
    };
    let mut account = Account::load(chat)?;
    account.spend(
        chat,
        spent.min(u32::MAX / 4).cast_signed() - (pending.tokens + RESERVED_TOKENS).cast_signed(),
    );
    account.save(chat);

    // The session may have been deleted meanwhile, and must not be written again.
    let session = SessionState::load(chat)?;
    if !editor::is_on(chat) || session.ledger.messages() == 0 {
        return Ok(());
    }
    let answer = if let Completion::Returned { text, .. } = completion { tokens::estimate(text) } else { 0 };
    editor::add_cost(chat, context::call_cost(spent.saturating_sub(answer), answer));
    let outcome = match completion {
        Completion::Abandoned => return Ok(()),
        Completion::Threw { reason } => Err(phrase!(
            "the call could not be made: {reason}",
            reason = text::clip(&text::secrets::mask(reason), 40)
        )),
        Completion::Returned { stop_reason: Some(reason), .. } if reason == "aborted" => {
            Err(phrase!("the model did not answer in time"))
        }
        Completion::Returned { stop_reason: Some(reason), .. } if reason == "error" => {
            Err(phrase!("the provider returned an error"))
        }
        Completion::Returned { text, .. } => match accept(chat, session, pending.ticket, text)? {
            Err(Failure::Stale) => return Ok(()),
            outcome => outcome.map_err(|failure| phrase!("{failure}", failure)),
        },
    };
    record(chat, outcome);
    Ok(())
}

fn accept(
    chat: &Chat,
    mut session: SessionState,
    ticket: Ticket,
    answer: &str,
) -> Result<Result<Receipt, Failure>> {
    let (mut backlog, forgotten) = (backlog::load(chat), forgotten::load(chat)?);
    let in_use = session.ledger.shelf();
    session.turn_to(backlog.shelf().unwrap_or(in_use));
    let mut indexes = Indexes { editions: editor::load_journal(chat)?, ..indexes::open(chat, &session) };
    if session.tombstones != forgotten.tombstones.len() {
        return Ok(Err(Failure::Stale));
    }
    let outcome = indexes.accept(&backlog, ticket, answer, &forgotten);
    editor::save_journal(chat, &indexes.editions);
    if outcome.is_ok() {
        backlog.drop_through(indexes.editions.cursor(&session.ledger));
        backlog::save(chat, &backlog);
        if session.ledger.shelf() == in_use {
            indexes::save_session(chat, &mut indexes);
        }
        indexes.promote();
        chat.tolerate(indexes::save_project(chat, &mut indexes));
    }
    Ok(outcome)
}

fn record(chat: &Chat, outcome: Result<Receipt, Phrase>) {
    let Attempts { model, failures, .. } = Attempts::load(chat);
    let (attempts, notice) = match outcome {
        Ok(Receipt { accepted, dropped, .. }) => (
            Attempts { model, ..Attempts::default() },
            Notice::Edited { accepted, dropped: dropped.len() as u32 },
        ),
        Err(reason) => {
            let notice = Notice::EditorFailed {
                reason: reason.to_string(),
                is_paused: schedule::is_paused(failures + 1),
            };
            (
                Attempts { model, failures: failures + 1, failed_at: chat.now(), obstacle: Some(reason) },
                notice,
            )
        }
    };
    attempts.save(chat);
    chat.host.log.notice(&notice);
}
