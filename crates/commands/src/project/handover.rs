//! `handover`: gives another of the owner's agents the project in use, or takes it back.

use locale::say;
use plugin::Chat;
use plugin::store::{SessionState, choices, indexes, roster};
use ports::{Fault, Result};
use project::{Handover, ProjectRef};
use serde_json::json;

use super::menu::{self, Menu};
use crate::report::Report;

const OFF: &str = "off";

/// Takes `AGENT` or `AGENT off`.
pub(crate) fn run(chat: &Chat, session: &SessionState, typed: &str) -> Result<Report> {
    let menu = Menu::open(chat, session)?.for_managing(session)?;
    let (name, id) = (&menu.current.name, menu.current.own_id(chat)?);
    let lent = ProjectRef { id, lender: chat.agent().map(str::to_owned) };
    let borrowers = menu.borrowers(&menu.current.project);
    let others: Vec<&str> = chat.agents().into_iter().filter(|agent| Some(*agent) != chat.agent()).collect();
    let typed = typed.to_lowercase();
    let text = match typed.split_whitespace().collect::<Vec<_>>()[..] {
        [agent, OFF] | [OFF, agent] if borrowers.contains(&agent) => {
            roster::catch_up(chat, &menu.current.project)?;
            choices::change(chat, |choices| {
                choices.handovers.retain(|handover| handover.borrower != agent || handover.project != lent);
                menu::vacate(chat, choices, agent, &lent)
            })?;
            say!(
                chat.locale,
                "Agent {agent} no longer has project {name}. What it added stays in the project.",
                agent,
                name
            )
        }
        [agent] if others.contains(&agent) && chat.workspace_of(Some(agent)) == chat.workspace() => {
            return Err(Fault(say!(
                chat.locale,
                "Agent {agent} has the same workspace, and so has every project. There, type /index project {name}.",
                agent,
                name
            )));
        }
        [agent] if others.contains(&agent) => {
            indexes::save(chat, &mut indexes::open(chat, session));
            give(chat, agent, &lent)?;
            let done = say!(
                chat.locale,
                "Agent {agent} now shares project {name} both ways, and can recall what was said in it. Your chats with {agent} go on in it; one that has chosen a project joins with /index project {lender}/{name}.",
                agent,
                name,
                lender = chat.agent().unwrap_or_default()
            );
            format!("{done}\n{}", say!(chat.locale, "To take it back: /index handover {agent} off", agent))
        }
        _ if others.is_empty() => return Err(Fault(say!(chat.locale, "This gateway has no other agent."))),
        _ => {
            let holders =
                if borrowers.is_empty() { say!(chat.locale, "no other agent") } else { borrowers.join(", ") };
            return Err(Fault(say!(
                chat.locale,
                "Project {name} is shared with {holders}. /index handover AGENT shares it, and /index handover AGENT off takes it back. Your other agents: {others}.",
                name,
                holders,
                others = others.join(", ")
            )));
        }
    };
    Ok(Report::new(text, json!({ "project": name })))
}

fn give(chat: &Chat, agent: &str, lent: &ProjectRef) -> Result<()> {
    // What that agent's chats have said so far belongs to the project that they leave.
    let main = chat.main_key(agent);
    let borrower = &chat.beside(&main);
    let left = choices::timeline(borrower)?.current().clone();
    chat.tolerate(roster::catch_up(borrower, &left));
    choices::change(chat, |choices| {
        if !choices.allows(agent, lent) {
            choices.handovers.push(Handover { borrower: agent.to_owned(), project: lent.clone() });
        }
        choices.switch_agent(agent, chat.now(), lent.clone());
        Ok(())
    })
}
