//! A cron run or a subagent starts or ends.

use index::Errand;
use ports::Result;
use project::ProjectRef;
use serde_json::Value;

use crate::chat::Chat;
use crate::host::{ChatKind, Host, RunOrigin, agent_of};
use crate::store::reports::{self, Report};
use crate::store::runs::Run;
use crate::store::{Background, Progress, SessionState, choices, indexes};

/// Whether a session's turns must begin with [`run_started`].
pub fn is_run(key: &str) -> bool {
    ChatKind::of(key) == ChatKind::Run
}

/// Settles whether a run is given the owner's rules, and of which project.
pub fn run_started(host: Host, origin: &RunOrigin) -> Result<()> {
    let chat = &Chat::of(host)?;
    if origin.spawned_by.is_none() && origin.job.is_null() {
        return Ok(());
    }
    let main = chat.main_key(chat.agent().unwrap_or_default());
    let (key, time) = origin
        .spawned_by
        .as_deref()
        .map(|parent| (parent, i64::MAX))
        .or(origin.jobs_chat())
        .unwrap_or((&main, i64::MAX));
    let (starter, known) = (&chat.beside(key), Run::load(chat));
    let timeline = choices::timeline(starter)?;
    let is_owners = origin.is_owners_job(&chat.owners).unwrap_or_else(|| match ChatKind::of(key) {
        ChatKind::Run => Run::load(starter).project.is_some(),
        _ => key == main && origin.spawned_by.is_none() || starter.is_owners(&Progress::load(starter).voices),
    });
    // A subagent stays with the project in which it was spawned. A job loses one that has been taken back.
    let spawned_in = known.parent.as_ref().and_then(|(_, shelf)| timeline.on_shelf(*shelf));
    let choices = choices::load(chat)?;
    let project = Some(spawned_in.unwrap_or(timeline.at(time)))
        .filter(|project| is_run(key) || choices.allows(starter.agent().unwrap_or_default(), project))
        .unwrap_or(timeline.current());
    let lender = project.lender.as_deref().or(starter.agent()).filter(|home| Some(*home) != chat.agent());
    let is_trusted = is_owners && origin.stays_with_owner(&chat.owners, &host.facts.admitted);
    let shelf =
        if starter.shares_project(&Progress::load(starter).voices) { timeline.shelf(project) } else { 0 };
    let run = Run {
        parent: origin.spawned_by.clone().map(|parent| (parent, shelf)),
        label: origin.label.clone(),
        project: is_trusted.then(|| ProjectRef { id: project.id, lender: lender.map(str::to_owned) }),
    };
    run.save(chat);
    Ok(())
}

/// After a subagent's turn, tells the session that spawned it what it has done so far.
pub(super) fn report_to_parent(chat: &Chat) -> Result<()> {
    let run = if is_run(chat.key) { Run::load(chat) } else { Run::default() };
    let Some((key, shelf)) = &run.parent else { return Ok(()) };
    let parent = &chat.beside(key);
    if !exists(parent) {
        return Ok(());
    }
    let mut session = SessionState::load(parent)?;
    session.turn_to(*shelf);
    let errand = Errand::new(chat.key, &SessionState::load(chat)?.ledger, &session.ledger);
    indexes::change_journal(parent, *shelf, |journal| journal.note(errand))?;
    tell_owner(chat, &run, false, chat.archive()?.last_reply()?.unwrap_or_default())
}

/// A subagent has ended, perhaps with no reply. `outcome` is the host's word for how.
pub fn subagent_ended(host: Host, parent: &str, outcome: &str, error: &str) -> Result<()> {
    let chat = &Chat::of(host)?;
    let run = Run::load(chat);
    let (key, shelf) = match &run.parent {
        Some((key, shelf)) => (key.as_str(), *shelf),
        None => (parent, SessionState::load(&chat.beside(parent))?.ledger.shelf()),
    };
    let parent = &chat.beside(key);
    if exists(parent) {
        indexes::change_journal(parent, shelf, |journal| journal.end_errand(chat.key))?;
    }
    match outcome {
        "error" | "timeout" => {
            tell_owner(chat, &run, true, format!("{outcome} {error}").trim_end().to_owned())
        }
        _ => Ok(()),
    }
}

/// A subagent may outlive the session that spawned it, of which nothing may then be written again.
fn exists(chat: &Chat) -> bool {
    let progress = Progress::load(chat);
    progress.bookmark.messages > 0 || progress.background != Background::Due
}

fn tell_owner(chat: &Chat, run: &Run, has_failed: bool, text: String) -> Result<()> {
    let parent = run.parent.as_ref().filter(|(parent, _)| run.project.is_some() && !is_run(parent));
    let Some((parent, _)) =
        parent.filter(|(parent, _)| !chat.is_incognito() && !chat.beside(parent).is_incognito())
    else {
        return Ok(());
    };
    let name = format!("subagent {}", run.label.as_deref().unwrap_or_default()).trim_end().to_owned();
    let agent = agent_of(parent).unwrap_or_default().to_owned();
    reports::add(chat, Report { run: chat.key.to_owned(), agent, name, time: chat.now(), has_failed, text })
}

/// Takes the host's news of a job, and keeps it if that is how a run ended. A job that runs in a chat has told that
/// chat, unless it failed.
pub fn job_changed(host: Host, news: &Value) -> Result<()> {
    let (chat, job) = (&Chat::of(host)?, &news["job"]);
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let has_failed = news["status"] == "error";
    let is_owners_news =
        news["sessionTarget"] != "main" && job["declarationKey"].is_null() && news["status"] == "ok";
    if news["action"] != "finished" || !(has_failed || is_owners_news) {
        return Ok(());
    }
    let agent =
        news["agentId"].as_str().or(news["sessionKey"].as_str().and_then(agent_of)).or(chat.default_agent());
    let words = text(&news[if has_failed { "error" } else { "summary" }]);
    let report = Report {
        run: text(&news["jobId"]),
        agent: agent.unwrap_or_default().to_owned(),
        name: format!("job {}", text(&job["name"])),
        time: chat.now(),
        has_failed,
        text: if transcript::is_silence(&words) { String::new() } else { words },
    };
    reports::add(chat, report)
}
