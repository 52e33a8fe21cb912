//! What was not written by the host: messages in the shapes of Anthropic's and OpenAI's APIs, which are put in the
//! host's, and other agents' logs, which are named.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::entry::{Entry, Kind, Message};

/// Each format, after the fields that give one of its records away.
const OTHER_LOGS: [(&[&str], &str); 8] = [
    (&["uuid", "parentUuid", "sessionId"], "a log of Claude Code's"),
    (&["type", "payload", "timestamp"], "a log of Codex's"),
    (&["sessionId", "projectHash"], "a log of Gemini CLI's"),
    (&["role", "parts"], "a list of messages in the shape of Gemini's API or of Vercel's AI SDK"),
    (&["info", "parts"], "an export of OpenCode's"),
    (&["mapping", "current_node"], "an export of ChatGPT's"),
    (&["chat_messages"], "an export of Claude.ai's"),
    (&["conversations"], "a data set in ShareGPT's shape"),
];

/// The format that a record belongs to, if it is one that we know and do not read.
pub(crate) fn other_log(record: &Value) -> Option<&'static str> {
    let has_all = |fields: &[&str]| fields.iter().all(|field| record.get(field).is_some());
    OTHER_LOGS.iter().find(|(fields, _)| has_all(fields)).map(|&(_, name)| name)
}

/// The host's messages for one of an API's, if it is one. Content of an unknown type is left as it is.
pub(crate) fn translate(mut message: Value) -> Option<Vec<Value>> {
    let field = |message: &Value, key: &str| message[key].as_str().unwrap_or_default().to_owned();
    let mut messages = match (&*field(&message, "role"), &*field(&message, "type")) {
        ("user", _) if !message["content"].is_null() => prompt(message["content"].take()),
        ("assistant", _) => vec![response(&mut message)],
        ("tool", _) => vec![result(message["tool_call_id"].take(), message["content"].take(), false)],
        ("function", _) => vec![result(message["name"].take(), message["content"].take(), false)],
        ("system" | "developer", _) => vec![said("system", blocks(message["content"].take()))],
        ("", "function_call" | "custom_tool_call") => {
            vec![said("assistant", vec![call(&message["call_id"], &message)])]
        }
        ("", "function_call_output" | "custom_tool_call_output") => {
            vec![result(message["call_id"].take(), message["output"].take(), false)]
        }
        ("", "reasoning") => Vec::new(),
        _ => return None,
    };
    messages.iter_mut().for_each(|translated| translated["timestamp"] = message["timestamp"].clone());
    Some(messages)
}

/// Anthropic's results come in the user's role, before anything that the user says.
fn prompt(content: Value) -> Vec<Value> {
    let (results, words): (Vec<_>, Vec<_>) =
        blocks(content).into_iter().partition(|block| block["type"] == "tool_result");
    let results = results.into_iter().map(|mut block| {
        result(block["tool_use_id"].take(), block["content"].take(), block["is_error"] == true)
    });
    results.chain((!words.is_empty()).then(|| said("user", words))).collect()
}

fn response(message: &mut Value) -> Value {
    let mut content = blocks(message["content"].take());
    let calls = message["tool_calls"].as_array().into_iter().flatten();
    content.extend(calls.map(|made| call(&made["id"], made.get("function").unwrap_or(&made["custom"]))));
    // The older form has no ids, and its result names the function.
    let lone = Some(&message["function_call"]).filter(|function| function.is_object());
    content.extend(lone.map(|function| call(&function["name"], function)));
    said("assistant", content)
}

fn call(id: &Value, function: &Value) -> Value {
    let arguments =
        function.get("arguments").cloned().unwrap_or_else(|| json!({ "input": function["input"] }));
    json!({ "type": "toolCall", "id": id, "name": function["name"], "arguments": arguments })
}

fn result(call: Value, content: Value, is_error: bool) -> Value {
    let mut message = said("toolResult", blocks(content));
    (message["toolCallId"], message["isError"]) = (call, is_error.into());
    message
}

fn said(role: &str, content: Vec<Value>) -> Value {
    let mut message = json!({ "role": role });
    message["content"] = content.into();
    message
}

fn blocks(content: Value) -> Vec<Value> {
    let block = |block: Value| match block["type"].as_str() {
        Some("input_text" | "output_text") => json!({ "type": "text", "text": block["text"] }),
        Some("refusal") => json!({ "type": "text", "text": block["refusal"] }),
        Some("image_url" | "input_image") => json!({ "type": "image" }),
        _ => block,
    };
    match content {
        Value::Null => Vec::new(),
        Value::Array(blocks) => blocks.into_iter().map(block).collect(),
        lone => vec![block(lone)],
    }
}

/// An API's result has only its call's id, and the host's has the tool's name too.
pub(crate) fn name_results(entries: &mut [Entry]) {
    let is_nameless = |entry: &Entry| matches!(entry.message(), Some(Message::ToolResult(result)) if result.name.is_empty());
    if !entries.iter().any(is_nameless) {
        return;
    }
    let mut names = HashMap::new();
    for entry in entries {
        match &mut entry.kind {
            Kind::Message(Message::Assistant(assistant)) => {
                names.extend(assistant.calls().map(|call| (call.id.clone(), call.name.clone())));
            }
            Kind::Message(Message::ToolResult(result)) => {
                let name = names.remove(&result.call_id).filter(|_| result.name.is_empty());
                result.name.extend(name);
            }
            _ => {}
        }
    }
}
