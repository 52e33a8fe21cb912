//! A session, written one step to a line.
//!
//! ```text
//! owner: TEXT             the owner's message; `guest NAME: TEXT` is somebody else's
//! threaded: TEXT          the owner's reply to some earlier message
//! agent: TEXT             the agent's closing reply
//! call: TOOL {ARGUMENTS}  a tool call
//! result: TEXT            its result; `error: TEXT` is one that the host marks as an error
//! details: {FIELDS}       the details of that result
//! nested: TOOL {…}        the host's record of the real call behind a `tool_call`
//! heartbeat               a poll; `cron: TEXT` is a job's prompt, `report: TEXT` another agent's message
//! wake                    the host's news that a background command has ended
//! day: 2026-05-08         the day of the steps that follow
//! /new                    a reset
//! compaction: TEXT        a boundary and its summary
//! has SECTION: TEXT       a claim about the index so far; `lacks` is its opposite
//! ```
//!
//! An indented line continues the one above, and `#` starts a comment. A claim may name several sections,
//! or none for the whole index.

use serde_json::{Value, json};

/// The entries of a session, and what is claimed of its index along the way.
#[derive(Default)]
pub struct Script {
    pub entries: Vec<Value>,
    pub claims: Vec<Claim>,
    day: Option<String>,
}

/// That the index of the first `after` entries has, or lacks, some text.
pub struct Claim {
    pub after: usize,
    pub is_present: bool,
    pub sections: Vec<String>,
    pub text: String,
}

impl Script {
    pub fn parse(source: &str) -> Self {
        let mut steps: Vec<String> = Vec::new();
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match (line.strip_prefix("  "), steps.last_mut()) {
                (Some(rest), Some(step)) => step.extend(["\n", rest]),
                _ => steps.push(line.to_owned()),
            }
        }
        let mut script = Self::default();
        for step in &steps {
            let (head, text) = step.split_once(": ").unwrap_or((step, ""));
            script.step(head, text);
        }
        script
    }

    /// Adds one step, whose text may hold anything.
    pub fn step(&mut self, head: &str, text: &str) {
        let (verb, operand) = head.split_once(' ').unwrap_or((head, ""));
        let prompt = |provenance| json!({ "role": "user", "content": text, "provenance": provenance });
        let mut entry = match verb {
            "day" => return self.day = Some(text.to_owned()),
            "wake" => prompt(json!({ "kind": "internal_system", "sourceTool": "exec" })),
            "threaded" => {
                json!({ "role": "user", "content": text, "__openclaw": { "transport": { "replyToId": "4" } } })
            }
            "owner" => json!({ "role": "user", "content": text, "__openclaw": { "senderIsOwner": true } }),
            "guest" => json!({
                "role": "user",
                "content": text,
                "__openclaw": { "senderIsOwner": false, "senderId": "7", "senderName": operand },
            }),
            "heartbeat" | "cron" => prompt(json!({ "kind": "internal_system", "sourceTool": verb })),
            "report" => prompt(json!({ "kind": "inter_session" })),
            "agent" => json!({ "role": "assistant", "content": text }),
            "call" => {
                let (name, arguments) = invocation(text);
                let call = json!({ "type": "toolCall", "id": "call", "name": name, "arguments": arguments });
                json!({ "role": "assistant", "content": [call] })
            }
            "result" | "error" => {
                json!({ "role": "toolResult", "toolCallId": "call", "content": text, "isError": verb == "error" })
            }
            "nested" => {
                let (name, input) = invocation(text);
                let details = json!({ "parentToolCallId": "call", "toolName": name, "input": input });
                json!({ "role": "custom", "customType": "openclaw.nested-tool.v1", "details": details })
            }
            "/new" => json!({ "type": "reset" }),
            "compaction" => json!({ "type": "compaction", "summary": text }),
            "details" => {
                let result = self.entries.last_mut().expect("details follow a result");
                return result["details"] = serde_json::from_str(text).expect("details are JSON");
            }
            "has" | "lacks" => {
                return self.claims.push(Claim {
                    after: self.entries.len(),
                    is_present: verb == "has",
                    sections: operand.split_whitespace().map(str::to_owned).collect(),
                    text: text.to_owned(),
                });
            }
            _ => panic!("unknown step: {head}"),
        };
        if let Some(day) = &self.day {
            entry["timestamp"] = format!("{day}T10:00:00Z").into();
        }
        self.entries.push(entry);
    }
}

fn invocation(text: &str) -> (&str, Value) {
    let (name, arguments) = text.split_once(' ').expect("a call has a tool and arguments");
    (name, serde_json::from_str(arguments).unwrap_or_else(|error| panic!("{error} in {arguments}")))
}
