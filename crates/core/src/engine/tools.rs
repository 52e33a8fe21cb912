//! The agent's tools.

use serde_json::Value;
use text::tokens;
use transcript::ToolCall;

use super::indexes::Indexes;
use super::recall::{self, Recalled};
use super::scope::Scope;
use super::session::Session;
use super::turn::Turn;
use crate::archive::search;
use crate::extract::notes;
use crate::ledger::Ledger;
use crate::protocol::{Flow, Io, Outcome};
use crate::tools::Call;

const HITS: usize = 6;
/// So that recalling can't refill the context.
const RECALL_TOKENS_A_TURN: u32 = 12_000;

pub(super) fn call(io: &mut Io, scope: &Scope, name: &str, arguments: Value) -> Flow<Outcome> {
    let mut turn: Turn = scope.load(io)?;
    let answer = if name == notes::TOOL {
        // The note itself is recorded when the ledger reads this call in the transcript.
        let mut ledger = ledger(io, scope, &turn)?;
        let call =
            Call::new(&ToolCall { id: String::new(), name: name.to_owned(), arguments }, ledger.messages);
        let receipt = notes::apply(&mut ledger.items, &call).map_err(|refusal| refusal.to_string());
        turn.notes.push(call);
        receipt
    } else if turn.recalled >= RECALL_TOKENS_A_TURN.min(scope.window() / 4) {
        Err("This turn has recalled all that it may. Work with what you have; more can be recalled in the next.".to_owned())
    } else {
        recall(io, scope, &turn, &arguments)?.inspect(|text| turn.recalled += tokens::estimate(text))
    };
    scope.save(io, &turn);
    Ok(Outcome::Reply { is_error: answer.is_err(), text: answer.unwrap_or_else(|refusal| refusal) })
}

/// The ledger with this turn's notes in it.
fn ledger(io: &mut Io, scope: &Scope, turn: &Turn) -> Flow<Ledger> {
    let session = Session::load(io, scope)?;
    let mut ledger = Indexes::open(io, scope, &session)?.ledger();
    for earlier in &turn.notes {
        notes::apply(&mut ledger.items, earlier).ok();
    }
    Ok(ledger)
}

fn recall(io: &mut Io, scope: &Scope, turn: &Turn, arguments: &Value) -> Flow<Recalled<String>> {
    let text = |key: &str| arguments[key].as_str().map(str::trim).filter(|text| !text.is_empty());
    let offset = arguments["offset"].as_f64().unwrap_or_default() as usize;
    Ok(match (text("ref"), text("query")) {
        (Some(reference), _) if recall::is_reference(reference) => {
            recall::message(io, scope, reference, offset)?
        }
        (Some(name), None) => recall::section(&ledger(io, scope, turn)?, name, offset),
        (_, Some(query)) => recall::search(io, scope, query, HITS)?.map(|hits| search::render(&hits)),
        (None, None) => Err("Give `query` to search, or `ref` to read.".to_owned()),
    })
}
