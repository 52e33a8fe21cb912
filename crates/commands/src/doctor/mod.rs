//! `doctor`: whether the engine is really at work, and whether the host's settings help or hinder it.

mod agent;
mod tools;

use bootstrap::{ConfigCommand, Finding, FindingStatus};
use plugin::store::{SessionState, editor};
use plugin::{Chat, host};
use ports::Result;
use serde_json::{Value, json};

use super::compatibility::ID;
use super::diet::Workspace;
use super::report::Report;
use super::syntax::FolderArg;
use super::{Awaited, compatibility};

/// Takes the main session of each agent to check. What holds for them all is said once. The text has a line for each
/// agent, and of the other findings only the advice.
pub(super) fn report(gateway: &Chat, keys: &[String], awaited: &Awaited) -> Result<Report> {
    let (config, locale) = (gateway.config(), gateway.locale);
    let choice = [("plugins.slots.contextEngine", ID.into())];
    let mut findings = Vec::from_iter(
        compatibility::slot(config, locale).map(|verdict| finding("engine", verdict, &choice)),
    );
    findings.push(quarantine(awaited.health.as_ref()));
    findings.push(finding("compaction", compatibility::boundaries(awaited, locale), &[]));
    let hindrance =
        findings.iter().find(|finding| finding.status != FindingStatus::Ok).map(|finding| finding.subject);
    findings.extend(compatibility::release(config, locale).map(|verdict| finding("host", verdict, &[])));
    findings.extend([editor(config, gateway), archive(gateway)].into_iter().chain(telegram(config)));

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
    let agents: Vec<Finding> =
        keys.iter().map(|key| agent::verdict(&gateway.beside(key), hindrance)).collect();
    let advice: Vec<&Finding> =
        findings.iter().filter(|finding| finding.status != FindingStatus::Ok).collect();
    let passed = format!("{} other checks pass; --json lists them.", findings.len() - advice.len());
    let lines: Vec<String> = agents.iter().chain(advice).map(Finding::render).chain([passed]).collect();
    Ok(Report::new(lines.join("\n"), json!({ "findings": ([agents, findings].concat()) })))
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
    let command =
        |finding: Finding, (key, value): &(&str, Value)| finding.with(ConfigCommand::set(key, value.clone()));
    match verdict {
        Ok(explanation) => Finding::ok(subject, explanation),
        Err(explanation) => settings.iter().fold(Finding::advice(subject, explanation), command),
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
    finding("editor", verdict, &[(GRANT, json!({ "allowModelOverride": true, "allowedModels": [model] }))])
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

fn telegram(config: &Value) -> Option<Finding> {
    let verdict = match config["telegram"].as_object()?.get("dmHistoryLimit").and_then(Value::as_f64) {
        Some(0.0) => Ok("A direct chat's last messages are sent once.".to_owned()),
        _ => Err("With each prompt the host quotes a direct chat's last messages again, also those that were forgotten or said in another project.".to_owned()),
    };
    Some(finding("telegram", verdict, &[("channels.telegram.dmHistoryLimit", 0.into())]))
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
