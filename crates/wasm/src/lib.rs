//! The WebAssembly binding of the core: it converts values, and nothing else.

use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use transcript::{MAX_DEPTH, MAX_WHOLE_BYTES};
use wasm_bindgen::prelude::*;

/// Smaller and quicker than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Indexes a transcript: the bytes or text of a JSONL file, or an array of entries or messages.
#[wasm_bindgen(unchecked_return_type = "Compacted")]
pub fn compact(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string | readonly unknown[]")] transcript: JsValue,
    #[wasm_bindgen(unchecked_param_type = "CompactOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let transcript = if let Some(bytes) = transcript.dyn_ref::<Uint8Array>() {
        if bytes.length() as usize > MAX_WHOLE_BYTES {
            return Err(transcript::Error::TooBig.into());
        }
        transcript::read(&bytes.to_vec())?
    } else if let Some(text) = transcript.as_string() {
        transcript::read_text(&text)?
    } else if Array::is_array(&transcript) {
        let json = JSON::stringify(&transcript).map_err(|error| {
            let reason = String::from(error.unchecked_into::<Object>().to_string());
            JsError::new(&format!("transcript: it is not JSON data, or nests too deep ({reason})"))
        })?;
        transcript::read_text(&String::from(json))?
    } else {
        return Err(JsError::new("transcript must be a Uint8Array, a string or an array of messages"));
    };
    to_js(&session_index_core::compact(transcript, &from_js("options", options)?)?)
}

/// Reads the indexes in a text.
#[wasm_bindgen(unchecked_return_type = "Parsed")]
pub fn parse(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Result<JsValue, JsError> {
    to_js(&session_index_core::parse(&from_js::<String>("text", text)?)?)
}

/// Frames an index as the background of a new session.
#[wasm_bindgen(unchecked_return_type = "Restored")]
pub fn restore(
    #[wasm_bindgen(unchecked_param_type = "string")] index: JsValue,
    #[wasm_bindgen(unchecked_param_type = "RestoreOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    to_js(&session_index_core::restore(&from_js::<String>("index", index)?, &from_js("options", options)?)?)
}

/// Takes an event of the host or the command line one step further.
#[wasm_bindgen(unchecked_return_type = "Step")]
pub fn handle(
    #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
) -> Result<JsValue, JsError> {
    // An event may hold a model's arguments to a tool, and serde buffers it whole before any type has a say.
    if Reflect::get(&request, &"event".into()).is_ok_and(|event| nests_deeper(&event, MAX_DEPTH)) {
        return Err(JsError::new(&format!("request: it is nested more than {MAX_DEPTH} deep")));
    }
    to_js(&session_index_core::handle(from_js("request", request)?))
}

fn nests_deeper(value: &JsValue, levels: u32) -> bool {
    Object::try_from(value).is_some_and(|object| {
        levels == 0 || Object::values(object).iter().any(|inner| nests_deeper(&inner, levels - 1))
    })
}

fn from_js<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        JsError::new(&format!("{name}: {}", error.to_string().trim_start_matches("Error: ")))
    })
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
