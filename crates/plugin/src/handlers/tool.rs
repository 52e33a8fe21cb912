//! The agent has called one of our tools.

use archive::{Speaker, page};
use index::{Indexes, Ledger, NOTE_TOOL};
use ports::{Result, fault};
use serde_json::Value;
use text::tokens;
use transcript::tools::Call;
use transcript::{ToolCall, period};

use crate::chat::Chat;
use crate::host::Host;
use crate::recall;
use crate::reply::ReplyText;
use crate::store::{SessionState, TurnState, indexes};

/// Answers a call to `index_note` or `index_recall`.
pub fn tool(host: Host, name: &str, arguments: Value) -> Result<ReplyText> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(ReplyText::unavailable()) };
    let (session, mut turn) = (SessionState::load(chat)?, TurnState::load(chat));
    let answer = if name == NOTE_TOOL {
        note(chat, &session, &mut turn, arguments)
    } else {
        let recalled = turn.check_recall(chat).and_then(|()| recall(chat, &session, &turn, &arguments));
        recalled.inspect(|text| turn.recalled += tokens::estimate(text))
    };
    turn.save(chat);
    Ok(answer.into())
}

/// This only answers the agent. The note itself is recorded when the ledger reads the call in the transcript.
fn note(chat: &Chat, session: &SessionState, turn: &mut TurnState, arguments: Value) -> Result<String> {
    let mut ledger = with_notes(&indexes::open(chat, session), turn);
    let call =
        Call::new(&ToolCall { id: String::new(), name: NOTE_TOOL.to_owned(), arguments }, ledger.messages());
    let receipt = ledger.note(&call).map_err(|refusal| fault!("{refusal}"));
    turn.notes.push(call);
    receipt
}

fn recall(chat: &Chat, session: &SessionState, turn: &TurnState, arguments: &Value) -> Result<String> {
    let fidelity = recall::fidelity(chat, session, &chat.sender())?;
    let text = |key: &str| arguments[key].as_str().map(str::trim).filter(|text| !text.is_empty());
    let offset = arguments["offset"].as_f64().unwrap_or_default() as usize;
    match (text("ref"), text("query")) {
        (Some(reference), _) if recall::is_reference(reference) => {
            page::of_row(&recall::message(chat, session, reference, fidelity)?, chat.key, offset)
        }
        (Some(name), None) if name.eq_ignore_ascii_case("PROJECT") => {
            let project = indexes::open(chat, session)
                .shown_project()
                .ok_or_else(|| fault!("This chat has no project."))?;
            page::of_text("the whole project index", &project.index().to_string(), offset)
        }
        (Some(name), None) => {
            let indexes = indexes::open(chat, session);
            let mut lines = with_notes(&indexes, turn).whole_section(name).ok_or_else(|| {
                fault!("`ref` must be an `at` such as m31, a stub's reference, a section's name such as RULES, or PROJECT.")
            })?;
            if let Some(project) = indexes.shown_project().filter(|_| name.eq_ignore_ascii_case("RULES")) {
                let rules = project
                    .lines()
                    .iter()
                    .rev()
                    .filter(|line| line.is_rule() && !lines.contains(line.words()));
                let rules: String = rules.map(|rule| format!("\n{rule}")).collect();
                lines.extend((!rules.is_empty()).then(|| format!("\nOf the project:{rules}")));
            }
            page::of_text(&format!("{}, newest first", name.to_ascii_uppercase()), &lines, offset)
        }
        (_, Some(query)) => {
            let day = |key| {
                let read = |day| {
                    period::of_day(day).ok_or_else(|| fault!("`{key}` must be a day such as 2026-05-04."))
                };
                text(key).map_or(Ok(recall::ALL_TIME), read)
            };
            let speaker = text("speaker").map(speaker).transpose()?;
            recall::evidence(chat, session, query, speaker, day("since")?.start..day("until")?.end)
        }
        (None, None) => Err(fault!("Give `query` to search, or `ref` to read.")),
    }
}

fn speaker(name: &str) -> Result<Speaker> {
    match name {
        "user" => Ok(Speaker::User),
        "agent" => Ok(Speaker::Agent),
        "tool" => Ok(Speaker::Tool),
        _ => Err(fault!("`speaker` must be user, agent or tool.")),
    }
}

/// The ledger with this turn's notes in it.
fn with_notes(indexes: &Indexes, turn: &TurnState) -> Ledger {
    let mut ledger = indexes.amended_ledger();
    for earlier in &turn.notes {
        ledger.note(earlier).ok();
    }
    ledger
}
