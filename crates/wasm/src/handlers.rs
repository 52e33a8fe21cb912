//! An export for each handler. The plugin crate says what each does.

use js_sys::Object;
use plugin::handlers::{self, CompactReason, Fallback};
use ports::Window;
use transcript::{Arrival, MAX_DEPTH};
use wasm_bindgen::prelude::*;

use crate::convert::{from_js, optional_to_js, to_js};
use crate::shim::{JsHost, JsMessages, JsPage, JsWindow};

/// The host's word for why it asks for a compaction.
#[wasm_bindgen]
pub enum CompactTrigger {
    Manual = "manual",
    Budget = "budget",
    Overflow = "overflow",
}

impl From<CompactTrigger> for CompactReason {
    /// A word that we don't know is the host's own request.
    fn from(trigger: CompactTrigger) -> Self {
        match trigger {
            CompactTrigger::Manual => Self::Manual,
            CompactTrigger::Overflow => Self::Overflow,
            _ => Self::Budget,
        }
    }
}

#[wasm_bindgen(js_name = isForward)]
pub fn is_forward(envelope: &str) -> bool {
    transcript::is_forward(envelope)
}

#[wasm_bindgen(js_name = forwardArrived)]
pub fn forward_arrived(host: &JsHost, id: &str, time: f64, text: &str) -> Result<(), JsError> {
    Ok(host.run(|host| handlers::forward_arrived(host, &Arrival { id, time: time as i64, text }))?)
}

#[wasm_bindgen(js_name = firstPage, unchecked_return_type = "PageRequest | undefined")]
pub fn first_page(host: &JsHost) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(handlers::first_page)?)?)
}

#[wasm_bindgen(js_name = takePage, unchecked_return_type = "PageRequest | undefined")]
pub fn take_page(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "PageRequest")] request: JsValue,
    page: Option<JsPage>,
) -> Result<JsValue, JsError> {
    let (request, page) = (from_js("request", request)?, page.map(Into::into));
    Ok(optional_to_js(host.run(|host| handlers::take_page(host, request, page))?)?)
}

#[wasm_bindgen(js_name = turnStarted, unchecked_return_type = "PendingCut | undefined")]
pub fn turn_started(host: &JsHost) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(handlers::turn_started)?)?)
}

#[wasm_bindgen]
pub fn overtake(host: &JsHost, window: &JsWindow) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::overtake(host, window))?)
}

#[wasm_bindgen(js_name = firstTurnStarted)]
pub fn first_turn_started(host: &JsHost) -> Result<(), JsError> {
    Ok(host.run(handlers::first_turn_started)?)
}

#[wasm_bindgen(js_name = isRun)]
pub fn is_run(key: &str) -> bool {
    handlers::is_run(key)
}

#[wasm_bindgen(js_name = runStarted)]
pub fn run_started(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "RunOrigin")] origin: JsValue,
) -> Result<(), JsError> {
    Ok(host.run(|host| handlers::run_started(host, &from_js("origin", origin)?))?)
}

#[wasm_bindgen(js_name = subagentEnded)]
pub fn subagent_ended(host: &JsHost, parent: &str, outcome: &str, error: &str) -> Result<(), JsError> {
    Ok(host.run(|host| handlers::subagent_ended(host, parent, outcome, error))?)
}

#[wasm_bindgen(js_name = jobChanged)]
pub fn job_changed(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "unknown")] news: JsValue,
) -> Result<(), JsError> {
    Ok(host.run(|host| handlers::job_changed(host, &from_js("news", news)?))?)
}

#[wasm_bindgen(js_name = canEndLater)]
pub fn can_end_later(host: &JsHost, messages: &JsMessages) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::can_end_later(host, messages))?)
}

#[wasm_bindgen(js_name = turnEnded, unchecked_return_type = "PendingCut | undefined")]
pub fn turn_ended(host: &JsHost) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(handlers::turn_ended)?)?)
}

#[wasm_bindgen(unchecked_return_type = "PlannedCut | undefined")]
pub fn cut(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "PendingCut")] pending: JsValue,
    window: &JsWindow,
) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(|host| handlers::cut(host, from_js("pending", pending)?, window))?)?)
}

#[wasm_bindgen(js_name = writeCut)]
pub fn write_cut(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "PlannedCut")] cut: JsValue,
    window: &JsWindow,
) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::write_cut(host, from_js("cut", cut)?, window))?)
}

#[wasm_bindgen(js_name = afterCut)]
pub fn after_cut(host: &JsHost) -> Result<(), JsError> {
    Ok(host.run(handlers::after_cut)?)
}

#[wasm_bindgen]
pub fn tombstones(host: &JsHost) -> Result<usize, JsError> {
    Ok(host.run(handlers::tombstones)?)
}

#[wasm_bindgen(js_name = compactSession, unchecked_return_type = "Verdict | undefined")]
pub fn compact_session(
    host: &JsHost,
    trigger: CompactTrigger,
    focus: Option<String>,
    tombstones: usize,
    window: Option<JsWindow>,
) -> Result<JsValue, JsError> {
    let window = window.as_ref().map(|window| window as &dyn Window);
    let verdict =
        host.run(|host| handlers::compact(host, trigger.into(), focus.as_deref(), tombstones, window))?;
    Ok(optional_to_js(verdict)?)
}

/// Whether the host should compact after we have failed to. It allocates nothing, so it answers even while the
/// module is out of memory.
#[wasm_bindgen(js_name = fallsBackToHost)]
pub fn falls_back_to_host(trigger: CompactTrigger) -> bool {
    handlers::fallback(trigger.into()) == Fallback::Delegate
}

