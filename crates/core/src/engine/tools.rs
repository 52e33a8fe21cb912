//! The agent's tools.

use serde_json::Value;
use transcript::ToolCall;

use super::scope::Scope;
use super::session::Session;
use super::turn::Turn;
use crate::extract::notes;
use crate::ledger::Section;
use crate::protocol::{Flow, Io, Outcome};
use crate::select;
use crate::tools::Call;

pub(super) fn call(io: &mut Io, scope: &Scope, name: &str, arguments: Value) -> Flow<Outcome> {
    let mut turn: Turn = scope.load(io)?;
    let mut ledger = Session::load(io, scope)?.ledger.settled();
    for earlier in &turn.notes {
        notes::apply(&mut ledger.items, earlier).ok();
    }
    let answer = if name == notes::TOOL {
        // The note itself is recorded when the ledger reads this call in the transcript.
        let call =
            Call::new(&ToolCall { id: String::new(), name: name.to_owned(), arguments }, ledger.messages);
        let receipt = notes::apply(&mut ledger.items, &call).map_err(|refusal| refusal.to_string());
        turn.notes.push(call);
        scope.save(io, &turn);
        receipt
    } else {
        let section = Section::ALL.into_iter().find(|section| arguments["ref"] == section.name());
        let lines = ledger
            .items
            .iter()
            .filter(|item| Some(item.section()) == section)
            .map(|item| select::line(item, true));
        section
            .map(|_| lines.collect::<Vec<_>>().join("\n"))
            .ok_or_else(|| "`ref` must name a section, such as RULES.".to_owned())
    };
    Ok(Outcome::Reply { is_error: answer.is_err(), text: answer.unwrap_or_else(|refusal| refusal) })
}
