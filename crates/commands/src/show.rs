//! `show` and `preview`: both indexes as they stand, and what a new session is given.

use ilang::{Anchor, Fact, SessionIndex};
use index::Opening;
use plugin::store::{SessionState, indexes};
use plugin::{Chat, restore};
use project::ProjectLine;
use serde_json::json;
use text::secrets;

use super::report::Report;

const PHONE_BUDGET: u32 = 1000;
const EDITED: &str = "✎ ";
const ENDED_RULES: usize = 5;
/// Telegram takes 4,096 characters in a message.
const MESSAGE_BYTES: usize = 3800;

pub(super) fn as_the_model_reads(chat: &Chat, session: &SessionState) -> Report {
    let text = indexes::open(chat, session).summary(None);
    Report::new(&*text, json!({ "text": text }))
}

/// What a session that is new altogether would be given in the chat's project, to the byte.
pub(super) fn preview(chat: &Chat, session: &SessionState) -> Report {
    let text = restore::background(chat, session, Opening::NewSession);
    Report::new(
        text.as_deref().unwrap_or("A new session would be given nothing yet."),
        json!({ "text": text }),
    )
}

pub(super) fn for_phone(chat: &Chat, session: &SessionState) -> Report {
    let mut indexes = indexes::open(chat, session);
    indexes.promote();
    indexes.budget = indexes.budget.min(PHONE_BUDGET);
    let edited = indexes.edited_lines();
    let mut text = lists(&indexes.session_index(), &edited);
    text.extend(text.contains(EDITED).then(|| {
        format!("\n\n{EDITED}marks the editor's lines; the others are quotations, or come from tools.")
    }));
    let ended = indexes.editions.ended_rules(&session.ledger);
    let ended = ended.iter().rev().filter(|(_, rule)| !text.contains(rule)).take(ENDED_RULES);
    let ended: String = ended.map(|(id, rule)| format!("\n• {id} {rule}")).collect();
    text.extend(
        (!ended.is_empty())
            .then(|| format!("\n\nRules that the editor has ended (/index pin ID brings one back){ended}")),
    );
    if let Some((project, file)) = indexes.shown_project().zip(indexes.project_file.as_ref()) {
        let is_everywhere = |line: &&ProjectLine| !file.project.has(line.fingerprint()) && line.is_rule();
        let (everywhere, mut own): (Vec<_>, Vec<_>) = project.lines().iter().partition(is_everywhere);
        own.retain(|line| !text.contains(line.words()));
        for (title, lines) in
            [("In every project".to_owned(), everywhere), (format!("Project {}", file.name), own)]
        {
            let line = |line: &ProjectLine| match line.id() {
                Some(id) => format!("\n• {id} {}", line.words()),
                None => format!("\n• {} {}: {}", line.handle(), line.kind(), line.words()),
            };
            text.extend(
                (!lines.is_empty())
                    .then(|| format!("\n\n{title}{}", lines.into_iter().map(line).collect::<String>())),
            );
        }
    }
    if text.len() > MESSAGE_BYTES {
        text = format!("{}\n…", text::head(&text, MESSAGE_BYTES).rsplit_once('\n').unwrap_or_default().0);
    }
    Report::plain(if text.is_empty() {
        "The index is empty so far.".to_owned()
    } else {
        secrets::mask(text.trim())
    })
}

/// Each line after the id or the source by which `unpin` takes it.
fn lists(index: &SessionIndex, edited: &[(String, String)]) -> String {
    let mark = |text: &str| {
        edited.iter().find(|(_, words)| text.ends_with(words)).map(|(id, _)| format!("{EDITED}{id}"))
    };
    let line = |handle: &Option<String>, text: &Option<String>| {
        let handle = &text.as_deref().and_then(mark).or(handle.clone());
        format!(
            "\n• {}",
            [handle, text].into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ")
        )
    };
    let stated = |fact: &Fact| match (&fact.key, &fact.value) {
        (Some(key), Some(value)) => Some(format!("{key}: {value}")),
        (_, value) => value.clone(),
    };
    let goal = |goal: &String| format!(": {}{goal}", mark(goal).map(|id| id + " ").unwrap_or_default());
    let said = |anchor: &Anchor| match (&anchor.note, &anchor.by) {
        (Some(note), Some(by)) => Some(format!("{note} ({by})")),
        (note, _) => note.clone(),
    };
    let sections: [(&str, String); 9] = [
        ("Goal", index.goal.primary.iter().map(goal).collect()),
        ("Rules", index.rules.iter().map(|rule| line(&rule.id, &rule.desc)).collect()),
        ("To do", index.todo.iter().map(|task| line(&task.at, &task.task)).collect()),
        ("Decisions", index.decisions.iter().map(|decision| line(&decision.id, &decision.desc)).collect()),
        ("Said", index.anchors.iter().map(|anchor| line(&anchor.r#ref, &said(anchor))).collect()),
        ("Risks", index.risks.iter().map(|risk| line(&risk.at, &risk.desc)).collect()),
        ("State", index.state.iter().map(|fact| line(&fact.at, &stated(fact))).collect()),
        ("Done", index.done.iter().map(|done| line(&done.at, &done.desc)).collect()),
        ("Files", index.artifacts.iter().map(|file| line(&file.at, &file.path)).collect()),
    ];
    let filled = sections.iter().filter(|(_, lines)| !lines.is_empty());
    filled.map(|(title, lines)| format!("{title}{lines}")).collect::<Vec<_>>().join("\n\n")
}