#[wasm_bindgen]
pub fn heartbeat(host: &JsHost) -> Result<Option<String>, JsError> {
    Ok(host.run(handlers::heartbeat)?)
}

#[wasm_bindgen(js_name = limitWarning)]
pub fn limit_warning(host: &JsHost) -> Result<Option<String>, JsError> {
    Ok(host.run(handlers::limit_warning)?)
}

#[wasm_bindgen(js_name = chatsToSlim)]
pub fn chats_to_slim(host: &JsHost) -> Result<Vec<String>, JsError> {
    Ok(host.run(handlers::chats_to_slim)?)
}

#[wasm_bindgen(js_name = chatIdled, unchecked_return_type = "PendingCut | undefined")]
pub fn chat_idled(host: &JsHost) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(handlers::chat_idled)?)?)
}

#[wasm_bindgen(js_name = turnPlanned)]
pub fn turn_planned(host: &JsHost, chosen: Vec<String>) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::turn_planned(host, &chosen))?)
}

#[wasm_bindgen(js_name = commandLineBackground)]
pub fn command_line_background(host: &JsHost) -> Result<Option<String>, JsError> {
    Ok(host.run(handlers::command_line_background)?)
}

#[wasm_bindgen(unchecked_return_type = "Assembled")]
pub fn assemble(host: &JsHost, messages: &JsMessages, prompt: &str) -> Result<JsValue, JsError> {
    Ok(to_js(&host.run(|host| handlers::assemble(host, messages, prompt))?)?)
}

#[wasm_bindgen]
pub fn remind(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "PendingReminder")] pending: JsValue,
    window: &JsWindow,
) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::remind(host, &from_js("pending", pending)?, window))?)
}

#[wasm_bindgen(js_name = memorySearch, unchecked_return_type = "MemoryHit[]")]
pub fn memory_search(
    host: &JsHost,
    window: &JsWindow,
    query: &str,
    limit: Option<usize>,
) -> Result<JsValue, JsError> {
    Ok(to_js(&host.run(|host| handlers::memory_search(host, window, query, limit))?)?)
}

#[wasm_bindgen(js_name = memoryGet, unchecked_return_type = "MemoryLines | null")]
pub fn memory_get(
    host: &JsHost,
    window: &JsWindow,
    path: &str,
    from_line: Option<usize>,
    lines: Option<usize>,
) -> Result<JsValue, JsError> {
    Ok(to_js(&host.run(|host| handlers::memory_get(host, window, path, from_line, lines))?)?)
}

#[wasm_bindgen(unchecked_return_type = "[number, string][]")]
pub fn inject(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "{ name: string; path?: string; content?: string }[]")]
    files: JsValue,
) -> Result<JsValue, JsError> {
    let files: Vec<bootstrap::Injected> = from_js("files", files)?;
    Ok(to_js(&host.run(|host| handlers::inject(host, &files))?)?)
}

#[wasm_bindgen(unchecked_return_type = "ReplyText")]
pub fn tool(
    host: &JsHost,
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "unknown")] args: JsValue,
) -> Result<JsValue, JsError> {
    // They are a model's, and converting them recurses.
    if nests_deeper(&args, MAX_DEPTH) {
        return Err(JsError::new(&format!("arguments: they are nested more than {MAX_DEPTH} deep")));
    }
    Ok(to_js(&host.run(|host| handlers::tool(host, name, from_js("arguments", args)?))?)?)
}

#[wasm_bindgen(js_name = freshResult)]
pub fn fresh_result(host: &JsHost, tool: &str, text: String) -> Result<Option<String>, JsError> {
    Ok(host.run(|host| handlers::fresh_result(host, tool, text))?)
}

#[wasm_bindgen(js_name = editorNext, unchecked_return_type = "EditorStep")]
pub fn editor_next(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "Route")] route: JsValue,
) -> Result<JsValue, JsError> {
    Ok(to_js(&host.run(|host| handlers::editor_next(host, &from_js("route", route)?))?)?)
}

#[wasm_bindgen(js_name = editorAnswered)]
pub fn editor_answered(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "PendingCall")] pending: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Completion")] completion: JsValue,
) -> Result<(), JsError> {
    let (pending, completion) = (from_js("pending", pending)?, from_js("completion", completion)?);
    Ok(host.run(|host| handlers::editor_answered(host, &pending, &completion))?)
}

#[wasm_bindgen(js_name = sessionEnded)]
pub fn session_ended(host: &JsHost, reason: Option<String>) -> Result<bool, JsError> {
    Ok(host.run(|host| handlers::session_ended(host, reason.as_deref()))?)
}

#[wasm_bindgen(js_name = scrubArchive)]
pub fn scrub_archive(host: &JsHost) -> Result<bool, JsError> {
    Ok(host.run(handlers::scrub_archive)?)
}

#[wasm_bindgen(js_name = isSweepDue)]
pub fn is_sweep_due(host: &JsHost) -> Result<bool, JsError> {
    Ok(host.run(handlers::is_sweep_due)?)
}

#[wasm_bindgen(js_name = prunedSessions)]
pub fn pruned_sessions(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "Record<string, string[]>")] listed: JsValue,
) -> Result<Vec<String>, JsError> {
    Ok(host.run(|host| handlers::pruned_sessions(host, &from_js("listed", listed)?))?)
}

#[wasm_bindgen(js_name = dropSession)]
pub fn drop_session(host: &JsHost, key: &str) -> Result<(), JsError> {
    Ok(host.run(|host| handlers::drop_session(host, key))?)
}

fn nests_deeper(value: &JsValue, levels: u32) -> bool {
    Object::try_from(value).is_some_and(|object| {
        levels == 0 || Object::values(object).iter().any(|inner| nests_deeper(&inner, levels - 1))
    })
}
