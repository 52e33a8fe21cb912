//! What a conversation is told as it opens, or when its chat moves to another project.

use context::RECALL_TOOL;
use ilang::{Fact, Field};
use index::{FileState, Opening};
use ports::Result;
use text::tokens;
use transcript::calendar;

use crate::chat::Chat;
use crate::host::job_of;
use crate::recall;
use crate::store::reports::{self, Report};
use crate::store::{Runtime, SessionState, indexes, roster};

const SWITCH: &str = include_str!("../../../plugin-manifest/switch.md");
const REPORTS: &str = include_str!("../../../plugin-manifest/reports.md");
const EARLIER_RUNS: &str = include_str!("../../../plugin-manifest/earlier-runs.md");
/// Reports may take one part in this many of the budget.
const REPORT_SHARE: u32 = 7;

/// The text, if there is anything to tell. What can't be read is reported, and left out.
pub fn background(chat: &Chat, session: &SessionState, opening: Opening) -> Option<String> {
    let project = chat.tolerate(indexes::project_of(chat, session)).flatten();
    if let Some(project) = project.as_ref().filter(|_| !chat.is_incognito()) {
        chat.tolerate(roster::catch_up(chat, project));
    }
    let mut indexes = indexes::open(chat, session);
    if opening != Opening::NewSession {
        indexes::save(chat, &mut indexes);
    }

    let reach = chat.tolerate(recall::reach(chat, session)).unwrap_or_default();
    let keys = reach.sessions.iter().chain(reach.spans.iter().map(|span| &span.session));
    let has_sources = indexes
        .project_file
        .as_ref()
        .is_some_and(|file| keys.into_iter().any(|key| file.project.draws_on(key)));
    let name = indexes.project_file.as_ref().map(|file| &file.name).filter(|_| opening == Opening::Switch);
    let lead = name.map(|name| SWITCH.trim_end().replace("{}", name));
    let news = (opening != Opening::Switch).then(|| chat.tolerate(news(chat, session, opening))?).flatten();
    let taken: u32 = lead.iter().chain(&news).map(|text| tokens::estimate(text)).sum();
    let body = indexes.background(
        opening,
        chat.settings.restore_budget.saturating_sub(taken),
        has_sources,
        |path| {
            Some(match chat.host.files.inspect(chat.workspace()?, path) {
                // Its tools see other files than we do.
                _ if chat.config()["isSandboxed"] == true => FileState::Unknown,
                Ok(Some(file)) => FileState::Modified(file.modified),
                Ok(None) => FileState::Missing,
                Err(_) => FileState::Unknown,
            })
        },
    );
    let text = [lead, body, news].into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    Some(if Runtime::load(chat).lacks_recall { without_recall(&text) } else { text })
        .filter(|text| !text.is_empty())
}

/// A text of ours for an agent that is not offered the tool: without the sentences and the fields that point to it.
pub(crate) fn without_recall(text: &str) -> String {
    let pointer = format!("|recall:{RECALL_TOOL}");
    let line = |line: &str| match line.split_once(&pointer) {
        Some((counts, _)) if line.starts_with("::OMITTED") => Some(format!("{counts}}}")),
        _ => (line.starts_with("::") || !line.contains(RECALL_TOOL)).then(|| line.to_owned()),
    };
    text.lines().filter_map(line).collect::<Vec<_>>().join("\n")
}

/// For a job, that it has run before. For the owner, how jobs and subagents have ended since they last spoke.
fn news(chat: &Chat, session: &SessionState, opening: Opening) -> Result<Option<String>> {
    if let Some(job) = job_of(chat.key) {
        let has_run =
            chat.archive()?.sessions()?.iter().any(|key| key != chat.key && job_of(key) == Some(job));
        return Ok(has_run.then(|| EARLIER_RUNS.trim_end().to_owned()));
    }
    let mut reports = if chat.is_owners_alone(&session.voices) { reports::load(chat)? } else { Vec::new() };
    reports.retain(|report| Some(report.agent.as_str()) == chat.agent());
    if reports.is_empty() {
        return Ok(None);
    }
    let mut since = session.voices.owner_spoke.filter(|_| opening == Opening::Reset);
    if let (None, Some(project)) = (since, indexes::project_of(chat, session)?) {
        let members = roster::around(chat, &project)?
            .into_iter()
            .filter(|member| chat.beside(&member.key).agent() == chat.agent());
        since = members.filter_map(|member| member.progress.voices.owner_spoke).max();
    }
    reports.retain(|report| Some(report.time) > since);

    // Failures have the first claim on the room, and then the latest.
    let lines: Vec<String> = reports.iter().map(|report| line(chat, report)).collect();
    let (mut room, mut is_shown) = (chat.settings.restore_budget / REPORT_SHARE, vec![false; reports.len()]);
    for has_failed in [true, false] {
        for index in (0..reports.len()).rev().filter(|&index| reports[index].has_failed == has_failed) {
            let left = room.checked_sub(tokens::estimate(&lines[index]));
            (room, is_shown[index]) = (left.unwrap_or(room), left.is_some());
        }
    }
    let mut shown: Vec<String> =
        lines.into_iter().zip(is_shown).filter_map(|(line, is_shown)| is_shown.then_some(line)).collect();
    let others = reports.len() - shown.len();
    shown.extend((others > 0).then(|| format!("…and {others} more.")));
    Ok((!shown.is_empty()).then(|| format!("{REPORTS}{}", shown.join("\n"))))
}

fn line(chat: &Chat, Report { name, time, has_failed, text, .. }: &Report) -> String {
    let extra = vec![
        Field::new("status", if *has_failed { "failed" } else { "ran" }),
        Field::new("on", calendar::minute(time + chat.utc_offset_ms())),
    ];
    let value = Some(text.clone()).filter(|text| !text.is_empty());
    Fact { key: Some(name.clone()), value, extra, ..Fact::default() }.to_string()
}
