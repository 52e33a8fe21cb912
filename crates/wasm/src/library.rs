//! The package's exports.

use js_sys::{Array, JSON, Object, Uint8Array};
use serde::de::DeserializeOwned;
use transcript::{MAX_WHOLE_BYTES, Transcript};
use wasm_bindgen::prelude::*;

use crate::convert::{optional_to_js, to_js};

/// Indexes a transcript: the bytes or text of a JSONL file, or an array of entries or messages.
#[wasm_bindgen(unchecked_return_type = "Compacted")]
pub fn compact(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string | readonly unknown[]")] transcript: JsValue,
    #[wasm_bindgen(unchecked_param_type = "CompactOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    Ok(to_js(&index::compact(read(&transcript)?, &argument("options", options)?)?)?)
}

/// The editor's next question about a transcript.
#[wasm_bindgen(unchecked_return_type = "Brief | undefined")]
pub fn brief(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string | readonly unknown[]")] transcript: JsValue,
    #[wasm_bindgen(unchecked_param_type = "CompactOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    Ok(optional_to_js(index::brief(read(&transcript)?, &argument("options", options)?)?)?)
}

/// Checks the answer to that question.
#[wasm_bindgen(unchecked_return_type = "Accepted")]
pub fn accept(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | string | readonly unknown[]")] transcript: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] answer: JsValue,
    #[wasm_bindgen(unchecked_param_type = "CompactOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    let (answer, options) = (argument::<String>("answer", answer)?, argument("options", options)?);
    Ok(to_js(&index::accept(read(&transcript)?, &answer, &options)?)?)
}

/// Reads the indexes in a text.
#[wasm_bindgen(unchecked_return_type = "Parsed")]
pub fn parse(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Result<JsValue, JsError> {
    Ok(to_js(&index::parse(&argument::<String>("text", text)?)?)?)
}

/// Frames an index as the background of a new session.
#[wasm_bindgen(unchecked_return_type = "Restored")]
pub fn restore(
    #[wasm_bindgen(unchecked_param_type = "string")] index: JsValue,
    #[wasm_bindgen(unchecked_param_type = "RestoreOptions")] options: JsValue,
) -> Result<JsValue, JsError> {
    Ok(to_js(&index::restore(&argument::<String>("index", index)?, &argument("options", options)?)?)?)
}

/// A caller's value is read as it is: as JSON, a NaN or a function would pass for an option left out.
fn argument<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        JsError::new(&format!("{name}: {}", error.to_string().trim_start_matches("Error: ")))
    })
}

fn read(transcript: &JsValue) -> Result<Transcript, JsError> {
    Ok(if let Some(bytes) = transcript.dyn_ref::<Uint8Array>() {
        if bytes.length() as usize > MAX_WHOLE_BYTES {
            return Err(transcript::Error::TooBig.into());
        }
        transcript::read(&bytes.to_vec())?
    } else if let Some(text) = transcript.as_string() {
        transcript::read(text.as_bytes())?
    } else if Array::is_array(transcript) {
        let json = JSON::stringify(transcript).map_err(|error| {
            let reason = String::from(error.unchecked_into::<Object>().to_string());
            JsError::new(&format!("transcript: it is not JSON data, or nests too deep ({reason})"))
        })?;
        transcript::read(String::from(json).as_bytes())?
    } else {
        return Err(JsError::new("transcript must be a Uint8Array, a string or an array of messages"));
    })
}
