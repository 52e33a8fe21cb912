//! The exports for `/index` and for the command line.

use commands::Awaited;
use plugin::Host;
use wasm_bindgen::prelude::*;

use crate::convert::{from_js, optional_to_js, to_js};
use crate::shim::{JsFiles, JsHost, JsTerminal};

#[wasm_bindgen(js_name = inChat, unchecked_return_type = "ChatReply")]
pub fn in_chat(
    host: &JsHost,
    typed: &str,
    #[wasm_bindgen(unchecked_param_type = "Awaited")] awaited: JsValue,
) -> Result<JsValue, JsError> {
    Ok(to_js(&host.run(|host| commands::in_chat(host, typed, &from_js("awaited", awaited)?))?)?)
}

#[wasm_bindgen(unchecked_return_type = "View")]
pub fn page(
    host: &JsHost,
    #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] parameters: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Awaited")] awaited: JsValue,
) -> Result<JsValue, JsError> {
    let (parameters, awaited) = (from_js("parameters", parameters)?, from_js("awaited", awaited)?);
    Ok(to_js(&host.run(|host| Ok(commands::page(host, &parameters, &awaited)))?)?)
}

#[wasm_bindgen(js_name = terminalNeeds, unchecked_return_type = "Needs")]
pub fn terminal_needs(args: Vec<String>) -> Result<JsValue, JsError> {
    Ok(to_js(&commands::terminal_needs(&args))?)
}

#[wasm_bindgen(js_name = inTerminal, unchecked_return_type = "Exit")]
pub fn in_terminal(
    args: Vec<String>,
    terminal: &JsTerminal,
    files: &JsFiles,
    #[wasm_bindgen(unchecked_param_type = "Awaited")] awaited: JsValue,
    host: Option<JsHost>,
) -> Result<JsValue, JsError> {
    let awaited: Awaited = from_js("awaited", awaited)?;
    let run = |host: Option<Host>| commands::in_terminal(&args, terminal, files, host, &awaited);
    let exit = host.map_or_else(|| Ok(run(None)), |host| host.run(|host| Ok(run(Some(host)))))?;
    Ok(to_js(&exit)?)
}

#[wasm_bindgen(js_name = hostEdited, unchecked_return_type = "HostEdit | undefined")]
pub fn host_edited(
    files: &JsFiles,
    #[wasm_bindgen(unchecked_param_type = "HostEdit")] edit: JsValue,
    failure: Option<String>,
) -> Result<JsValue, JsError> {
    Ok(optional_to_js(commands::host_edited(files, from_js("edit", edit)?, failure.as_deref())?)?)
}

#[wasm_bindgen(js_name = weeklySlim, unchecked_return_type = "WeeklySlim | undefined")]
pub fn weekly_slim(host: &JsHost) -> Result<JsValue, JsError> {
    Ok(optional_to_js(host.run(commands::weekly_slim)?)?)
}
