//! Values on their way in and out.

use ports::Fault;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// An error names the argument.
pub fn from_js<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, Fault> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Fault(format!("{name}: {}", error.to_string().trim_start_matches("Error: "))))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, Fault> {
    value.serialize(&Serializer::json_compatible()).map_err(|error| Fault(error.to_string()))
}

/// A result for the shim, where `None` is `undefined`.
pub fn optional_to_js(value: Option<impl Serialize>) -> Result<JsValue, Fault> {
    value.map_or(Ok(JsValue::UNDEFINED), |value| to_js(&value))
}

/// What the shim threw.
pub fn fault(thrown: JsValue) -> Fault {
    let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    Fault(message.or_else(|| thrown.as_string()).unwrap_or_else(|| "an unknown error".to_owned()))
}
