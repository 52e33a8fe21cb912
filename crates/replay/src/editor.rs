//! The editor's side of a replay: it is called when the gateway would call it, and each call is billed.

use plugin::Simulation;
use plugin::editor::Route;
use plugin::handlers::{self, Completion, EditorStep};
use ports::Result;
use text::tokens;

use super::comparison::EditorUse;

/// Answers a brief.
pub type Model<'a> = &'a dyn Fn(&str) -> Result<String>;

pub(super) struct Editor<'a> {
    model: Model<'a>,
    pub(super) used: EditorUse,
}

impl<'a> Editor<'a> {
    pub(super) fn new(model: Model<'a>) -> Self {
        Self { model, used: EditorUse::default() }
    }

    /// Does what is due after a turn, and what falls due before the next starts at `until`.
    pub(super) fn work(&mut self, gateway: &mut Simulation, until: Option<i64>) -> Result<()> {
        loop {
            let due_at = match handlers::editor_next(gateway.host(), &Route::own("replay/editor"))? {
                EditorStep::Rest => None,
                EditorStep::Wait { ms } => Some(gateway.now + i64::from(ms)),
                EditorStep::Call { call } => {
                    let completion = self.ask(&format!("{}\n\n{}\n", call.instructions, call.prompt));
                    handlers::editor_answered(gateway.host(), &call.pending, &completion)?;
                    Some(gateway.now)
                }
            };
            match due_at.filter(|due_at| *due_at <= until.unwrap_or_default().max(gateway.now)) {
                Some(due_at) => gateway.now = due_at,
                None => return Ok(()),
            }
        }
    }

    fn ask(&mut self, brief: &str) -> Completion {
        match (self.model)(brief) {
            Ok(text) => {
                let (input, output) = (tokens::estimate(brief), tokens::estimate(&text));
                self.used.calls += 1;
                self.used.input_tokens += input;
                self.used.output_tokens += output;
                self.used.cost += context::call_cost(input, output);
                Completion::Returned { text, stop_reason: None, tokens: input + output }
            }
            Err(fault) => Completion::Threw { reason: fault.0 },
        }
    }
}
