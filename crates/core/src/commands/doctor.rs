//! `doctor`: whether the engine is really at work, and whether the host's settings help or hinder it.

use bootstrap::{Command, Finding, Status};
use serde_json::Value;

use super::compatibility::ID;
use super::diet::Workspace;
use super::{Report, compatibility};
use crate::engine::scope::Scope;
use crate::engine::session::Session;
use crate::protocol::{Answer, ArchiveQuery, Flow, Io, Query};

pub(super) fn report(io: &mut Io, scope: &Scope, workspace: &Workspace) -> Flow<Report> {
    let config = io.config()?;
    let health = io
        .attempt(Query::Health)?
        .map(|answer| if let Answer::Json(health) = answer { health } else { Value::Null });
    let choice = [("plugins.slots.contextEngine", ID.into())];
    let mut findings =
        Vec::from_iter(compatibility::slot(&config).map(|verdict| finding("engine", verdict, &choice)));
    findings.push(quarantine(health));
    findings.extend(compatibility::release(&config).map(|verdict| finding("host", verdict, &[])));
    findings.push(finding("compaction", compatibility::boundaries(io)?, &[]));
    findings.extend([runtime(&config), archive(io, scope)?]);
    findings.extend([privacy(&config, scope, &Session::load(io, scope)?), flush(&config, scope)]);
    findings.extend(bootstrap::advice(&config, scope.agent(), &workspace.audit(io)?));
    let lines: Vec<String> = findings.iter().map(Finding::render).collect();
    Ok(Report::new(lines.join("\n"), serde_json::json!({ "findings": findings })))
}

fn finding(subject: &'static str, verdict: Result<String, String>, settings: &[(&str, Value)]) -> Finding {
    let command = |(key, value): &(&str, Value)| {
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Command {
            line: format!("openclaw config set {key} {word}"),
            key: (*key).to_owned(),
            value: Some(value.clone()),
        }
    };
    match verdict {
        Ok(explanation) => Finding { subject, status: Status::Ok, explanation, commands: Vec::new() },
        Err(explanation) => Finding {
            subject,
            status: Status::Advice,
            explanation,
            commands: settings.iter().map(command).collect(),
        },
    }
}

fn quarantine(health: Result<Value, String>) -> Finding {
    let verdict = health
        .map_err(|_| {
            "The gateway did not answer, so it is not known whether the engine is at work.".to_owned()
        })
        .and_then(|health| {
            match health["contextEngines"]["quarantined"]
                .as_array()
                .into_iter()
                .flatten()
                .find(|engine| engine["engineId"] == ID)
            {
                Some(engine) => Err(format!(
                    "The gateway has quarantined the engine ({}). Restart the gateway.",
                    engine["reason"]
                )),
                None => Ok("It is running, and has not quarantined the engine.".to_owned()),
            }
        });
    finding("gateway", verdict, &[])
}

/// A runtime that keeps its own history, such as a vendor's command line, never asks an engine for it.
fn runtime(config: &Value) -> Finding {
    fn collect<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        found.extend(
            value["agentRuntime"]["id"]
                .as_str()
                .filter(|id| !matches!(*id, "openclaw" | "auto") && !found.contains(id)),
        );
        let children = value
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.values())
            .chain(value.as_array().into_iter().flatten());
        children.for_each(|child| collect(child, found));
    }
    let mut others = Vec::new();
    collect(config, &mut others);
    let verdict = match others.join(", ") {
        names if names.is_empty() => {
            Ok("No model is pinned to a runtime that keeps its own history.".to_owned())
        }
        names => Err(format!(
            "Models that run under {names} keep their own history, which the index does not slim."
        )),
    };
    finding("runtime", verdict, &[])
}

fn archive(io: &mut Io, scope: &Scope) -> Flow<Finding> {
    let size = scope.archive(io, ArchiveQuery::Size)?;
    let verdict = size.map(|size| {
        format!("It opens, and holds {:.1} of {} MB.", size.bytes / 1e6, scope.settings.archive_megabytes)
    });
    Ok(finding("archive", verdict.map_err(|reason| format!("It can't be opened: {reason}")), &[]))
}

fn privacy(config: &Value, scope: &Scope, main: &Session) -> Finding {
    let allowed =
        scope.host.config["allowFrom"].as_object().into_iter().flat_map(|channels| channels.values());
    let admits_others =
        allowed.filter_map(Value::as_array).any(|senders| senders.len() > 1 || senders.contains(&"*".into()));
    let is_shared = config["session"]["dmScope"].as_str().unwrap_or("main") == "main"
        && (admits_others || main.voices.guests);
    let verdict = match is_shared {
        true => Err("Several people's direct chats share one session, so each can see its index, its recall and the project.".to_owned()),
        false => Ok("No session is shared by several people's direct chats.".to_owned()),
    };
    finding("direct chats", verdict, &[("session.dmScope", "per-channel-peer".into())])
}

fn flush(config: &Value, scope: &Scope) -> Finding {
    let is_hosts = config["agents"]["defaults"]["compaction"]["memoryFlush"]["enabled"] != false;
    let verdict = match (scope.settings.memory_flush, is_hosts) {
        (true, false) => Ok("New rules, decisions and facts go into the daily note at each compaction, with no model call.".to_owned()),
        _ => Err("The plugin can write the daily note at each compaction with no model call, in place of the host's flush.".to_owned()),
    };
    let settings = [
        ("plugins.entries.session-index.config.memoryFlush", true.into()),
        ("agents.defaults.compaction.memoryFlush.enabled", false.into()),
    ];
    finding("daily notes", verdict, &settings)
}
