//! Values on their way in and out. They cross as JSON text, which takes one call each way whatever their size.

use js_sys::{Array, JSON};
use ports::Fault;
use serde::Serialize;
use serde::de::DeserializeOwned;
use transcript::Entry;
use wasm_bindgen::prelude::*;

/// An error names the argument.
pub fn from_js<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, Fault> {
    read_js(name, value, transcript::from_script)
}

/// The same with another reader of its JSON.
pub fn read_js<T>(name: &str, value: JsValue, read: fn(&str) -> serde_json::Result<T>) -> Result<T, Fault> {
    let read = |json: String| read(&json).map_err(|error| Fault(error.to_string()));
    stringify(&value).and_then(read).map_err(|reason| Fault(format!("{name}: {reason}")))
}

/// A list of the host's.
pub fn entries(list: &JsValue) -> Vec<Entry> {
    Array::from(list).iter().map(|value| entry(&value).0).collect()
}

/// An element of one, and the size of its JSON. One that is no JSON data, such as one that holds itself, is no entry of ours.
pub fn entry(value: &JsValue) -> (Entry, usize) {
    stringify(value).map_or((Entry::FOREIGN, 0), |json| (Entry::from_script(&json), json.len()))
}

fn stringify(value: &JsValue) -> Result<String, Fault> {
    Ok(JSON::stringify(value).map_err(fault)?.as_string().unwrap_or_else(|| "null".to_owned()))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, Fault> {
    JSON::parse(&serde_json::to_string(value).map_err(|error| Fault(error.to_string()))?).map_err(fault)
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
