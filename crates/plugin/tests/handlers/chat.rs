//! Plays model-written turns through the simulated gateway.

use commands::Awaited;
use context::Slot;
use ports::Notice;
use serde_json::{Value, json};
use session_index_plugin::handlers::{self, Assembled, CompactReason, Verdict};
use session_index_plugin::{ReplyText, Simulation};
use transcript::Kind;

use crate::sqlite::Database;

pub const RULE: &str = "Never email the landlord without asking me.";

pub struct Chat<'a> {
    pub gateway: Simulation<'a>,
}

impl<'a> Chat<'a> {
    pub fn new(database: &'a Database, settings: Value) -> Self {
        let mut gateway = Simulation::new(settings, Some(database));
        gateway.now = 1_777_885_200_000;
        Self { gateway }
    }

    /// A rule, and three logs: too small to be cut unasked, and big enough to be worth cutting.
    pub fn at_work(database: &'a Database) -> Self {
        let mut chat = Self::new(database, json!({}));
        chat.say(RULE);
        for name in ["alpha", "beta", "gamma"] {
            chat.run(&log(name, 150));
        }
        chat
    }

    /// Plays a turn, and returns the history that it was shown.
    pub fn say(&mut self, text: &str) -> Assembled {
        self.turn(text, |_| {})
    }

    /// Plays a turn in which a command prints `output`.
    pub fn run(&mut self, output: &str) {
        self.turn("run it", |chat| {
            let id = chat.gateway.now.to_string();
            let call =
                json!({ "type": "toolCall", "id": id, "name": "exec", "arguments": { "command": "./job" } });
            chat.store(json!({ "role": "assistant", "content": [call] }));
            chat.store(
                json!({ "role": "toolResult", "toolCallId": id, "toolName": "exec", "content": output }),
            );
        });
    }

    /// Stores a message, and tells no handler.
    pub fn store(&mut self, message: Value) {
        self.append(json!({ "type": "message", "message": message }));
    }

    pub fn compact(&self) -> Verdict {
        self.gateway.compact(CompactReason::Manual, None).unwrap()
    }

    /// `/new`.
    pub fn reset(&mut self) {
        self.append(json!({ "type": "reset" }));
        assert!(!handlers::session_ended(self.gateway.host(), Some("new")).unwrap());
    }

    /// `/index TYPED`.
    pub fn command(&self, typed: &str) -> String {
        self.gateway.sync().unwrap();
        let awaited = Awaited { takes_boundaries: true, health: None };
        let reply = commands::in_chat(self.gateway.host(), typed, &awaited).unwrap();
        while reply.needs_scrub && handlers::scrub_archive(self.gateway.host()).unwrap() {}
        reply.text
    }

    pub fn tool(&self, name: &str, arguments: Value) -> ReplyText {
        handlers::tool(self.gateway.host(), name, arguments).unwrap()
    }

    /// The summary of the boundary that ends the transcript.
    pub fn last_boundary(&self) -> Option<String> {
        match self.gateway.window().entries().unwrap().pop()?.kind {
            Kind::Compaction(boundary) => Some(boundary.summary),
            _ => None,
        }
    }

    /// The reasons of the cuts since this was last asked.
    pub fn cuts(&self) -> Vec<String> {
        let reason = |notice| if let Notice::Cut { reason, .. } = notice { Some(reason) } else { None };
        self.gateway.take_notices().into_iter().filter_map(reason).collect()
    }

    pub fn file(&self, path: &str) -> Option<String> {
        let bytes = self.gateway.host().files.read("workspace", path, 0, usize::MAX).unwrap()?;
        Some(String::from_utf8(bytes).unwrap())
    }

    fn turn(&mut self, prompt: &str, work: impl FnOnce(&mut Self)) -> Assembled {
        let shown = self.gateway.start_turn(false).unwrap();
        self.store(json!({ "role": "user", "content": prompt }));
        work(self);
        self.store(json!({ "role": "assistant", "content": [{ "type": "text", "text": "Understood." }] }));
        self.gateway.end_turn().unwrap();
        shown
    }

    fn append(&mut self, mut entry: Value) {
        self.gateway.now += 1000;
        entry["timestamp"] = self.gateway.now.into();
        self.gateway.append(serde_json::from_value(entry).unwrap());
    }
}

/// Lines of about 12 tokens, each of which names the log.
pub fn log(name: &str, lines: usize) -> String {
    (0..lines).map(|line| format!("{name} step {line} finished in {} ms ok\n", line * 7)).collect()
}

/// The summary that opens a history.
pub fn summary(shown: &Assembled) -> Option<&str> {
    if let Slot::Summary { text, .. } = shown.slots.as_ref()?.first()? { Some(text) } else { None }
}
