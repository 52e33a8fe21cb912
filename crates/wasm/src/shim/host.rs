//! The one argument that every handler takes.

use plugin::Host;
use plugin::host::Facts;
use ports::{Fault, Result};
use text::secrets;
use wasm_bindgen::prelude::*;

use super::JsFiles;
use super::log::JsLog;
use super::records::JsRecords;
use super::sqlite::JsSqlite;
use crate::convert::{fault, from_js, read_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Host {
    facts: Facts;
    /** Milliseconds since the epoch. */
    now: number;
    config(): unknown;
    files: Files;
    records: Records;
    sqlite: Sqlite;
    log: Log;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type JsHost;
    #[wasm_bindgen(method, catch, js_name = config)]
    fn js_config(this: &JsHost) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn facts(this: &JsHost) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn now(this: &JsHost) -> f64;
    #[wasm_bindgen(method, getter)]
    fn files(this: &JsHost) -> JsFiles;
    #[wasm_bindgen(method, getter)]
    fn records(this: &JsHost) -> JsRecords;
    #[wasm_bindgen(method, getter)]
    fn sqlite(this: &JsHost) -> JsSqlite;
    #[wasm_bindgen(method, getter)]
    fn log(this: &JsHost) -> JsLog;
}

impl JsHost {
    /// Runs a handler with it. A fault is logged and shown, so it is masked.
    pub fn run<T>(&self, handler: impl FnOnce(Host) -> Result<T>) -> Result<T> {
        handler(Host {
            facts: &*read_js("facts", self.facts(), Facts::read)?,
            now: self.now() as i64,
            // An empty config stands for the host's defaults.
            config: &|| {
                self.js_config()
                    .map_err(fault)
                    .and_then(|config| from_js("config", config))
                    .unwrap_or_default()
            },
            files: &self.files(),
            records: &self.records(),
            sqlite: &self.sqlite(),
            log: &self.log(),
        })
        .map_err(|Fault(reason)| Fault(secrets::mask(&reason)))
    }
}
