//! Which agents a command in a terminal is about. Each is named by the key of its main session.

use plugin::Chat;
use ports::{Result, fault};
use serde_json::json;

use super::report::Report;

/// The one that was named. Else all of them if the command covers all, the default one first, or else that one.
pub(super) fn meant(gateway: &Chat, named: Option<&str>, covers_all: bool) -> Result<Vec<String>> {
    let (mut agents, default) = (gateway.agents(), gateway.default_agent());
    agents.retain(|agent| Some(*agent) != default);
    agents.splice(..0, default);
    let known = agents.join(", ");
    match named {
        Some(named) => agents.retain(|agent| agent.eq_ignore_ascii_case(named)),
        None if covers_all || agents.len() == 1 => {}
        None => agents.retain(|agent| Some(*agent) == default),
    }
    match named {
        _ if !agents.is_empty() => Ok(agents.into_iter().map(|agent| gateway.main_key(agent)).collect()),
        Some(named) => Err(fault!("there is no agent {named}; the agents are {known}")),
        None => Err(fault!("say which agent with --agent: {known}")),
    }
}

/// The one whose limits hold for a folder: the named one, or the one whose workspace that is, or the first.
pub(super) fn of_folder(gateway: &Chat, named: Option<&str>, folder: &str) -> Result<String> {
    let mut keys = meant(gateway, named, true)?;
    let is_its = |key: &String| gateway.beside(key).workspace() == Some(folder.trim_end_matches(['/', '\\']));
    Ok(keys.swap_remove(keys.iter().position(is_its).unwrap_or(0)))
}

/// Runs a command for each. The JSON of several is the first one's, with every agent's under `agents`.
pub(super) fn each(gateway: &Chat, keys: &[String], run: &dyn Fn(&Chat) -> Result<Report>) -> Result<Report> {
    if let [only] = keys {
        return run(&gateway.beside(only));
    }
    let (mut all, mut texts, mut by_agent) = (Report::default(), Vec::new(), json!({}));
    for chat in keys.iter().map(|key| gateway.beside(key)) {
        let agent = chat.agent().unwrap_or_default();
        match run(&chat) {
            Ok(report) => {
                texts.push(format!("Agent {agent}\n{}", report.text));
                all.is_flawed |= report.is_flawed;
                by_agent[agent] = report.json.clone();
                all.json = if all.json.is_null() { report.json } else { all.json };
            }
            Err(fault) => all.remarks.push(format!("agent {agent}: {fault}")),
        }
    }
    all.json["agents"] = by_agent;
    Ok(Report { is_flawed: all.is_flawed || texts.is_empty(), text: texts.join("\n\n"), ..all })
}
