//! The host's SQLite.

use js_sys::Reflect;
use ports::{Fault, Result, Sqlite, SqliteError};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::convert::{fault, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Sqlite {
    /** @throws An error whose `errcode` is SQLite's, if the failure is its own. */
    query(path: string, sql: string, parameters: (string | number | null)[]): unknown[];
    setAside(path: string, to: string): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Sqlite")]
    pub type JsSqlite;
    #[wasm_bindgen(method, catch, js_name = query)]
    fn js_query(this: &JsSqlite, path: &str, sql: &str, parameters: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setAside)]
    fn js_set_aside(this: &JsSqlite, path: &str, to: &str) -> Result<(), JsValue>;
}

impl Sqlite for JsSqlite {
    fn query(&self, path: &str, sql: &str, parameters: &[Value]) -> Result<Vec<Vec<Value>>, SqliteError> {
        let uncoded = |Fault(message)| SqliteError { code: None, message };
        let rows = self.js_query(path, sql, to_js(&parameters).map_err(uncoded)?).map_err(|thrown| {
            let code = Reflect::get(&thrown, &"errcode".into()).ok().and_then(|code| code.as_f64());
            SqliteError { code: code.map(|code| code as u32), message: fault(thrown).0 }
        })?;
        from_js("rows", rows).map_err(uncoded)
    }

    fn set_aside(&self, path: &str, to: &str) -> Result<()> {
        self.js_set_aside(path, to).map_err(fault)
    }
}
