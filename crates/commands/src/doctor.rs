//! `doctor`: whether the engine is really at work, and whether the host's settings help or hinder it.

use bootstrap::{ConfigCommand, Finding, FindingStatus};
use plugin::store::{SessionState, editor};
use plugin::{Chat, host};
use ports::Result;
use serde_json::Value;

use super::compatibility::ID;
use super::diet::Workspace;
use super::report::Report;
use super::syntax::FolderArg;
use super::{Awaited, compatibility};

/// Takes the main session of each agent to check. What holds for them all is said once.
pub(super) fn report(gateway: &Chat, keys: &[String], awaited: &Awaited) -> Result<Report> {
    let config = gateway.config();
    let choice = [("plugins.slots.contextEngine", ID.into())];
    let mut findings =
        Vec::from_iter(compatibility::slot(config).map(|verdict| finding("engine", verdict, &choice)));
    findings.push(quarantine(awaited.health.as_ref()));
    findings.extend(compatibility::release(config).map(|verdict| finding("host", verdict, &[])));
    findings.push(finding("compaction", compatibility::boundaries(awaited), &[]));
    findings.extend([runtime(config), editor(config, gateway), archive(gateway)]);

    let each: Vec<Vec<Finding>> =
        keys.iter().map(|key| of_agent(&gateway.beside(key))).collect::<Result<_>>()?;
    let is_common = |finding: &&Finding| each.iter().all(|own| own.contains(finding));
    findings.extend(each.iter().take(1).flatten().filter(is_common).cloned());
    for (key, own) in keys.iter().zip(&each) {
        let agent = gateway.beside(key).agent().unwrap_or_default();
        findings.extend(own.iter().filter(|finding| !is_common(finding)).map(|finding| Finding {
            explanation: format!("Agent {agent}: {}", finding.explanation),
            ..finding.clone()
        }));
    }
    let lines: Vec<String> = findings.iter().map(Finding::render).collect();
    Ok(Report::new(lines.join("\n"), serde_json::json!({ "findings": findings })))
}

fn of_agent(chat: &Chat) -> Result<Vec<Finding>> {
    let config = chat.config();
    let mut findings = vec![privacy(config, chat, &SessionState::load(chat)?), flush(config, chat)];
    match Workspace::new(chat.host.files, Some(chat), FolderArg::default())
        .and_then(|workspace| workspace.audit())
    {
        Ok(audit) => findings.extend(bootstrap::advice(config, chat.agent(), &audit)),
        Err(reason) => findings.push(finding("workspace", Err(format!("It can't be read: {reason}")), &[])),
    }
    Ok(findings)
}

fn finding(subject: &'static str, verdict: Result<String, String>, settings: &[(&str, Value)]) -> Finding {
    let command = |(key, value): &(&str, Value)| {
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let word = if value.is_object() { format!("'{word}'") } else { word };
        ConfigCommand {
            line: format!("openclaw config set {key} {word}"),
            key: (*key).to_owned(),
            value: Some(value.clone()),
        }
    };
    match verdict {
        Ok(explanation) => Finding { subject, status: FindingStatus::Ok, explanation, commands: Vec::new() },
        Err(explanation) => Finding {
            subject,
            status: FindingStatus::Advice,
            explanation,
            commands: settings.iter().map(command).collect(),
        },
    }
}

fn quarantine(health: Option<&Value>) -> Finding {
    let is_ours = |engine: &&Value| engine["engineId"] == ID;
    let quarantined =
        health.map(|health| health["contextEngines"]["quarantined"].as_array()?.iter().find(is_ours));
    let verdict = match quarantined {
        None => {
            Err("The gateway did not answer, so it is not known whether the engine is at work.".to_owned())
        }
        Some(Some(engine)) => Err(format!(
            "The gateway has quarantined the engine ({}). Restart the gateway.",
            engine["reason"]
        )),
        Some(None) => Ok("It is running, and has not quarantined the engine.".to_owned()),
    };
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

/// The host lets a plugin name a model only with the operator's grant.
fn editor(config: &Value, chat: &Chat) -> Finding {
    const GRANT: &str = "plugins.entries.session-index.llm";
    let grant = &config["plugins"]["llm"];
    let allows = |model: &str| {
        let is_listed = |models: &Vec<Value>| models.iter().any(|listed| listed == model || listed == "*");
        grant["allowModelOverride"] == true && grant["allowedModels"].as_array().is_none_or(is_listed)
    };
    let model = chat.settings.editor_model.as_deref();
    let verdict = match model {
        _ if !editor::is_on(chat) => Ok("It is off, so no model is called.".to_owned()),
        None => Ok(format!(
            "It uses each chat's own model. To name a cheaper one, set editorModel; that needs the grant {GRANT}.allowModelOverride."
        )),
        Some(model) if allows(model) => Ok(format!("It uses {model}, as the host allows.")),
        Some(model) => Err(format!("The host will refuse its calls to {model} until you grant that.")),
    };
    finding(
        "editor",
        verdict,
        &[(GRANT, serde_json::json!({ "allowModelOverride": true, "allowedModels": [model] }))],
    )
}

fn archive(chat: &Chat) -> Finding {
    let verdict = match chat.archive().and_then(|archive| archive.size()) {
        Ok(bytes) => Ok(format!(
            "It opens, and holds {:.1} of {} MB.",
            bytes as f64 / 1e6,
            chat.settings.archive_megabytes
        )),
        Err(reason) => Err(format!("It can't be opened: {reason}")),
    };
    finding("archive", verdict, &[])
}

fn privacy(config: &Value, chat: &Chat, main: &SessionState) -> Finding {
    let allowed =
        chat.host.facts.admitted["allowFrom"].as_object().into_iter().flat_map(|channels| channels.values());
    let admits_others =
        allowed.filter_map(Value::as_array).any(|senders| senders.len() > 1 || senders.contains(&"*".into()));
    let is_shared = config["session"]["dmScope"].as_str().unwrap_or("main") == "main"
        && (admits_others || main.voices.guests);
    if host::groups_join_main(&chat.host.facts.admitted) {
        let verdict = "Groups share the main session, so they see its index, and once a guest speaks it has no project. \
            A binding may set the same.";
        return finding("groups", Err(verdict.to_owned()), &[("session.groupScope", "per-group".into())]);
    }
    let verdict = match is_shared {
        true => Err("Several people's direct chats share one session, so each can see its index, its recall and the project.".to_owned()),
        false => Ok("No session is shared by several people's direct chats.".to_owned()),
    };
    finding("direct chats", verdict, &[("session.dmScope", "per-channel-peer".into())])
}

fn flush(config: &Value, chat: &Chat) -> Finding {
    let is_hosts = config["agents"]["defaults"]["compaction"]["memoryFlush"]["enabled"] != false;
    let verdict = match (chat.settings.memory_flush, is_hosts) {
        (true, false) => Ok("New rules, decisions and facts go into the daily note at each compaction, with no model call.".to_owned()),
        _ => Err("The plugin can write the daily note at each compaction with no model call, in place of the host's flush.".to_owned()),
    };
    let settings = [
        ("plugins.entries.session-index.config.memoryFlush", true.into()),
        ("agents.defaults.compaction.memoryFlush.enabled", false.into()),
    ];
    finding("daily notes", verdict, &settings)
}
